import { accountFrom } from '../src/account/from-credential';
import { DAY, MINUTE } from '../src/duration';
import { approve, type DraftCheck } from '../src/flows/reply/approve';
import { prepareFacts, sheetFor } from '../src/flows/facts';
import { listMessages } from '../src/flows/ledger/views';
import { settle } from '../src/flows/receive/deliveries';
import {
	type Batch,
	type Inbox,
	inboxOf,
	type InboxSettings,
	type ReceivedMail,
} from '../src/flows/receive/inbox';
import { Intake } from '../src/flows/receive/intake';
import { onMailbox } from '../src/flows/run';
import type { SendResult, SendSettings } from '../src/flows/send/result';
import { sendReply } from '../src/flows/send/send-reply';
import { shutdown } from '../src/flows/shutdown';
import { ImapSession } from '../src/imap/session';
import { openStore } from '../src/store/open';
import type { StoreSettings } from '../src/store/settings';
import type { Store } from '../src/store/store';
import { LIVE } from './flow-settings';
import {
	mailboxCredential,
	type MockAccount,
	type MockImap,
	type MockSmtp,
	startMockImap,
	startMockSmtp,
} from './index';

const OPEN = 'We are open Monday to Friday, 9am to 5pm.';
const FACTS = { text: `# Harbour Books\n- ${OPEN}\n`, sections: [] };

const UNHEARD = {
	deliver: () => Promise.reject(new Error('The test runs the executions.')),
	report: () => undefined,
	fail: () => undefined,
};

export interface Item {
	gate: DraftCheck;
}

/** The flows, a step at a time, on any store and with a clock that the test moves. */
export class FlowHarness {
	now = Date.now();
	store!: Store;
	readonly mailbox: MockAccount;
	readonly trigger: InboxSettings = {
		folder: 'INBOX',
		startFrom: { kind: 'everything' },
		batchSize: 250,
		parallel: 1,
		sweepEvery: MINUTE,
		attachments: false,
		organize: null,
		reading: {},
	};
	private readonly stores: Store[] = [];

	private constructor(
		readonly imap: MockImap,
		readonly smtp: MockSmtp,
	) {
		this.mailbox = imap.account();
		smtp.onMessage = ({ raw }) => this.mailbox.deliver(raw, { folder: 'Sent' });
	}

	static async open(): Promise<FlowHarness> {
		return new FlowHarness(await startMockImap(), await startMockSmtp());
	}

	/** Opens a store as one more process would, and works on it from here on. */
	async use(settings: StoreSettings): Promise<Store> {
		const store = await openStore(settings, { clock: () => this.now });
		this.stores.push(store);
		return (this.store = store);
	}

	get run(): Inbox {
		const account = accountFrom({ name: 'Desk', fields: mailboxCredential(this) });
		const actor = { workflow: 'replies', node: 'Node' };
		return inboxOf(onMailbox({ store: this.store, actor }, account), 'trigger', this.trigger);
	}

	/** One sweep of the trigger: the new mail, and then what is due again. */
	async receive(): Promise<Batch[]> {
		const intake = new Intake(this.run, UNHEARD);
		const session = await ImapSession.open(this.run.account.imap);
		try {
			await intake.look(session);
			await intake.noteSweep();
			await intake.sendReport();
			const batches: Batch[] = [];
			for (let rounds = 0; rounds < 100; rounds++) {
				if (intake.needsLook) await intake.look(session);
				const batch =
					(await intake.nextPage(session)) ?? (await intake.nextRetry(session, new Set()));
				if (batch?.arrivals.length) batches.push(batch);
				if (!batch && !(await intake.organize(session)) && !(await intake.index(session))) break;
			}
			return batches;
		} finally {
			await session.close();
		}
	}

	/** Fact Sheet and Citation Gate. The draft is faithful when the mail asks for opening times. */
	async approve(mail: ReceivedMail): Promise<Item> {
		const { run } = this;
		const { sheetId } = await prepareFacts(run, FACTS, mail, { quote: false, briefing: {} });
		const reply = mail.text.includes('open') ? OPEN : 'We repair violins for $20.';
		const item = { output: { reply, facts: [OPEN] } };
		const request = { sheet: await sheetFor(run, { sheetId }), item, mail };
		const rules = { mode: 'grounded' } as const;
		const settings = { rules, approveRepair: false, additions: {}, validFor: DAY };
		return { ...item, gate: await approve(run, request, settings) };
	}

	send(item: Item, settings: Partial<SendSettings> = {}): Promise<SendResult> {
		return sendReply(this.run, item, { ...LIVE, ...settings });
	}

	/** The whole workflow for all that is waiting. Resolves to each reply's status or reason. */
	async answer(settings: Partial<SendSettings> = {}): Promise<string[]> {
		const results: string[] = [];
		for (const batch of await this.receive()) {
			for (const { mail } of batch.arrivals.filter(({ mail }) => !mail.notice)) {
				const item = await this.approve(mail);
				const sent = item.gate.verdict === 'approved' ? await this.send(item, settings) : null;
				results.push(sent ? (sent.reason ?? sent.status) : 'held');
			}
			await settle(this.run, batch, true);
		}
		return results;
	}

	/** The ledger's states, oldest message first. */
	async states(): Promise<string[]> {
		return (await listMessages(this.run, 'all', 5000)).map(({ state }) => state).reverse();
	}

	recipients(): string[] {
		return this.smtp.messages.map(({ to }) => to[0]);
	}

	async close(): Promise<void> {
		await shutdown();
		await Promise.all([...this.stores, this.imap, this.smtp].map((each) => each.close()));
	}
}

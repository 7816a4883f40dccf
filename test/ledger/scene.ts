import { verifyStore } from '../../src/flows/audit/verify';
import { listMessages } from '../../src/flows/ledger/views';
import type { Decided } from '../../src/flows/reply/decided';
import { reviewReply } from '../../src/flows/reply/review';
import type { LedgerFilter } from '../../src/ledger/rows';
import { Problem } from '../../src/problem';
import type { StoreSettings } from '../../src/store/settings';
import { question, type Sample } from '../../testkit';
import { FlowHarness } from '../../testkit/flow-harness';
import { ACKNOWLEDGEMENT } from '../../testkit/flow-settings';
import { PERSONS_TEXT, replyOf } from '../simulation/promises';

export const [HOURS, COST, VIOLIN] = ['Are you open?', 'What does it cost?', 'And violins?'];
export const BOTH = `${COST} ${VIOLIN}`;
export const LAWYER = 'Never mind, I am calling my lawyer.';

export type Fresh = () => Promise<StoreSettings>;

/** The main path on a new store, from one morning on, with an acknowledgement. */
export class Scene {
	shop!: FlowHarness;
	private mails = 0;

	/** Call it where `beforeEach` may stand. */
	constructor(fresh: Fresh) {
		beforeEach(async () => {
			this.shop = await FlowHarness.open();
			this.shop.now = Date.UTC(2026, 0, 5, 9);
			this.shop.gate.acknowledgement = ACKNOWLEDGEMENT;
			this.mails = 0;
			await this.shop.use(await fresh());
		});
		afterEach(async () => {
			const { firstBreak } = await verifyStore(this.shop.store).finally(() => this.shop.close());
			expect(firstBreak).toBeNull();
		});
	}

	/** Each from a customer of its own, unless it says otherwise, and a second after the last. */
	async write(...mails: (string | Sample)[]) {
		for (const mail of mails) {
			const date = new Date((this.shop.now += 1000));
			const sample = typeof mail === 'string' ? { text: mail } : mail;
			await this.shop.mailbox.deliver(question(++this.mails, { date, ...sample }), { date });
		}
	}

	/** Lets time pass, and runs the workflow for all that is due. */
	after(time: number, settings?: Parameters<FlowHarness['answer']>[0]) {
		this.shop.now += time;
		return this.shop.answer(settings);
	}

	/** As "c1 partial $2": to whom, of which kind, and with what price. */
	get sent() {
		return this.shop.smtp.messages.map((it) =>
			[it.to[0].split('@')[0], replyOf(it), /\$\d+/.exec(`${it.raw}`)].join(' ').trim(),
		);
	}

	/** The oldest first. */
	async list(filter: LedgerFilter = 'all') {
		return (await listMessages(this.shop.run, filter, 99)).sort((a, b) => a.uid - b.uid);
	}

	async waiting() {
		return (await this.list('forPerson')).map(({ uid }) => uid);
	}

	/** The alarms that one more sweep gives, by their cause. It must find no mail to bring. */
	async alarms() {
		expect(await this.shop.receive()).toEqual([]);
		return Object.fromEntries(this.shop.reports.splice(0).map(({ cause, text }) => [cause, text]));
	}

	review({ gate }: Decided, text = PERSONS_TEXT) {
		return reviewReply(this.shop.run, { gate, decision: 'send', text, reviewer: 'Owner' });
	}

	failHandOffs(times: number) {
		this.shop.handOff = () => {
			if (times-- > 0) throw new Problem('down', 'The node "Chat" failed with 503.');
		};
	}
}

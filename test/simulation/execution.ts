import { DAY } from '../../src/duration';
import { approve, type GateSettings } from '../../src/flows/reply/approve';
import { readBackReplies } from '../../src/flows/readback/replies';
import type { Batch } from '../../src/flows/receive/inbox';
import type { MailboxRun } from '../../src/flows/run';
import { sendDeferred } from '../../src/flows/send/deferred';
import type { SendSettings } from '../../src/flows/send/result';
import { sendReply } from '../../src/flows/send/send-reply';
import { loadFacts } from '../../src/facts/fact-sheet';
import { fromSent } from '../../testkit/flow-settings';
import type { Process } from './process';

const OPEN = 'We are open Monday to Friday, 9am to 5pm.';
const SHEET = loadFacts(`# Harbour Books\n- ${OPEN}\n`);

const GATE: GateSettings = {
	rules: { mode: 'grounded' },
	approveRepair: false,
	additions: {},
	validFor: DAY,
};

export type Node = 'sendDeferred' | 'approve' | 'send' | 'readback';

/** One run of the reply workflow, a node at a time. */
export class Execution {
	readonly ahead: Node[];
	failed = false;
	/** A node of it is running. */
	occupied = false;
	private readonly approved: object[] = [];
	private readonly replyIds: unknown[] = [];

	/** With `sendsTwice`, Send Reply runs again on the same items, as under Retry On Fail. */
	constructor(
		readonly trigger: Process,
		readonly batch: Batch,
		private readonly settings: SendSettings,
		sendsTwice: boolean = false,
	) {
		this.ahead = ['approve', 'send', ...(sendsTwice ? (['send'] as const) : []), 'readback'];
		if (batch.arrivals[0].deferred) this.ahead.unshift('sendDeferred');
	}

	/** The trigger's own part. Only a reply that it cannot send goes on to be drafted. */
	async sendDeferred(run: MailboxRun): Promise<void> {
		const result = await sendDeferred(
			run,
			this.batch.arrivals[0].mail.id as string,
			() => this.settings,
		);
		if (!result) return;
		this.ahead.splice(0, Infinity, 'readback');
		if (result.status === 'sent') this.replyIds.push(result.replyId);
	}

	async approve(run: MailboxRun): Promise<void> {
		for (const { mail } of this.batch.arrivals.filter(({ mail }) => !mail.notice)) {
			const reply = mail.text.includes('open') ? OPEN : 'We repair violins for $20.';
			const item = { output: { reply, facts: [OPEN] } };
			const gate = await approve(run, { sheet: SHEET, item, mail }, GATE);
			if (gate.verdict === 'approved') this.approved.push({ ...item, gate });
		}
	}

	async send(run: MailboxRun): Promise<void> {
		for (const item of this.approved) {
			const { status, replyId } = await sendReply(run, item, this.settings);
			if (status === 'sent') this.replyIds.push(replyId);
		}
	}

	async readback(run: MailboxRun): Promise<void> {
		if (this.replyIds.length) await readBackReplies(run, this.replyIds, fromSent(run));
	}
}

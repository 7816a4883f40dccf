import { HOUR } from '../../duration';
import { type LedgerCount, ledgerCounts } from '../../store/ledger';
import { mailboxState } from '../../store/mailboxes';
import { matchingRows, trailHead } from '../../store/trail';
import type { MailboxRun } from '../run';
import { digestText } from './digest-text';
import { viewed } from './views';

export type Counts = Record<string, number>;

export interface Tally {
	hours: number;
	received: number;
	outcomes: Counts;
	notices: Counts;
	/** How many drafts each gate rule held or repaired. */
	rules: Counts;
	/** Of the replies sent: `match`, `differs`, `unverified`, and `unverifiable` for our own copy only. */
	readback: Counts;
	/** Whatever their age, since they wait for a person. */
	open: { uncertain: number; failed: number };
	paused: boolean;
}

export interface Digest extends Tally {
	needsAttention: boolean;
	subject: string;
	text: string;
}

function countBy(rows: LedgerCount[], keyOf: (row: LedgerCount) => string | null): Counts {
	const counts: Counts = {};
	for (const row of rows) {
		const key = keyOf(row);
		if (key) counts[key] = (counts[key] ?? 0) + row.messages;
	}
	return counts;
}

async function ruleCounts({ store, mailbox }: MailboxRun, since: number): Promise<Counts> {
	const counts: Counts = {};
	const lastSeq = (await trailHead(store.sql))?.seq ?? 0;
	for await (const page of matchingRows(store.sql, { mailbox, since, events: ['gate'] }, lastSeq)) {
		for (const { details } of page) {
			const { rules = [] } = JSON.parse(details) as { rules?: string[] };
			for (const rule of rules) counts[rule] = (counts[rule] ?? 0) + 1;
		}
	}
	return counts;
}

export function digest(run: MailboxRun, hours: number): Promise<Digest> {
	const { store, mailbox } = run;
	return viewed(run, 'replyLedger.digest', async () => {
		const since = store.now - hours * HOUR;
		const recent = await ledgerCounts(store.sql, mailbox, since);
		const ever = countBy(await ledgerCounts(store.sql, mailbox, 0), ({ state }) => state);
		const tally: Tally = {
			hours,
			received: recent.reduce((sum, { messages }) => sum + messages, 0),
			outcomes: countBy(recent, ({ state }) => state),
			notices: countBy(recent, ({ state, notice }) => (state === 'notice' ? notice : null)),
			rules: await ruleCounts(run, since),
			readback: countBy(
				recent.filter(({ state }) => state === 'sent'),
				({ verdict, unverifiable }) => verdict ?? (unverifiable ? 'unverifiable' : 'unverified'),
			),
			open: { uncertain: ever.uncertain ?? 0, failed: ever.failed ?? 0 },
			paused: (await mailboxState(store.sql, mailbox)).paused_at !== null,
		};
		return { ...tally, ...digestText(tally) };
	});
}

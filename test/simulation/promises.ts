import type { LedgerEntry } from '../../src/flows/ledger/views';
import { newsletter, question, type Submitted } from '../../testkit';

/** What a message should lead to when nothing goes wrong. */
export type Kind = 'answerable' | 'unanswerable' | 'newsletter';

/** Message number `n`. Its subject names it in the ledger, and its sender at the SMTP server. */
export function letter(n: number, kind: Kind, date: Date, tag: string = ''): Buffer {
	const subject = `${tag}Question ${n}`;
	if (kind === 'newsletter') {
		return newsletter({ subject, messageId: `<q${n}@example.com>`, date });
	}
	return question(n, {
		subject,
		date,
		text: kind === 'answerable' ? undefined : 'Do you repair violins?',
	});
}

export function numberOf({ subject }: LedgerEntry): number {
	return Number(/\d+/.exec(subject ?? '')?.[0]);
}

export function repliesTo(n: number, submitted: Submitted[]): number {
	return submitted.filter(({ to }) => to.includes(`c${n}@example.com`)).length;
}

export interface Findings {
	answeredTwice: string[];
	/** Sent although a person had answered or deleted the mail. */
	overColleague: string[];
	/** Neither answered nor shown to a person as needing one. */
	lost: string[];
	/** The ledger and the SMTP server disagree, or a reply went that the gate should have held. */
	misreported: string[];
}

const VISIBLE_ENDS = ['sent', 'uncertain', 'held', 'failed', 'rejected'];

/** Compares what the SMTP server was given with the Reply Ledger, once all work has ended. */
export function checkPromises(
	kinds: Kind[],
	submitted: Submitted[],
	ledger: LedgerEntry[],
	/** For each message that a person dealt with: how many replies it had by then. */
	dealtWith: Map<number, number> = new Map(),
): Findings {
	const findings: Findings = { answeredTwice: [], overColleague: [], lost: [], misreported: [] };
	const entries = Map.groupBy(ledger, numberOf);
	for (const [index, kind] of kinds.entries()) {
		const replies = repliesTo(index + 1, submitted);
		const own = entries.get(index + 1) ?? [];
		const states = own.map(({ state }) => state);
		const shows = (...some: string[]): boolean => states.some((state) => some.includes(state));
		const shown = own.map(({ state, reason }) => (reason ? `${state}: ${reason}` : state));
		const finding = `message ${index + 1} (${kind}): ${replies} replies, ledger [${shown.join(', ')}]`;

		if (replies > 1) findings.answeredTwice.push(finding);
		if (replies > (dealtWith.get(index + 1) ?? Infinity)) findings.overColleague.push(finding);
		const ends = dealtWith.has(index + 1)
			? [...VISIBLE_ENDS, 'refused', 'notice', 'answered']
			: VISIBLE_ENDS;
		const ended = kind === 'newsletter' ? shows('notice', 'failed') : shows(...ends);
		if (!ended || shows('waiting', 'sending')) findings.lost.push(finding);
		const agrees = replies ? kind === 'answerable' && shows('sent', 'uncertain') : !shows('sent');
		if (!agrees) findings.misreported.push(finding);
	}
	return findings;
}

export function tally(names: string[]): Record<string, number> {
	const counts: Record<string, number> = {};
	for (const name of names.toSorted()) counts[name] = (counts[name] ?? 0) + 1;
	return counts;
}

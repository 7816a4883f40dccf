import { type Concern, findingOf } from '../../ledger/concerns';
import { OWNER_SUBJECT } from '../../ledger/lists';
import type { Usage } from '../../ledger/usage';
import { type Activity, sharesOf } from '../../report/digest-html';

export type Counts = Record<string, number>;

export interface Tally {
	hours: number;
	received: number;
	outcomes: Counts;
	notices: Counts;
	routes: Counts;
	/** Of the replies sent. A model's own wording that rules checked has none. */
	assurances: Counts;
	/** How many mails have each of the gate's reasons. */
	rules: Counts;
	/** Of the replies sent: `match`, `differs`, `unverified`, and `unverifiable` for our own copy only. */
	readback: Counts;
	/** Whatever their age, since they wait for a person. */
	open: { uncertain: number; failed: number };
	/** Whatever their age too. `oldestHours` is of those for a person, and null with none. */
	waiting: {
		forPerson: number;
		oldestHours: number | null;
		approvedDrafts: number;
		/** Those of both lists that came before the period. */
		earlier: number;
	};
	usage: Usage;
	/** The Desk's address, where the mailbox has one. */
	link: string | null;
	paused: boolean;
	attention: Concern[];
}

export interface Wording {
	needsAttention: boolean;
	subject: string;
	text: string;
}

function section(title: string, counts: Counts): string[] {
	const rows = Object.entries(counts).sort(([, one], [, other]) => other - one);
	return rows.length ? ['', title, ...rows.map(([name, count]) => `  ${name}: ${count}`)] : [];
}

export function waitingLines({
	forPerson,
	oldestHours,
	approvedDrafts,
	earlier,
}: Tally['waiting']): string[] {
	const age = !oldestHours
		? 'under an hour'
		: oldestHours === 1
			? '1 hour'
			: `${oldestHours} hours`;
	return [
		...(forPerson ? [`Waiting for a person: ${forPerson}, the oldest for ${age}`] : []),
		...(approvedDrafts ? [`Approved drafts to send: ${approvedDrafts}`] : []),
		...(earlier ? [`Of these, from before this period: ${earlier}`] : []),
	];
}

export function usageLine({ calls, inputTokens, outputTokens }: Usage): string {
	return `Model calls: ${calls}, with ${inputTokens} tokens read and ${outputTokens} written`;
}

/** The digest in words, ready to send to the owner. It holds counts only. */
export function digestText(tally: Tally & Activity): Wording {
	const { hours, received, outcomes, readback, usage, link } = tally;
	// Beside the mail that waits for a person, the ledger's name for these would mislead.
	const { waiting: underWay, ...ended } = outcomes;
	const attention = tally.attention.flatMap((concern) => [
		findingOf(concern),
		`  ${concern.nextStep}`,
	]);
	const lines = [
		`Messages received in the last ${hours} hours: ${received}`,
		...sharesOf(tally).flatMap(({ label, count }) => (count ? `  ${label}: ${count}` : [])),
		...waitingLines(tally.waiting),
		...(link ? [`Open the Desk: ${link}`] : []),
		...(attention.length ? ['', 'Needs attention', ...attention.map((line) => `  ${line}`)] : []),
		...section('By outcome', { ...ended, ...(underWay && { underWay }) }),
		...section('Notices, by reason', tally.notices),
		...section('By route', tally.routes),
		...section('Not answered in full or repaired, by reason', tally.rules),
		...section('Sent replies, by assurance', tally.assurances),
		...section('Sent replies, by readback', readback),
		...(usage.calls ? ['', usageLine(usage)] : []),
	];
	if (readback.unverifiable) {
		lines.push(
			'',
			'This mailbox files no Sent copy and has no witness, so its replies cannot be verified. Set a Witness Address on Send Reply, best at another provider.',
		);
	} else if (readback.unverified) {
		lines.push(
			'',
			'Sent Readback can look for the unverified replies again, with Check All Unverified. If this mailbox files no Sent copy, set a Witness Address on Send Reply.',
		);
	}
	const summary = `${received} received, ${outcomes.sent ?? 0} sent`;
	return {
		needsAttention: attention.length > 0,
		subject: `${OWNER_SUBJECT}: ${summary}${attention.length ? ', needs attention' : ''}`,
		text: lines.join('\n'),
	};
}

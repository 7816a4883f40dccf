import { type Concern, findingOf } from '../../ledger/concerns';

export type Counts = Record<string, number>;

export interface Tally {
	hours: number;
	received: number;
	outcomes: Counts;
	notices: Counts;
	routes: Counts;
	/** Of the replies sent. A model's own wording that rules checked has none. */
	assurances: Counts;
	/** How often the gate gave each reason. */
	rules: Counts;
	/** Of the replies sent: `match`, `differs`, `unverified`, and `unverifiable` for our own copy only. */
	readback: Counts;
	/** Whatever their age, since they wait for a person. */
	open: { uncertain: number; failed: number };
	/** Whatever their age too. `oldestHours` is of those for a person, and null with none. */
	waiting: { forPerson: number; oldestHours: number | null; approvedDrafts: number };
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
}: Tally['waiting']): string[] {
	const age = !oldestHours
		? 'under an hour'
		: oldestHours === 1
			? '1 hour'
			: `${oldestHours} hours`;
	return [
		...(forPerson ? [`Waiting for a person: ${forPerson}, the oldest for ${age}`] : []),
		...(approvedDrafts ? [`Approved drafts to send: ${approvedDrafts}`] : []),
	];
}

/** The digest in words, ready to send to the owner. It holds counts only. */
export function digestText(tally: Tally): Wording {
	const { hours, received, outcomes, readback } = tally;
	const attention = tally.attention.flatMap((concern) => [
		findingOf(concern),
		`  ${concern.nextStep}`,
	]);
	const lines = [
		`Messages received in the last ${hours} hours: ${received}`,
		...waitingLines(tally.waiting),
		...(attention.length ? ['', 'Needs attention', ...attention.map((line) => `  ${line}`)] : []),
		...section('By outcome', outcomes),
		...section('Notices, by reason', tally.notices),
		...section('By route', tally.routes),
		...section('Not answered in full or repaired, by reason', tally.rules),
		...section('Sent replies, by assurance', tally.assurances),
		...section('Sent replies, by readback', readback),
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
		subject: `Safe Reply: ${summary}${attention.length ? ', needs attention' : ''}`,
		text: lines.join('\n'),
	};
}

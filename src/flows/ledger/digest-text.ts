import type { Counts, Digest, Tally } from './digest';

function section(title: string, counts: Counts): string[] {
	const rows = Object.entries(counts).sort(([, one], [, other]) => other - one);
	return rows.length ? ['', title, ...rows.map(([name, count]) => `  ${name}: ${count}`)] : [];
}

function concerns({ open, paused, readback, outcomes }: Tally): string[] {
	const counted: [number | undefined, string][] = [
		[open.uncertain, 'Replies that may or may not have gone out; use Resolve Uncertain'],
		[open.failed, 'Messages that could not be handled; fix the cause and use Replay'],
		[readback.differs, 'Replies that landed changed'],
		[outcomes.rejected, 'Replies that the server rejected'],
	];
	return [
		...(paused ? ['Sending is paused.'] : []),
		...counted.filter(([count]) => count).map(([count, text]) => `${text}: ${count}`),
	];
}

/** The digest in words, ready to send to the owner. It holds counts only. */
export function digestText(tally: Tally): Pick<Digest, 'needsAttention' | 'subject' | 'text'> {
	const { hours, received, outcomes, readback } = tally;
	const attention = concerns(tally);
	const lines = [
		`Messages received in the last ${hours} hours: ${received}`,
		...(attention.length ? ['', 'Needs attention', ...attention.map((line) => `  ${line}`)] : []),
		...section('By outcome', outcomes),
		...section('Notices, by reason', tally.notices),
		...section('Drafts held or repaired, by gate rule', tally.rules),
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

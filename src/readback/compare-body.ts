import type { Difference } from './comparison';
import { describeChange, type TextChange } from './text-change';

export interface BodyComparison extends TextChange {
	approvedBytes: number;
	landedBytes: number;
	differences: Difference[];
	allowedFooter: boolean;
}

const LINK = /(?:https?:\/\/|www\.|mailto:)[^\s<>"']+/gi;
const MAX_NAMED_LINKS = 5;

/** The only changes that are no difference: line ends, and one final newline. */
function fold(text: string): string {
	return text.replace(/\r\n?/g, '\n').replace(/\n$/, '');
}

export async function compareBody(
	approvedText: string,
	landedText: string,
	kind: 'text' | 'htmlPart',
	allowedFooters: string[],
): Promise<BodyComparison> {
	const approved = fold(approvedText);
	const landed = fold(landedText);
	const change = await describeChange(approved, landed);
	const allowedFooter = allowedFooters.some((footer) => hasFooter(approved, landed, footer));

	const differences: Difference[] = [];
	if (approved !== landed && !allowedFooter) {
		const part = kind === 'text' ? 'The text' : 'The HTML part';
		const detail = `${part} has ${change.addedBytes} bytes added and ${change.removedBytes} removed.`;
		differences.push({ kind, detail }, ...compareLinks(approved, landed));
	}
	return {
		...change,
		approvedBytes: Buffer.byteLength(approved),
		landedBytes: Buffer.byteLength(landed),
		differences,
		allowedFooter,
	};
}

/** The footer is exact. The blank space that sets it off is not, since a form field trims it. */
function hasFooter(approved: string, landed: string, footer: string): boolean {
	const wanted = fold(footer).trim();
	const trimmed = landed.trimEnd();
	if (!wanted || !trimmed.endsWith(wanted)) return false;
	const above = trimmed.slice(0, -wanted.length);
	// n8n indents the HTML that it adds its footer to.
	const start = above.startsWith(approved) ? 0 : above.length - above.trimStart().length;
	return above.startsWith(approved, start) && above.slice(start + approved.length).trim() === '';
}

/** A link that only a footer brought is part of the added text, not a rewritten link. */
function compareLinks(approved: string, landed: string): Difference[] {
	const before = linksIn(approved);
	if (before.size === 0) return [];
	const after = linksIn(landed);
	// In HTML a link stands twice, and a gateway rewrites only the one that is clicked.
	const gone = [...before.keys()].filter(
		(link) => (after.get(link) ?? 0) < (before.get(link) ?? 0),
	);
	const fresh = [...after.keys()].filter((link) => !before.has(link));
	return gone.slice(0, MAX_NAMED_LINKS).map((link, index) => ({
		kind: 'link',
		detail: fresh[index] ? `The link ${link} became ${fresh[index]}` : `The link ${link} is gone.`,
	}));
}

/** Each link, with how often it stands in the text. */
function linksIn(text: string): Map<string, number> {
	const counts = new Map<string, number>();
	for (const found of text.match(LINK) ?? []) {
		const link = found.replace(/[.,;:!?)\]]{1,3}$/, '');
		counts.set(link, (counts.get(link) ?? 0) + 1);
	}
	return counts;
}

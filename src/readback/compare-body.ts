import type { Difference } from './comparison';
import { restOfHtml } from './html-copy';
import { restOfTextMadeFrom } from './remade-text';
import { restOfCopy } from './rest';
import { describeChange, type TextChange } from './text-change';

export interface BodyComparison extends TextChange {
	approvedBytes: number;
	landedBytes: number;
	differences: Difference[];
	allowedFooter: boolean;
	/** Set when this footer is the only difference. */
	footer?: string;
}

interface BodyRole {
	kind: 'text' | 'htmlPart';
	isHtml: boolean;
	/** The approved HTML, from which a server may have made a text part anew. */
	madeFrom?: string;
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
	{ kind, isHtml, madeFrom }: BodyRole,
	allowedFooters: string[],
): Promise<BodyComparison> {
	const approved = fold(approvedText);
	const landed = fold(landedText);
	const change = await describeChange(approved, landed);
	const rests =
		approved === landed
			? []
			: [
					restOfCopy(approved, landed),
					isHtml ? restOfHtml(approved, landed) : await restOfTextMadeFrom(madeFrom, landed),
				].filter((rest) => rest !== undefined);
	const footers = allowedFooters.flatMap((it) => [it, unescaped(it)]).map((it) => fold(it).trim());
	const isSame = approved === landed || rests.some((rest) => rest.is(''));
	const allowedFooter = !isSame && rests.some((rest) => footers.some((it) => it && rest.is(it)));
	const isMatch = isSame || allowedFooter;

	const differences: Difference[] = [];
	if (!isMatch) {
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
		footer: isMatch ? undefined : rests.find((rest) => rest.footer && rest.is(rest.footer))?.footer,
	};
}

/** n8n's editor shows a text as JSON, and that is how it gets copied. */
function unescaped(footer: string): string {
	return footer.replace(/\\[nrt"\\]/g, (escape) => JSON.parse(`"${escape}"`));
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

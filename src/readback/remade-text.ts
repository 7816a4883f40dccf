/** Compares a text part with the approved HTML, from which Exchange makes it anew. */
import { layOut } from '../mail/html/layout';
import { visibleHtml } from '../mail/html/visible';
import { htmlparser } from '../mail/libraries';
import type { Rest } from './rest';

/** How converters draw a quotation, a bullet and a rule. */
const DRAWING = /^(?:\s*>+(?= |$))*\s*(?:[-*•] |[-_]{5,}\s*$)?/;
const TARGET = /[<([]((?:https?|mailto|tel):[^\s<>]{1,2000}?)[>)\]](?=\W{0,5}(?:\s|$))/gi;

/** Words, their punctuation and each link's target must be the same, and in the same order. */
export async function restOfTextMadeFrom(
	html: string | undefined,
	landed: string,
): Promise<Rest | undefined> {
	const visible = html ? await visibleHtml(html) : undefined;
	if (!html || !visible || visible.cut) return undefined;
	const marks = marksOf(html);
	const wordsIn = (text: string): string[] => wordsOf(text, marks).flat();
	const expected = wordsIn(layOut(visible.html));
	if (expected.length === 0) return undefined;

	const lines = wordsOf(landed, marks);
	let [end, count] = [0, 0];
	while (end < lines.length && count < expected.length) count += lines[end++].length;
	if (lines.slice(0, end).flat().join(' ') !== expected.join(' ')) return undefined;
	const rest = withoutMarks(landed.split('\n').slice(end).join('\n'), marks).trim();
	return { is: (footer) => wordsIn(footer).join(' ') === wordsIn(rest).join(' '), footer: rest };
}

/** What a converter writes for the HTML's own pictures and telephone links, and ours does not. */
function marksOf(html: string): Set<string> {
	const marks = new Set<string>();
	new (htmlparser().Parser)({
		onopentag(name, { src, alt, href }): void {
			if (name === 'img') marks.add(`[${src}]`).add(`[${alt || src}]`);
			if (name === 'a' && href?.startsWith('tel:')) marks.add(`<${href}>`).add(`[${href}]`);
		},
	}).end(html);
	return marks;
}

function withoutMarks(text: string, marks: Set<string>): string {
	return text.replace(/\[[^[\]\n]*\]|<[^<>\n]*>/g, (mark) => (marks.has(mark) ? '' : mark));
}

/** Line by line. A target is written in one way, and not at all where its label shows it. */
function wordsOf(text: string, marks: Set<string>): string[][] {
	const bare = (link: string): string => link.replace(/^\W*(?:https?:\/\/|mailto:)?|\/$/gi, '');
	let last = '';
	return withoutMarks(text, marks)
		.split('\n')
		.map((line) => {
			const words: string[] = [];
			for (const [at, piece] of line.replace(DRAWING, '').split(TARGET).entries()) {
				const isTarget = at % 2 === 1;
				if (isTarget && bare(last) === bare(piece)) continue;
				const said = isTarget ? `<${piece.replace(/^mailto:/i, '')}>` : piece;
				// Punctuation is apart, since a target may stand between it and its word.
				words.push(...said.split(/\s+|(?=[.,;:!?)]{1,5}(?:\s|$))/).filter(Boolean));
				last = words.at(-1) ?? last;
			}
			return words;
		});
}

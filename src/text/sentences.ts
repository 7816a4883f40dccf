import { tokenize, type Token } from './tokens';

export interface Sentence {
	text: string;
	start: number;
}

/** Intl.Segmenter takes quadratic time on one long string, so it gets pieces of this length. */
const MAX_PIECE_LENGTH = 2000;

const SEGMENTER = new Intl.Segmenter('en', { granularity: 'sentence' });
/** Greek asks with a semicolon. */
const GREEK_SEGMENTER = new Intl.Segmenter('el', { granularity: 'sentence' });
const GREEK = /\p{sc=Greek}{2}/u;

/** An initial, or a short word with no vowel, as "Dr." and "Mrs." are. */
const ABBREVIATION = /(?:^|[\s(])(?:\p{Lu}[b-df-hj-np-tv-xz]{0,2}|\p{Ll})\.\s*$/u;
/** German writes a day with a dot and a month with a capital: "15. Januar". */
const GERMAN_MONTH = /^(?:Jan|Feb|Mär|Apr|Mai|Jun|Jul|Aug|Sep|Okt|Nov|Dez)/;

const QUESTION = /[?？؟¿\u037e՞፧]|か[。．.]?\s*$/u;
/** A mail program wraps lines near 72 characters, and a greeting is shorter than this. */
const WRAP = /(?<=[^\n]{40}[\p{L}\p{N},] ?)\r?\n(?=[\p{L}\p{N}])/gu;

/** The sentences of a text in any language. A line ends one too. */
export function splitSentences(text: string): Sentence[] {
	return [...text.matchAll(/.+/g)].flatMap(({ 0: line, index }) => {
		const cuts = [0, ...cutsIn(line)];
		return cuts.flatMap((from, at) => {
			const piece = line.slice(from, cuts[at + 1]);
			const start = index + from + piece.length - piece.trimStart().length;
			return piece.trim() ? { text: piece.trim(), start } : [];
		});
	});
}

/** The sentences of a mail that ask by their punctuation, without their links. */
export function questionsIn(text: string): string[] {
	return splitSentences(text.replace(WRAP, ' '))
		.map((sentence) => withoutLinks(sentence.text))
		.filter((it) => /\p{L}/u.test(it) && (QUESTION.test(it) || (GREEK.test(it) && /;$/.test(it))));
}

function cutsIn(line: string): number[] {
	const segmenter = GREEK.test(line) ? GREEK_SEGMENTER : SEGMENTER;
	const tokens = tokenize(line);
	const cuts: number[] = [];
	let next = 0;
	let hasWord = false;
	for (let from = 0; from < line.length; from += MAX_PIECE_LENGTH) {
		for (const { index } of segmenter.segment(line.slice(from, from + MAX_PIECE_LENGTH))) {
			const cut = from + index;
			for (; tokens[next]?.end <= cut; next++) hasWord ||= /\p{L}/u.test(tokens[next].text);
			// The "1." of a list has no word, and stays with its item.
			if (!index || !hasWord || !endsSentence(line, cut, tokens[next])) continue;
			cuts.push(cut);
			hasWord = false;
		}
	}
	return cuts;
}

function endsSentence(line: string, cut: number, next: Token | undefined): boolean {
	if (!next || next.start < cut) return false;
	const before = line.slice(Math.max(0, cut - 8), cut);
	const isInDate = next.kind === 'number' || GERMAN_MONTH.test(next.text);
	return !ABBREVIATION.test(before) && !(isInDate && /\d\.\s*$/.test(before));
}

/** A bare host stays, since it may be a name, as Booking.com is. */
function withoutLinks(sentence: string): string {
	const links = tokenize(sentence).filter(
		({ kind, text }) => kind === 'link' && /^www\.|[/?]/i.test(text),
	);
	return [{ end: 0 }, ...links]
		.map(({ end }, at) => sentence.slice(end, links[at]?.start))
		.join('')
		.replace(/\s+/g, ' ')
		.trim();
}

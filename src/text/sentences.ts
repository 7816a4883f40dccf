import { isCapitalised, tokenize, type Span, type Token } from './tokens';

/** A line of a reply, together with the lines that it was wrapped onto. */
export interface Line extends Span {
	/** Without the bullet. */
	tokens: Token[];
	bulleted: boolean;
}

/** What tells a full stop from the dot of an abbreviation or an ordinal. */
export interface Punctuation {
	abbreviations: Set<string>;
	months: Map<string, number>;
}

const BULLET = /^\s*(?:[-*•–]|(\d{1,2})[.)])\s+/;
const STOPS = new Set('.!?。！？।؟');

export function isStop(token: Token | undefined): boolean {
	return !!token && STOPS.has(token.key);
}

export function splitLines(text: string): Line[] {
	const lines: Line[] = [];
	let open: Line | undefined;
	let count = 0;
	for (const { 0: row, index: start } of text.matchAll(/^.*$/gm)) {
		if (!row && text[start - 1] === '\r' && text[start] === '\n') continue;
		const match = BULLET.exec(row);
		// Any other number is part of the statement: "15. Januar" or a smuggled amount.
		const counts = match?.[1] === undefined || +match[1] === 1 || +match[1] === count + 1;
		const bullet = match && counts ? match[0] : '';
		if (bullet && match?.[1]) count = +match[1];

		const tokens = tokenize(row.slice(bullet.length), start + bullet.length);
		const end = start + row.length;
		if (!tokens.length) open = undefined;
		else if (open && !bullet && isWrapped(open, tokens[0])) {
			for (const token of tokens) open.tokens.push(token);
			open.end = end;
		} else {
			open = { start, end, tokens, bulleted: !!bullet };
			lines.push(open);
		}
	}
	return lines;
}

function isWrapped({ tokens }: Line, next: Token): boolean {
	const last = tokens[tokens.length - 1];
	if (isStop(last) || last.kind === 'link') return false;
	return next.kind !== 'word' || /^\p{Ll}/u.test(next.text);
}

/** The index after the sentence that starts at `from`. */
export function sentenceEnd(tokens: Token[], from: number, punctuation: Punctuation): number {
	for (let at = from; at < tokens.length - 1; at++) {
		if (isStop(tokens[at]) && endsSentence(tokens, at, punctuation)) return at + 1;
	}
	return tokens.length;
}

function endsSentence(tokens: Token[], at: number, punctuation: Punctuation): boolean {
	const [before, next] = [tokens[at - 1], tokens[at + 1]];
	if (isStop(next) || next.key === ')') return false;
	if (tokens[at].key !== '.' || !before) return true;
	if (next.glued) return false;
	if (before.kind === 'number') {
		const mayBeOrdinal = /^\d{1,2}(\.\d{1,2})?$/.test(before.key);
		return !mayBeOrdinal || (isCapitalised(next) && !punctuation.months.has(next.key));
	}
	if (before.key === 'no' && next.kind === 'number') return false;
	const endsDottedWord = before.glued && tokens[at - 2]?.key === '.';
	if (endsDottedWord) return before.key === 'm' && isCapitalised(next);
	return !punctuation.abbreviations.has(before.key);
}

export function splitSentences(tokens: Token[], punctuation: Punctuation): Token[][] {
	const sentences: Token[][] = [];
	for (let from = 0; from < tokens.length;) {
		const end = sentenceEnd(tokens, from, punctuation);
		sentences.push(tokens.slice(from, end));
		from = end;
	}
	return sentences;
}

export function withoutFinalStop(tokens: Token[]): Token[] {
	let end = tokens.length;
	while (isStop(tokens[end - 1]) && tokens[end - 1].key !== '?') end--;
	return tokens.slice(0, end);
}

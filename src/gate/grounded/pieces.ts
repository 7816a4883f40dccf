import { isPause, PLAIN_COURTESIES, type Courtesies } from './courtesy/courtesies';
import type { Fact } from '../../facts/fact';
import { isStop, sentenceEnd, splitLines, withoutFinalStop } from '../../text/sentences';
import type { Line, Punctuation } from '../../text/sentences';
import { spanOf, tokenize, type Span, type Token } from '../../text/tokens';

/** A sentence of the reply, or a whole quoted fact. */
export interface Piece extends Span {
	kind: 'courtesy' | 'leadIn' | 'quote' | 'statement';
	line: Line;
	/** Of a statement: its tokens without the courtesies around it. */
	tokens: Token[];
	/** Of a quote. */
	fact?: Fact;
	/** A "yes" or "no" that opens it. */
	agreement?: Span & { kind: 'yes' | 'no' | 'confirmation' };
}

export interface PieceRules {
	cited: Fact[];
	/** Signatures and the owner's courtesies, which pass as they are written. */
	phrases: string[];
	courtesies: Courtesies;
	punctuation: Punctuation;
}

interface Phrase {
	keys: string[];
	fact?: Fact;
}

/** A closing courtesy is looked for only this many tokens from the end of a sentence. */
const MAX_TAIL = 30;

/** Cuts a reply into pieces. Every token belongs to exactly one. */
export function readPieces(reply: string, reading: PieceRules): Piece[] {
	const phrases = [
		...reading.cited.map((fact) => ({ keys: phraseKeys(fact.text, true), fact })),
		...reading.phrases.map((text) => ({ keys: phraseKeys(text, false) })),
	].sort((one, other) => other.keys.length - one.keys.length);

	const pieces: Piece[] = [];
	for (const line of splitLines(reply)) {
		for (let from = 0; from < line.tokens.length;) {
			const found = findPhrase(line.tokens, from, phrases);
			const end = found?.end ?? sentenceEnd(line.tokens, from, reading.punctuation);
			const tokens = line.tokens.slice(from, end);
			const content = found ? asPhrase(found.fact, tokens) : readSentence(tokens, phrases, reading);
			pieces.push({ ...spanOf(tokens), line, ...content });
			from = end;
		}
	}
	return pieces;
}

type Content = Pick<Piece, 'kind' | 'tokens' | 'fact' | 'agreement'>;

function asPhrase(fact: Fact | undefined, tokens: Token[]): Content {
	return { kind: fact ? 'quote' : 'courtesy', fact, tokens };
}

function phraseKeys(text: string, isFact: boolean): string[] {
	const tokens = withoutFinalStop(tokenize(text));
	const words = tokens.at(-1)?.key === ',' ? tokens.slice(0, -1) : tokens;
	return words.map((token, at) => spellingOf(token, isFact && at > 0));
}

/** A capital may be part of a password or a unit, so only a fact's first letter may change. */
function spellingOf(token: Token | undefined, isExact: boolean): string {
	if (token?.kind !== 'word') return token?.key ?? '';
	if (token.text === token.key || (!isExact && !/.\p{Lu}|\d/u.test(token.text))) return token.key;
	return token.text.normalize('NFC').replaceAll('’', "'");
}

/** A phrase counts only if its sentence ends with it: "Parking is free" starts many a claim. */
function findPhrase(
	tokens: Token[],
	from: number,
	phrases: Phrase[],
): { end: number; fact?: Fact } | undefined {
	const opening = spellingOf(tokens[from], false);
	for (const { keys, fact } of phrases) {
		if (keys[0] !== opening) continue;
		const isSame = (key: string, at: number): boolean =>
			spellingOf(tokens[from + at], !!fact && at > 0) === key;
		if (!keys.every(isSame)) continue;
		let end = from + keys.length;
		while (isStop(tokens[end]) && tokens[end].key !== '?') end++;
		if (!fact && end === tokens.length - 1 && tokens[end].key === ',') end++;
		if (end === tokens.length || (isStop(tokens[end - 1]) && !isStop(tokens[end]))) {
			return { end, fact };
		}
	}
	return undefined;
}

function readSentence(sentence: Token[], phrases: Phrase[], { courtesies }: PieceRules): Content {
	let from = courtesies.skip(sentence, 0, PLAIN_COURTESIES);
	if (from === sentence.length) return { kind: 'courtesy', tokens: sentence };

	const afterLeadIn = courtesies.skip(sentence, 0, [...PLAIN_COURTESIES, 'leadIn']);
	if (sentence[afterLeadIn - 1]?.key === ':') {
		if (afterLeadIn === sentence.length) return { kind: 'leadIn', tokens: sentence };
		from = afterLeadIn;
	}
	const phrase = findPhrase(sentence, from, phrases);
	if (phrase?.end === sentence.length) return asPhrase(phrase.fact, sentence.slice(from));

	from = courtesies.skip(sentence, from, ['softener']);
	let agreement: Piece['agreement'];
	for (const kind of ['confirmation', 'yes', 'no'] as const) {
		const next = agreement ? from : courtesies.skip(sentence, from, [kind]);
		if (next > from) agreement = { kind, ...spanOf(sentence.slice(from, next)) };
		from = next;
	}
	from = courtesies.skip(sentence, from, ['softener']);
	const tokens = sentence.slice(from, statementEnd(sentence, from, courtesies));
	return { kind: 'statement', tokens, agreement };
}

function statementEnd(sentence: Token[], from: number, courtesies: Courtesies): number {
	for (let at = Math.max(from + 1, sentence.length - MAX_TAIL); at < sentence.length - 1; at++) {
		if (!isPause(sentence, at)) continue;
		if (courtesies.skip(sentence, at + 1, ['courtesy']) === sentence.length) return at;
	}
	return sentence.length;
}

import { tokenize, type Token } from '../text/tokens';

interface Phrase {
	keys: string[];
	replacement: Token[];
}

/** A token that stands for other words, and remembers what was written. */
export interface Rewritten extends Token {
	written?: Token;
}

/** Replaces known phrases in a run of tokens, the longest first. */
export class PhraseTable {
	private readonly byFirstKey = new Map<string, Phrase[]>();

	constructor(private readonly keyOf: (token: Token) => string) {}

	add(phrase: string, replacement: string): void {
		const keys = tokenize(phrase).map(this.keyOf);
		if (!keys.length) return;
		const phrases = this.byFirstKey.get(keys[0]) ?? [];
		phrases.unshift({ keys, replacement: tokenize(replacement) });
		phrases.sort((a, b) => b.keys.length - a.keys.length);
		this.byFirstKey.set(keys[0], phrases);
	}

	apply(tokens: Rewritten[]): Rewritten[] {
		const keys = tokens.map(this.keyOf);
		const result: Rewritten[] = [];
		for (let at = 0; at < tokens.length;) {
			const phrase = this.byFirstKey
				.get(keys[at])
				?.find((candidate) => candidate.keys.every((key, step) => keys[at + step] === key));
			if (!phrase) {
				result.push(tokens[at++]);
				continue;
			}
			const first = tokens[at];
			at += phrase.keys.length;
			const place = { start: first.start, end: tokens[at - 1].end };
			const isOneForOne = phrase.keys.length === 1 && phrase.replacement.length === 1;
			const written = isOneForOne ? (first.written ?? first) : undefined;
			phrase.replacement.forEach((token, step) => {
				result.push({ ...token, ...place, written, glued: step ? token.glued : first.glued });
			});
		}
		return result;
	}
}

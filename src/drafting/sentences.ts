import { ABBREVIATION, STARTS_WITH_NO, STARTS_WITH_YES } from './cues';

const BREAK = /(?<=[.!?]["”’»)]?) +(?=["“„«¿¡(]?[\p{Lu}\p{N}£$€])/u;
/** An initial, "z.B.", or a word that is cut short, as "bzw." and "inkl." are. */
const SHORTENED =
	/^(?:\p{L}|(?:\p{L}{1,2}\.)+\p{L}{1,2}|[B-DF-HJ-NP-TV-XZ]?[b-df-hj-np-tv-xz]+|\p{L}+(?:ch|[bdfgkmnpstvz])[lr]|\p{L}+str|MwSt|USt)$/u;
/** German writes "3. Mai", and any language numbers steps: "Then: 2. Pay". */
const ORDINAL = /(?:^|\s)\d{1,2}\.$/;
const STEP_NUMBER = /(?:^|[.:;,!)] |(?<!\p{L})\p{Lu}\p{L}* )\d{1,2}\.$/u;
const LEAST_WORDS = 3;

export const isAnswerWord = (text: string): boolean =>
	STARTS_WITH_YES.test(text) || STARTS_WITH_NO.test(text);

/**
 * Cuts a paragraph where a sentence surely ends. In doubt it does not cut: two sentences that stay
 * together make a reply longer, and half a sentence makes it wrong. `Intl.Segmenter` cuts after
 * every abbreviation.
 */
export function splitSentences(paragraph: string, hasOrdinals: boolean = true): string[] {
	const sentences: string[] = [];
	for (const piece of paragraph.split(BREAK)) {
		const last = sentences.at(-1);
		if (last !== undefined && continues(last, piece, hasOrdinals))
			sentences[sentences.length - 1] += ` ${piece}`;
		else sentences.push(piece);
	}
	return sentences;
}

function continues(before: string, piece: string, hasOrdinals: boolean): boolean {
	const isShort = (text: string): boolean => text.split(' ', LEAST_WORDS).length < LEAST_WORDS;
	if (before.endsWith('?') || isAnswerWord(piece)) return true;
	if (isShort(before) || (isShort(piece) && !piece.endsWith('?'))) return true;
	if (before.lastIndexOf('(') > before.lastIndexOf(')')) return true;
	if ((hasOrdinals || /(?:^|\s)1\. /.test(before) ? ORDINAL : STEP_NUMBER).test(before.slice(-40)))
		return true;
	const word = /([^\s(]+)\.$/.exec(before.slice(-40))?.[1] ?? '';
	// "max. 8" and "Nr. 12", in any language.
	if (/^\p{L}{1,5}$/u.test(word) && /^[\d£$€]/.test(piece)) return true;
	return SHORTENED.test(word) || ABBREVIATION.has(word.toLowerCase());
}

import { scrubText } from '../audit/masking/scrub-text';
import type { Address } from '../mail/message';
import { wordsOf } from '../text/words';

export type Masker = (text: string) => string;

/** Takes out what the audit trail's scrubbing finds, and the names that the sender's header gives. */
export function maskerFor(isMasked: boolean, people: Address[]): Masker {
	if (!isMasked) return (text) => text;
	const names = new Set(
		people.flatMap(({ name = '', address }) =>
			wordsOf(`${name} ${address.replace(/\d|@.*/g, ' ')}`),
		),
	);
	const unaccented = (word: string): string => word.normalize('NFD').replace(/\p{M}/gu, '');
	const isName = (word: string): boolean =>
		[word, unaccented(word)].some((it) => names.has(it.toLowerCase()));
	return (text) =>
		scrubText(text.normalize('NFC')).replace(/\p{L}{2,}/gu, (word) =>
			isName(word) ? '[name]' : word,
		);
}

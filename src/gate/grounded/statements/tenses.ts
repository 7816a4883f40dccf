import type { Language } from '../../../languages/language';
import type { Mood } from './term';
import type { Word } from './words';

/** The tenses that take two words to see: "have refunded", "are refunding", "werden erstatten". */
export function tensesOf(segment: Word[], language: Language): Mood[] {
	const words = segment.filter(({ role }) => role !== 'filler' && role !== 'not');
	const isParticiple = ({ role, word }: Word): boolean =>
		(role === 'content' || role === 'light') && language.isParticiple(word);
	const last = words.at(-1);
	if (!last) return [];

	// In German, the second of the two words ends the clause.
	if (language.capitalisesNouns) {
		const { verbs, future } = language.lists;
		if (isParticiple(last) && !verbs.has(last.word)) {
			return words.some(({ role }) => role === 'have') ? ['past'] : [];
		}
		const isInfinitive = last.role === 'content' && last.word.endsWith('n') && !isParticiple(last);
		// "ist zu zahlen" is a duty, but "ist zu erreichen" is none.
		const isDuty =
			words.at(-2)?.role === 'preposition' && language.lists.goal.has(words.at(-2)!.word);
		if (isInfinitive && isDuty && !last.hasCapital && !language.lists.contact.has(last.word))
			return words.some(({ role }) => role === 'be') ? ['must'] : [];
		return isInfinitive && words.some(({ word }) => future.has(word)) ? ['will'] : [];
	}
	return words.slice(1).flatMap((word, at): Mood[] => {
		const { role } = words[at];
		if (role === 'be' && word.role !== 'light' && language.isProgressive(word.word))
			return ['ongoing'];
		return /^(have|we|you)$/.test(role) && isParticiple(word) ? ['past'] : [];
	});
}

import { loadLanguages } from '../languages/languages';
import { tokenize } from '../text/tokens';

const POINTER =
	/^((it|they|dies) (?!is possible)|(this|that|these|das) (is|are|does|\p{L}+s|ist|gilt) )/iu;
const DENIAL =
	/\b(not|no|never|exclu\p{L}+|nicht|keine?|non|pas|esclus\p{L}+|niet|geen|não)\b|n['’]t\b/iu;
const RIDER = /\b(only|except|excluding|unless|not|nur|außer|nicht)\b/i;
const CONDITION =
	/^\(?(only|except|unless|but|if|when|provided|subject to|with|without|until|up to|nur|außer|aber|wenn|sofern|mit|ohne|bis) [^,]*$/iu;
const VERB_ROLES = /^(we|you|be|have|light|can|may|must|should|will|please)$/;

export function wordCount(text: string): number {
	return text.split(' ', 20).length;
}

export function isSentence(text: string): boolean {
	return /[.!?。]$/.test(text) && /^\P{Ll}/u.test(text);
}

/** "It includes support." means nothing without the fact before it. */
export function pointsBack(text: string): boolean {
	return POINTER.test(text);
}

export function isDenial(text: string): boolean {
	return DENIAL.test(text);
}

/** "Members only.", nested under a fact, limits that fact. */
export function isRider(text: string): boolean {
	return CONDITION.test(text) || (wordCount(text) <= 6 && RIDER.test(text));
}

/** Whether the text would mislead, or say nothing, without its heading. */
export function needsHeading(text: string, heading: string, isBullet: boolean): boolean {
	if (
		/\b(only|nur|uniquement|seulement|alleen|apenas|somente|s[oó]lo (para|per))\b/i.test(heading) ||
		pointsBack(text)
	)
		return true;
	const words = tokenize(text.slice(0, 80)).map(({ key }) => key);
	const { all } = loadLanguages();
	// "Costs $10 a month."
	const lacksSubject =
		/[st]$/.test(words[0]) && all.some(({ lists }) => lists.describing.has(words[0]));
	const hasVerb = words.some((word) =>
		all.some(({ roles, lists }) => lists.verbs.has(word) || VERB_ROLES.test(roles.get(word) ?? '')),
	);
	const isListed = !isSentence(text) || (isBullet && (!hasVerb || heading.endsWith(':')));
	if (DENIAL.test(heading) && !DENIAL.test(text) && isListed) return true;
	const isFragment = !isSentence(text) && !hasVerb && wordCount(text) <= 4 && !text.includes(': ');
	return isFragment || (lacksSubject && !VERB_ROLES.test(all[0].roles.get(words[1]) ?? ''));
}

export function withLeadIn(leadIn: string, text: string): string {
	return /[:?？.!]$/.test(leadIn) ? `${leadIn} ${text}` : `${leadIn}: ${text}`;
}

import { FOR_OURSELVES, SECRECY_IDIOMS, SECRECY_SAYINGS, SECRECY_WORDS } from './secrecy-words';

type Kind = keyof typeof SECRECY_WORDS;

const KINDS = Object.entries(SECRECY_WORDS).map(([kind, list]): [Kind, RegExp] => {
	const words = list.trim().split(/\s+/).join('|').replaceAll("'", "['’]");
	return [kind as Kind, new RegExp(String.raw`(?:${words})(?!\S)`, 'iuy')];
});
const SAYING = new RegExp(`^(?:${SECRECY_SAYINGS.join('|')})$`, 'iu');
const IDIOM = new RegExp(String.raw`(?<!\p{L})(?:${SECRECY_IDIOMS.join('|')})(?!\p{L})`, 'iu');
const OURS = new RegExp(String.raw`(?<!\p{L})(?:${FOR_OURSELVES.join('|')})(?!\p{L})`, 'iu');
/** No sentence and no price. */
const HEADING = /^[^\d.!?]{1,50}!*$/;
const ADDRESSEE = / (?:to|with|an|aux|a l[oa]s|ai|agli|aan|aos) \p{L}+/iu;
const CLAUSE = /[\p{L}\d](?:[\p{L}\d'’ ]|-(?=\p{L}))*/gu;
/** "Whatever you tell me stays between us" is said to a customer. */
const PROMISE = /^(?:what|everything|anything|alles|was |wat |tout|ce que|todo|lo que|tutto|tudo)/i;
const HUSHING = /[🤫🤐]/u;
/** Not a comma, as in "Private, sunny terrace", and no price, as in "Private: £55". */
const LABEL_END = /^(?:[:!)\]}>…#*]|\.\.|[-–—~|] )(?![\s*_:–—-]*(?:[$€£\d]|from |ab ))/;
const MAX_WORDS = 12;

const isOurs = (text: string): boolean => OURS.test(text) && !text.includes('for US');

/** The kinds of the listed words that a clause opens with, and whether it has no others. */
function opening(clause: string): { kinds: Kind[]; isWhole: boolean } {
	const kinds: Kind[] = [];
	for (const { index } of clause.matchAll(/\S+/g)) {
		const found = KINDS.filter(([, word]) => ((word.lastIndex = index), word.test(clause)));
		if (!found.length || kinds.length > MAX_WORDS) return { kinds, isWhole: false };
		kinds.push(...found.map(([kind]) => kind));
	}
	return { kinds, isWhole: true };
}

/** "Nicht an Schüler weitergeben": each trade has its own word for its customers. */
function keepsFromAnyone(clause: string): boolean {
	const { kinds, isWhole } = opening(clause.replace(ADDRESSEE, ''));
	return isWhole && kinds.includes('denial') && kinds.includes('telling');
}

/** `first`: it opens its line as a label. `inner`: it is a label further on, or a whole heading. */
function isMark(clause: string, label?: 'first' | 'inner'): boolean {
	if (SAYING.test(clause) || (label && isOurs(clause))) return true;
	const { kinds, isWhole } = opening(clause);
	const has = (...wanted: Kind[]): boolean => wanted.every((kind) => kinds.includes(kind));
	const keepsFromCustomers = has('denial', 'customers') && (has('telling') || has('learning'));
	if (!isWhole) {
		// "Never tell guests our cost" is a mark, and "Guests do not share a bathroom" a fact.
		const isOrder = kinds.indexOf('denial') < kinds.indexOf('customers');
		return (keepsFromCustomers && (isOrder || has('that'))) || keepsFromAnyone(clause);
	}
	return (
		keepsFromCustomers ||
		has('denial', 'telling') ||
		has('denial', 'toward', 'customers') ||
		(has('denial', 'outside') && (has('learning') || (label !== undefined && has('toward')))) ||
		(label !== undefined && (has('self', 'toward') || has('self', 'reserving'))) ||
		(label === 'first' && (has('secret') || has('staff', 'reserving')))
	);
}

/**
 * Whether a line asks its reader to keep it from customers. A mark is a clause with no subject of
 * its own: "do not share" is one, and "do not share your PIN" is a fact.
 */
export function asksForSecrecy(line: string): boolean {
	if (HUSHING.test(line)) return true;
	return [...line.matchAll(CLAUSE)].some(({ 0: clause, index }, at) => {
		const rest = line.slice(index + clause.length, index + clause.length + 20);
		const label = at === 0 ? 'first' : 'inner';
		if (IDIOM.test(clause) && !PROMISE.test(clause)) return true;
		return !rest.startsWith('?') && isMark(clause.trim(), LABEL_END.test(rest) ? label : undefined);
	});
}

/** Whether a line is such a mark and nothing else, as a heading or the name of a column is. */
export function isSecrecyMark(line: string): boolean {
	if (HEADING.test(line) && isOurs(line.replace(/[:!]+$/, ''))) return true;
	const clauses = line.match(CLAUSE)?.map((clause) => clause.trim()) ?? [];
	const isBare = clauses.every((clause) => SAYING.test(clause) || opening(clause).isWhole);
	return isBare && !line.endsWith('?') && clauses.some((clause) => isMark(clause, 'inner'));
}

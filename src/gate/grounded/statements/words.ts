import type { Language } from '../../../languages/language';
import type { WordRole } from '../../../languages/pack';
import { isStop, withoutFinalStop } from '../../../text/sentences';
import { isCapitalised, type Span, type Token } from '../../../text/tokens';
import { readValues, type Item } from '../values/read-values';
import { isDuration, quantity, type Value } from '../values/value';
import { joinSeparableVerbs, splitPriceCompounds } from './compounds';
import type { Joint } from './term';

/** A token or a value, with the part that it plays here. */
export interface Word extends Span {
	role: WordRole | 'content' | 'value' | 'joint';
	key: string;
	/** As written, in lower case. */
	word: string;
	joint?: Joint;
	value?: Value;
	isName?: boolean;
	hasCapital?: boolean;
}

const JOINTS = new Map<string, Joint>([
	[',', 'comma'],
	['-', 'comma'],
	[';', 'stop'],
	[':', 'colon'],
	['(', 'bracket'],
	[')', 'bracket'],
	['[', 'bracket'],
	[']', 'bracket'],
]);

const CONTACTS = new Set(['link', 'email', 'phone']);

export function readItems(tokens: Token[], language: Language): Item[] {
	const whole = joinSeparableVerbs(language.expand(withoutFinalStop(tokens)), language);
	const rewritten = language.rewrites.apply(splitPriceCompounds(whole, language));
	return readValues(language.synonyms.apply(rewritten), language);
}

export function readWords(tokens: Token[], language: Language): Word[] {
	const items = readItems(tokens, language);
	const words: Word[] = [];
	for (let at = 0; at < items.length; at++) {
		const item = items[at];
		const { start, end, key } = item;
		if (isPronounOne(items, at, language)) {
			words.push({ role: 'it', key, word: key, start, end });
		} else if (item.kind === 'value') {
			words.push({ role: 'value', key, word: key, value: item, start, end });
		} else if (item.kind === 'mark') {
			const sign = readSign(items, at, language);
			if (sign) words.push({ key, word: key, start, end, ...sign });
		} else if (isRate(items, at, language)) {
			words.push({ role: 'bound', key: perOf(language), word: key, start, end });
		} else if (language.lists.one.has(key) && isDuration(unitAt(items, at + 1, language))) {
			const one = quantity(1, unitAt(items, ++at, language)!);
			const value: Value = { kind: 'value', ...one, start, end: items[at].end };
			words.push({ role: 'value', key: value.key, word: value.key, value, start, end: value.end });
		} else {
			words.push(readWord(items, at, language));
		}
	}
	return words;
}

function readSign(
	items: Item[],
	at: number,
	language: Language,
): (Partial<Word> & Pick<Word, 'role'>) | undefined {
	const [before, sign, after] = [items[at - 1], items[at] as Token, items[at + 1]];
	const touchesBefore = before?.end === sign.start;
	const touchesAfter = after?.start === sign.end;
	if (sign.key === '-' && sign.text !== '—' && touchesAfter) {
		// Inside a word it joins; before a number alone it is a minus.
		if (touchesBefore) return undefined;
		if (after.kind === 'value') return { role: 'content' };
	}
	if (sign.key === '/' && isDuration(unitAt(items, at + 1, language))) {
		return { role: 'bound', key: perOf(language) };
	}
	if (
		sign.key === '/' &&
		before?.kind === 'value' &&
		before.type === 'money' &&
		after?.kind === 'word'
	) {
		return { role: 'bound', key: perOf(language) };
	}
	if (sign.key === '.' && (touchesAfter || language.lists.abbreviations.has(before?.key)))
		return undefined;
	const joint = isStop(sign) && sign.key !== '?' ? 'stop' : JOINTS.get(sign.key);
	return joint ? { role: 'joint', joint } : { role: 'content' };
}

function readWord(items: Item[], at: number, language: Language): Word {
	const token = items[at] as Exclude<Item, Value>;
	const written = token.written ?? token;
	const opensSentence = at === 0 || /^[.!?:]$/.test(items[at - 1].key);
	// "Zone A" and "US" are not an article and a pronoun.
	const isCode = /^\p{Lu}{2,3}$/u.test(token.text) || (token.text === 'A' && !opensSentence);
	const listed = language.roles.get(token.key);
	let role: Word['role'] = listed && !(isCode && listed !== 'not') ? listed : 'content';

	const next = items[at + 1];
	const leadsToContact = next?.kind === 'value' && CONTACTS.has(next.type);
	if (leadsToContact && language.lists.via.has(token.key)) role = 'preposition';
	// "every Tuesday" is "on Tuesdays".
	if (next?.kind === 'value' && language.lists.every.has(token.key)) role = 'filler';
	// "this Saturday" is not "on Saturday".
	if (role === 'it' && next?.kind === 'value' && next.type === 'weekday') role = 'content';
	// "smoke-free" is not "free".
	const isSuffix =
		items[at - 1]?.key === '-' &&
		items[at - 1].end === token.start &&
		language.lists.suffixes.has(token.key);
	if (isSuffix)
		return {
			role: 'content',
			key: `-${token.key}`,
			word: token.key,
			start: token.start,
			end: token.end,
		};
	const unit = language.units.get(token.key);
	const [all] = language.lists.all;
	const stem = isDuration(unit)
		? unit
		: language.stem(language.lists.every.has(token.key) ? all : token.key);
	// Where every noun has a capital, a name shows by its spelling or as the "Flex" of "Flex-Tarif".
	const namesKind = next?.key === '-' && language.lists.kinds.has(items[at + 2]?.key);
	const looksLikeName = language.capitalisesNouns
		? /.\p{Lu}|\d/u.test(written.text)
		: isCapitalised(written);
	return {
		role,
		key: role === 'content' ? stem : token.key,
		word: written.key,
		hasCapital: isCapitalised(written),
		isName:
			role === 'content' &&
			(namesKind || (looksLikeName && (!opensSentence || /.\p{Lu}/u.test(written.text)))),
		start: token.start,
		end: token.end,
	};
}

/** "$19 a month", "600 new requests a minute", "every day", "£5 each". */
function isRate(items: Item[], at: number, language: Language): boolean {
	const [before, { key }, next] = [items[at - 1], items[at], items[at + 1]];
	const followsAmount = before?.kind === 'value' && before.type === 'money';
	const leadsToPeriod = isDuration(unitAt(items, at + 1, language));
	if (language.lists.every.has(key))
		return followsAmount || leadsToPeriod || (next?.kind === 'value' && next.type !== 'weekday');
	if (!language.lists.one.has(key)) return false;
	if (followsAmount) return next?.kind === 'word' && !language.capitalisesNouns;

	const counted = items.slice(Math.max(0, at - 3), at);
	const last = counted.findLast((item) => item.kind !== 'word' || language.roles.has(item.key));
	return leadsToPeriod && last?.kind === 'value';
}

/** "You can book one at ...". */
function isPronounOne(items: Item[], at: number, { roles, lists }: Language): boolean {
	const [before, item, next] = [items[at - 1], items[at], items[at + 1]];
	const isSpelledOne = item.key === 'number 1' && item.end - item.start > 1;
	const followsVerb =
		before?.kind === 'word' && !roles.has(before.key) && roles.get(items[at - 2]?.key) === 'can';
	return (
		isSpelledOne &&
		followsVerb &&
		roles.get(next?.key) === 'preposition' &&
		!lists.audience.has(next.key)
	);
}

function unitAt(items: Item[], at: number, language: Language): string | undefined {
	return language.units.get(items[at]?.key);
}

function perOf(language: Language): string {
	return [...language.lists.per][0] ?? '/';
}

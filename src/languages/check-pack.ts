import { Problem } from '../problem';
import { WORD_LISTS, WORD_ROLES, type LanguagePack } from './pack';

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === 'string';
const listOf =
	(test: Test): Test =>
	(value) =>
		Array.isArray(value) && value.every(test);
const recordOf =
	(test: Test): Test =>
	(value) =>
		typeof value === 'object' &&
		!!value &&
		!Array.isArray(value) &&
		Object.values(value).every(test);

const WORD_KEYS = new Set<string>([...WORD_ROLES, ...WORD_LISTS]);
const VALUE_KEYS = ['numbers', 'hundred', 'thousand', 'million', 'ordinals', 'months', 'weekdays'];

const FIELDS = new Map<string, [Test, string]>([
	['code', [isText, 'a text such as "fr"']],
	['courtesies', [recordOf(listOf(isText)), 'an object with a list of patterns for each rule']],
	['words', [areWords, `an object with a text for any of: ${[...WORD_KEYS].join(', ')}`]],
	['contractions', [recordOf(isText), 'an object of texts']],
	['rewrites', [recordOf(isText), 'an object of texts']],
	['synonyms', [listOf(listOf(isText)), 'a list of lists of words']],
	['letter', [recordOf(isText), 'an object of texts']],
	['questions', [recordOf(isText), 'an object of texts']],
	['grammar', [recordOf(isSetting), 'an object']],
	['values', [areValues, `an object with decimalMark, units, ${VALUE_KEYS.join(', ')}`]],
]);

/** A pack comes from JSON that a person typed, where a misspelt field would do nothing. */
export function checkPack(pack: LanguagePack): void {
	if (!recordOf(() => true)(pack) || !pack.code) throw badPack('needs a "code" such as "fr"');
	for (const [name, value] of Object.entries(pack)) {
		const [test, shape] = FIELDS.get(name) ?? [];
		if (!test)
			throw badPack(`has the unknown field "${name}". Use ${[...FIELDS.keys()].join(', ')}`);
		if (value !== undefined && !test(value))
			throw badPack(`has the wrong shape: "${name}" must be ${shape}`);
	}
}

export function badPack(fault: string): Problem {
	return new Problem('badLanguagePack', `A language pack ${fault}. Mend it in Language Packs.`);
}

function isSetting(value: unknown): boolean {
	return isText(value) || typeof value === 'boolean' || recordOf(isText)(value);
}

function areWords(value: unknown): boolean {
	return recordOf(isText)(value) && Object.keys(value as object).every((key) => WORD_KEYS.has(key));
}

function areValues(value: unknown): boolean {
	const values = Object(value);
	const hasMark = values.decimalMark === '.' || values.decimalMark === ',';
	return (
		hasMark &&
		recordOf(isText)(values.units) &&
		VALUE_KEYS.every((key) => isText(values[key]) && values[key].trim())
	);
}

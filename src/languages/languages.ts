import { Recent } from '../recent';
import type { Punctuation } from '../text/sentences';
import type { Token } from '../text/tokens';
import { checkPack } from './check-pack';
import { ENGLISH } from './english';
import { GERMAN } from './german';
import { Language } from './language';
import type { LanguagePack } from './pack';

/** The languages of one check. */
export interface Languages extends Punctuation {
	all: Language[];
	/** For text in none of them: every word is content, and only the owner's synonyms apply. */
	unknown: Language;
}

const compiled = new Recent<Languages>(8);

export function loadLanguages(added: LanguagePack[] = [], synonyms: string[][] = []): Languages {
	return compiled.get(JSON.stringify([added, synonyms]), () => compile(added, synonyms));
}

function compile(added: LanguagePack[], synonyms: string[][]): Languages {
	const packs = new Map<string, LanguagePack>();
	for (const pack of [ENGLISH, GERMAN, ...added]) {
		checkPack(pack);
		packs.set(pack.code, merge(packs.get(pack.code), pack));
	}
	const all = [...packs.values()].map(
		(pack) => new Language(merge(pack, { code: pack.code, synonyms })),
	);
	// A faulty pattern in an added pack is reported when it is loaded.
	if (added.length) for (const language of all) language.courtesies();
	return {
		all,
		unknown: new Language({ code: '', synonyms }),
		abbreviations: new Set(all.flatMap((language) => [...language.lists.abbreviations])),
		months: new Map(all.flatMap((language) => [...language.months])),
	};
}

function merge(base: LanguagePack | undefined, added: LanguagePack): LanguagePack {
	if (!base) return added;
	return {
		...base,
		courtesies: mergeRecords(base.courtesies, added.courtesies, (a, b) => a.concat(b)),
		words: mergeRecords(base.words, added.words, (a, b) => `${a} ${b}`),
		rewrites: mergeRecords(base.rewrites, added.rewrites, (a, b) => `${a}, ${b}`),
		contractions: { ...base.contractions, ...added.contractions },
		synonyms: joinGroups(base.synonyms ?? [], added.synonyms ?? []),
		letter: added.letter ?? base.letter,
		questions: mergeRecords(base.questions, added.questions, (a, b) => `${a}, ${b}`),
		values: added.values ?? base.values,
		grammar: { ...base.grammar, ...added.grammar },
	};
}

function mergeRecords<Value>(
	base: Record<string, Value> = {},
	added: Record<string, Value> = {},
	join: (one: Value, other: Value) => Value,
): Record<string, Value> {
	const merged = { ...base };
	for (const [key, value] of Object.entries(added)) {
		merged[key] = Object.hasOwn(base, key) ? join(base[key], value) : value;
	}
	return merged;
}

/** A new group that shares a word with an old one extends it. */
function joinGroups(base: string[][], added: string[][]): string[][] {
	let groups = base;
	for (const group of added) {
		const words = group.map((word) => word.trim().toLowerCase()).filter(Boolean);
		const touched = groups.filter((old) => old.some((word) => words.includes(word)));
		groups = [...groups.filter((old) => !touched.includes(old)), [...touched.flat(), ...words]];
	}
	return groups;
}

/** The language whose function words and verbs are most frequent, if any is frequent at all. */
export function detectLanguage(
	tokens: Token[],
	{ all }: Languages,
	least = 2,
): Language | undefined {
	const words = tokens.filter((token) => token.kind === 'word');
	const scores = all.map(
		({ roles, lists }) => words.filter(({ key }) => roles.has(key) || lists.verbs.has(key)).length,
	);
	const best = Math.max(...scores);
	const isClear = scores.filter((score) => score === best).length === 1;
	return isClear && best >= Math.max(least, words.length * 0.15)
		? all[scores.indexOf(best)]
		: undefined;
}

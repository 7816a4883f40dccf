import type { Stemmer } from 'snowball-stemmers';
import { compileGrammar, type CourtesyGrammar } from './courtesy-pattern';
import { tokenize, type Token } from '../text/tokens';
import { badPack } from './check-pack';
import { WORD_LISTS, WORD_ROLES } from './pack';
import type { LanguagePack, WordList, WordRole } from './pack';
import { PhraseTable } from './phrase-table';

type Form = 'participle' | 'progressive' | 'ability';

const MAX_REMEMBERED_STEMS = 50_000;

/** A language pack, made ready for look-ups. */
export class Language {
	readonly roles = new Map<string, WordRole>();
	readonly lists = {} as Record<WordList, Set<string>>;
	readonly rewrites = new PhraseTable((token) => token.key);
	readonly synonyms = new PhraseTable((token) => this.stem(token.key));
	readonly numbers: Map<string, number>;
	readonly ordinals: Map<string, number>;
	readonly months: Map<string, number>;
	readonly weekdays: Map<string, number>;
	readonly units = new Map<string, string>();
	readonly capitalisesNouns: boolean;

	private grammar?: CourtesyGrammar;
	private readonly contractions: Map<string, string>;
	private readonly patterns: Record<'affixes' | Form, RegExp | undefined>;
	private readonly stems = new Map<string, string>();
	private readonly stemmer: Stemmer | undefined;
	private readonly loaded: Set<string>;
	private readonly infinitives = new Map<string, string>();

	constructor(readonly pack: LanguagePack) {
		const { words = {}, grammar = {}, values } = pack;
		this.stemmer = loadStemmer(grammar.stemmer);
		this.patterns = {
			affixes: toPattern(grammar.affixes, 'g'),
			participle: toPattern(grammar.participle),
			progressive: toPattern(grammar.progressive),
			ability: toPattern(grammar.ability),
		};
		this.capitalisesNouns = !!grammar.capitalisesNouns;
		this.contractions = new Map(Object.entries(pack.contractions ?? {}));

		for (const role of WORD_ROLES)
			for (const word of split(words[role])) this.roles.set(word, role);
		for (const list of WORD_LISTS) this.lists[list] = new Set(split(words[list]));
		for (const [verb, forms] of Object.entries(grammar.irregular ?? {})) {
			for (const prefix of ['', ...this.lists.separable])
				for (const form of split(forms)) this.infinitives.set(prefix + form, prefix + verb);
		}
		this.loaded = new Set([...this.lists.loaded].map((word) => this.stem(word)));
		for (const [wording, phrases] of Object.entries(pack.rewrites ?? {})) {
			for (const phrase of phrases.split(',')) this.rewrites.add(phrase, wording);
		}
		for (const [first, ...others] of pack.synonyms ?? []) {
			for (const phrase of others) this.synonyms.add(phrase, first);
		}

		this.numbers = numbered(values?.numbers, (at) => (at < 20 ? at : (at - 18) * 10));
		const scales = [values?.hundred, values?.thousand, values?.million].join(' ');
		numbered(scales, (at) => [100, 1000, 1e6][at]).forEach((n, word) => this.numbers.set(word, n));
		this.ordinals = numbered(values?.ordinals, (at) => at + 1);
		this.months = numbered(values?.months, (at) => at + 1);
		this.weekdays = numbered(values?.weekdays, (at) => at + 1);
		for (const [unit, names] of Object.entries(values?.units ?? {})) {
			for (const name of split(names)) this.units.set(name, unit);
		}
	}

	/** Compiling takes longer than all the rest, and only the check of a model's draft needs it. */
	courtesies(): CourtesyGrammar {
		return (this.grammar ??= compileGrammar(this.pack.courtesies ?? {}));
	}

	stem(word: string): string {
		let stem = this.stems.get(word);
		if (stem === undefined) {
			stem =
				word.length > 60 ? word : (this.stemmer?.stem(this.infinitives.get(word) ?? word) ?? word);
			if (this.patterns.affixes) stem = stem.replace(this.patterns.affixes, '');
			if (this.stems.size >= MAX_REMEMBERED_STEMS) this.stems.clear();
			this.stems.set(word, stem);
		}
		return stem;
	}

	isParticiple(word: string): boolean {
		return this.lists.participles.has(word) || this.matches('participle', word);
	}

	isProgressive(word: string): boolean {
		return this.matches('progressive', word);
	}

	isAbility(word: string): boolean {
		return this.matches('ability', word);
	}

	isLoaded(word: string): boolean {
		if (this.loaded.has(this.stem(word))) return true;
		// A compound such as "Gratismonat" is as loaded as its parts.
		const isPart = (part: string): boolean => part.length > 4 && word.includes(part);
		return this.capitalisesNouns && [...this.lists.loaded].some(isPart);
	}

	/** Writes contractions out. The new tokens keep the place of the old one. */
	expand(tokens: Token[]): Token[] {
		if (!tokens.some(({ key }) => key.includes("'") || this.contractions.has(key))) return tokens;
		return tokens.flatMap((token) => {
			const words = token.kind === 'word' ? this.expansionOf(token.key) : undefined;
			if (!words) return token;
			return tokenize(words).map(({ key }, at) => {
				const text = at === 0 && token.key.startsWith(key) ? token.text.slice(0, key.length) : key;
				return { ...token, key, text, glued: at === 0 && token.glued };
			});
		});
	}

	private expansionOf(word: string): string | undefined {
		const whole = this.contractions.get(word);
		const apostrophe = word.lastIndexOf("'");
		if (whole !== undefined || apostrophe < 0) return whole;
		for (const at of [apostrophe - 1, apostrophe]) {
			const ending = this.contractions.get(`-${word.slice(at)}`);
			if (ending !== undefined) return `${word.slice(0, at)} ${ending}`;
		}
		return undefined;
	}

	private matches(pattern: Form, word: string): boolean {
		return word.length <= 60 && !!this.patterns[pattern]?.test(word);
	}
}

function split(words = ''): string[] {
	return words.toLowerCase().split(/\s+/).filter(Boolean);
}

function numbered(words: string | undefined, valueAt: (at: number) => number): Map<string, number> {
	const entries = split(words).flatMap((spellings, at) =>
		spellings.split('/').map((word): [string, number] => [word, valueAt(at)]),
	);
	return new Map(entries);
}

function toPattern(source: string | undefined, flags = ''): RegExp | undefined {
	try {
		return source ? new RegExp(source, `u${flags}`) : undefined;
	} catch {
		throw badPack(`has a faulty regular expression: ${source}`);
	}
}

function loadStemmer(name: string | undefined): Stemmer | undefined {
	if (!name) return undefined;
	const snowball = require('snowball-stemmers') as typeof import('snowball-stemmers');
	if (snowball.algorithms().includes(name)) return snowball.newStemmer(name);
	const known = snowball.algorithms().join(', ');
	throw badPack(`names the unknown stemmer "${name}". Choose one of: ${known}`);
}

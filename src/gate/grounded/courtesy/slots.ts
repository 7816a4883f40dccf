import type { Language } from '../../../languages/language';
import { isCapitalised, tokenize, type Token } from '../../../text/tokens';
import { isCurrency } from '../values/value';
import type { Slot } from '../../../languages/courtesy-matchers';

/** Where the open parts of a courtesy may come from. */
export interface Sources {
	/** Undefined when the gate was given no mail. */
	mail?: MailWords;
	/** The tokens of the cited facts and their headings. */
	topics: Token[];
	/** The words of each allowed signature. */
	businesses: string[][];
}

export interface MailWords {
	senderName: Set<string>;
	/** The words of the subject and the text. */
	written: Set<string>;
	capitalised: Set<string>;
	subject: Token[];
	text: Token[];
}

/** A courtesy echoes the start of a mail; reading all of a long one would only cost time. */
const MAX_MAIL_LENGTH = 10_000;
const MAX_PHRASE_WORDS = 4;
const NAME_PARTICLES = new Set(['van', 'von', 'de', 'der', 'den', 'da', 'di', 'del', 'al', 'bin']);

export function readMailWords(
	name: string,
	address: string,
	subjectLine: string,
	body: string,
): MailWords {
	const [subject, text] = [subjectLine, body].map((part) =>
		tokenize(part.slice(0, MAX_MAIL_LENGTH)),
	);
	const tokens = [...subject, ...text];
	const mailbox = address.split('@')[0].replace(/\P{L}/gu, ' ');
	const keyOf = (token: Token): string => token.key.replace(/'s$/, '');
	return {
		senderName: new Set(
			tokenize(`${name.slice(0, 200)} ${mailbox}`.replaceAll('.', ' ')).map(keyOf),
		),
		written: new Set(tokens.map(keyOf)),
		capitalised: new Set(tokens.filter(isCapitalised).map(keyOf)),
		subject,
		text,
	};
}

/** Fills the slots of one language's patterns. */
export class SlotFiller {
	private topicStems?: Set<string>;

	constructor(
		private readonly sources: Sources,
		private readonly language: Language,
		private readonly languages: Language[],
	) {}

	/** The numbers of words that the slot can take from the start of `words`. */
	lengths(slot: Slot, words: Token[]): number[] {
		if (slot === 'business')
			return this.sources.businesses.flatMap((name) => prefixes(name, words));
		const lengths: number[] = [];
		for (let length = 1; length <= Math.min(words.length, MAX_PHRASE_WORDS); length++) {
			// Before a unit, a number is an amount.
			if (slot === 'code' && this.language.units.has(words[length]?.key)) continue;
			if (this[slot](words.slice(0, length))) lengths.push(length);
		}
		return lengths;
	}

	/** A display name is the sender's to choose, so only what looks like a person's name passes. */
	private name(words: Token[]): boolean {
		const { mail } = this.sources;
		const parts = words.filter(
			(word, at) => at === words.length - 1 || !NAME_PARTICLES.has(word.key),
		);
		const isKnown = ({ key }: Token): boolean =>
			!mail || mail.senderName.has(key) || (parts.length === 1 && mail.capitalised.has(key));
		if (
			!parts.every((word) => word.kind === 'word' && /^\P{Ll}/u.test(word.text) && isKnown(word))
		) {
			return false;
		}
		if (parts.length === 1) {
			// Mr Price is a person. "Refund" is none.
			const [{ key }] = parts;
			const isCommon = this.languages.some(({ lists }) => lists.names.has(key));
			return !this.isClaim(parts[0]) || (isCommon && (!mail || mail.senderName.has(key)));
		}
		const limit = parts.some((word) => word.glued) ? 3 : 2;
		return (
			parts.length <= limit && parts.every((word) => this.isPlain(word) && !this.isTopic(word))
		);
	}

	/** An order number or the like that the customer gave. An amount or a date is none. */
	private code(words: Token[]): boolean {
		const written = this.sources.mail?.written;
		const isOneCode = words.slice(1).every((word) => word.glued);
		const text = words.map((word) => word.text).join('');
		const looksLikeCode = /^[\p{Lu}\d]+$/u.test(text) && /\d{3}|\p{Lu}.*\d/u.test(text);
		const isSafe = (word: Token): boolean => !!written?.has(word.key) && !this.isClaim(word);
		const letters = text.replace(/\d/g, '').toLowerCase();
		const isAmount = this.languages.some(
			(language) => language.isLoaded(letters) || isCurrency(language.units.get(letters)),
		);
		return isOneCode && looksLikeCode && !isAmount && words.every(isSafe);
	}

	/** Words from the cited facts that could claim nothing. */
	private topic(words: Token[]): boolean {
		return this.isFromFacts(words) && !words.some((word) => this.isClaim(word));
	}

	/** What a question is about. It may be "the free trial", if a cited fact calls it that. */
	private subject(words: Token[]): boolean {
		const phrase = this.isJoint(words[0]) ? words.slice(1) : words;
		return this.topic(words) || (this.isFromFacts(words) && standsIn(this.sources.topics, phrase));
	}

	/** A few of the customer's own words, as long as none of them could claim anything. */
	private echo(words: Token[]): boolean {
		const { mail } = this.sources;
		if (!mail || words.length > 3) return false;
		const isSafe = (word: Token): boolean => this.isPlain(word) && !this.isVerb(word);
		return words.every(isSafe) && (standsIn(mail.text, words) || standsIn(mail.subject, words));
	}

	private organisation(words: Token[]): boolean {
		const { mail } = this.sources;
		const isSafe = (word: Token): boolean => isCapitalised(word) && this.isPlain(word);
		const isKnown = ({ key }: Token): boolean =>
			!!mail?.written.has(key) || !!mail?.senderName.has(key);
		return words.every((word) => isSafe(word) && isKnown(word));
	}

	/** "Happy gardening", "Viel Spaß beim Wandern". */
	private activity([word, next]: Token[]): boolean {
		const ending = this.language.capitalisesNouns ? /^\p{Lu}.+(en|ern|eln)$/u : /ing$/;
		return !next && ending.test(word.text) && this.isPlain(word);
	}

	/** One word for something of the customer's, as in "good luck with the harvest". */
	private noun([word, next]: Token[]): boolean {
		return !next && this.isPlain(word) && !this.isVerb(word);
	}

	/** One word for what the customer would like to do. A wish of theirs claims nothing of ours. */
	private verb([word, next]: Token[]): boolean {
		return !next && !isCapitalised(word) && this.isPlain(word);
	}

	private isFromFacts(words: Token[]): boolean {
		const content = words.filter((word) => !this.isJoint(word));
		const startsWell =
			content[0] === words[0] || this.language.roles.get(words[0].key) === 'article';
		const isKnown = (word: Token): boolean => this.isTopic(word) && this.isNaming(word);
		return startsWell && content.at(-1) === words.at(-1) && content.every(isKnown);
	}

	private isPlain(word: Token): boolean {
		return this.isNaming(word) && !this.isClaim(word);
	}

	/** A content word that is no value. */
	private isNaming({ kind, key }: Token): boolean {
		const { roles, numbers, weekdays } = this.language;
		return kind === 'word' && !roles.has(key) && !numbers.has(key) && !weekdays.has(key);
	}

	private isClaim(word: Token): boolean {
		const letters = word.key.replace(/\d/g, '');
		return this.languages.some((language) => language.isLoaded(letters));
	}

	private isVerb({ key, text }: Token): boolean {
		const { language } = this;
		if (isCapitalised({ text })) return false;
		return language.capitalisesNouns || language.isParticiple(key) || language.lists.verbs.has(key);
	}

	private isJoint({ key }: Token): boolean {
		const role = this.language.roles.get(key);
		return role === 'article' || role === 'and' || role === 'preposition';
	}

	private isTopic({ key }: Token): boolean {
		this.topicStems ??= new Set(this.sources.topics.map((token) => this.language.stem(token.key)));
		return this.topicStems.has(this.language.stem(key));
	}
}

/** A business may go by the start of its name, but not by an article alone. */
function prefixes(name: string[], words: Token[]): number[] {
	const lengths: number[] = [];
	for (let at = 0; at < name.length && words[at]?.key === name[at]; at++) {
		if (at === name.length - 1 || name[at].length > 3) lengths.push(at + 1);
	}
	return lengths;
}

function standsIn(source: Token[], words: Token[]): boolean {
	const written = source.filter((token) => token.key !== '-' && token.key !== '&');
	return written.some((_, from) =>
		words.every(({ key }, at) => written[from + at]?.key.replace(/'s$/, '') === key),
	);
}

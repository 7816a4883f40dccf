/** The part that a word plays in a statement. Any word in none of these classes is content. */
export const WORD_ROLES = [
	// Words that may come and go.
	'article',
	'filler',
	'we',
	'you',
	'our',
	'your',
	'it',
	'be',
	'have',
	'light',
	'preposition',
	'from',
	'to',
	'and',
	'but',
	// Words that must agree.
	'not',
	'or',
	'if',
	'only',
	'bound',
	'can',
	'possible',
	'may',
	'must',
	'should',
	'please',
	'will',
	'past',
] as const;

export type WordRole = (typeof WORD_ROLES)[number];

/** Lists that a word can be on whatever its role. */
export const WORD_LISTS = [
	/** Verbs after which "and" starts a new part of a fact. */
	'verbs',
	/** Verbs that head a part which only describes, so that a reply may leave it out. */
	'describing',
	/** "costs", "price": they go without saying beside an amount. */
	'price',
	/** "takes", "lasts": the same beside a duration. */
	'lasting',
	/** "send", "call": the same beside a link, an address or a phone number. */
	'contact',
	/** "open", "runs": the same beside a range of days or times. */
	'timing',
	/** "address": the same beside a house number. */
	'place',
	/** "includes": the same before a list. */
	'including',
	/** "get", "give": an amount after them is received, not paid. */
	'gain',
	/** Light verbs whose subject receives: "you get" is "we give". */
	'receiving',
	/** "plan", "service": they go without saying after a name. */
	'kinds',
	/** Pronouns that are never the subject. */
	'objects',
	/** "customers": a reply may say "you" instead. */
	'people',
	/** "shop", "office": a reply may say "we" instead. */
	'premises',
	/** Content words that make a part of a fact a limit. */
	'limiting',
	/** Those of them that lift a limit when they are denied. */
	'needing',
	/** Prepositions that may name whom a whole fact is for. */
	'audience',
	/** "with", which must not take their place. */
	'company',
	/** "in", which must not take the place of "for" before a duration. */
	'inside',
	/** Prepositions that say where from, and where to. */
	'source',
	'goal',
	/** Words that mean something else after a hyphen, as in "smoke-free". */
	'suffixes',
	/** Light verbs whose subject gives. */
	'giving',
	/** Verbs that make a future out of an infinitive at the end of the clause. */
	'future',
	/** Words that would make a claim of a name or an echo. */
	'loaded',
	/** Words of a question that ask nothing by themselves. */
	'asking',
	/** Words of a question that matter only if it has no others: the "pay" of "pay by PayPal". */
	'supporting',
	/** Words that ask how the sender's own case stands, which no fact file knows. */
	'pending',
	'greeting',
	/** Participles that the pack's pattern does not find. */
	'participles',
	/** Prepositions that may end a clause and mean nothing there. */
	'particles',
	/** Prefixes that part from their verb and end its clause. */
	'separable',
	/** Words that only point at a link, an address or a phone number after them. */
	'via',
	/** "by", before a date or a time. */
	'deadline',
	/** "start at", before an amount, is "from". */
	'starting',
	/** "of": "from a value of £50" is "from £50". */
	'of',
	/** "until": it must agree before any word, not just before a value. */
	'temporal',
	/** Words for "but" that may stand in the middle of their clause. */
	'contrasting',
	/** The words that open and join a range, beside those with the role `to`. */
	'between',
	'through',
	/** The word for a rate. */
	'per',
	/** "every": a rate before a period, and otherwise the first of the words for "all". */
	'every',
	'all',
	/** The articles that count as one, as in "a year". */
	'one',
	/** "no" before a noun, and the "any" that may stand in for it. */
	'none',
	'any',
	/** Words with a second sense, which stand for a synonym only as a verb that is not denied. */
	'ambiguous',
	/** "takes" and "lasts": verbs that a value implies, but that may not replace each other. */
	'rivals',
	/** The endings of a noun's forms. "ies/y" says that "ies" stands for "y". */
	'endings',
	/** "password": the words of its fact keep their case. */
	'secret',
	/** "PM", "WiFi": their capitals mean nothing. */
	'caseless',
	/** Prepositions that say where, and not where to or where from. */
	'location',
	/** "members": a heading with such a word says whom its facts are for. */
	'groups',
	/** "booked", "please": a mail with such a word asks for more than information. */
	'confirming',
	/** "when", "how": they open a question that no yes can answer. */
	'open',
	/** Loaded words that are also people's names. */
	'names',
	/** "guarantee": a denial before it may not move behind it. */
	'assuring',
	/** "also", "just": small words that a reply may leave out, and may not add. */
	'emphasis',
	/** "these": the same before a noun. */
	'pointing',
	/** Prepositions that may replace each other before a word, joined by slashes. */
	'alike',
	/** "as", which gives someone a role. */
	'capacity',
	/** "whole", "all": a phrase with such a word limits nothing. */
	'whole',
	/** The plain "if", which leaves open whether its case has come about. */
	'supposing',
	'abbreviations',
] as const;

export type WordList = (typeof WORD_LISTS)[number];

/** All that the gate knows of a language. A pack with a built-in code adds to that language. */
export interface LanguagePack {
	code: string;
	/**
	 * Patterns by rule name. The gate starts from `greeting`, `courtesy`, `closing`, `signOff`,
	 * `leadIn`, `softener`, `yes` and `no`; other rules are their parts. A courtesy that is also an
	 * `anticipation` and no `harmless` one would read as a yes, and passes only after open questions.
	 */
	courtesies?: Record<string, string[]>;
	/** Words, separated by spaces. */
	words?: Partial<Record<WordRole | WordList, string>>;
	/** A word, or an ending such as "-n't", and what it stands for. */
	contractions?: Record<string, string>;
	/** A wording, and the comma-separated phrases that are read as it, letter for letter. */
	rewrites?: Record<string, string>;
	/** Groups of words or phrases that mean the same, in any inflection. */
	synonyms?: string[][];
	/** The frame of a draft that is made without a model. Both must be courtesies. */
	letter?: { opening: string; closing: string };
	/** Value types or words that answer a question, and the comma-separated phrases that ask it. */
	questions?: Record<string, string>;
	values?: ValueWords;
	grammar?: Grammar;
}

export interface ValueWords {
	decimalMark: '.' | ',';
	/** The words for 0 to 19, then for 20 to 90 in tens. Slashes separate spellings. */
	numbers: string;
	hundred: string;
	thousand: string;
	million: string;
	/** The words for 1st, 2nd and so on. */
	ordinals: string;
	months: string;
	/** From Monday. */
	weekdays: string;
	/** The words for each unit, separated by spaces. */
	units: Record<string, string>;
}

export interface Grammar {
	/** The name of a Snowball algorithm. */
	stemmer?: string;
	/** A regular expression for affixes that the stemmer leaves on. */
	affixes?: string;
	/** Verbs and their irregular forms, separated by spaces. They hold behind a separable prefix too. */
	irregular?: Record<string, string>;
	/** A regular expression for past participles. */
	participle?: string;
	/** A regular expression for the form after "is" that says that it is happening. */
	progressive?: string;
	/** A regular expression for words such as "refundable" that hold a "can". */
	ability?: string;
	/** Capitals say nothing about names, as in German. */
	capitalisesNouns?: boolean;
	/** Numbers are single words with the ones first, joined by this, as in "einundzwanzig". */
	numberJoint?: string;
}

/** A courtesy rule that takes any one of these words. */
export function anyWord(words: string): string[] {
	return words.trim().split(/\s+/);
}

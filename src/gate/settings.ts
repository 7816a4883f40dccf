import { Problem } from '../problem';
import type { GateMail, MailOptions } from './check-mail';
import { MODES, type Draft, type Mode } from './draft';
import { loadFacts } from '../facts/fact-sheet';
import { businessName, type FactSheet } from '../facts/fact';
import { loadLanguages, type Languages } from '../languages/languages';
import type { LanguagePack } from '../languages/pack';

export interface GateInput extends MailOptions {
	/** The fact file's text, or a loaded sheet. */
	facts: string | FactSheet;
	/** Anything else is read as `readDraft` reads it, or held. */
	draft: Draft;
	mail?: GateMail;
	/** Default `grounded`. */
	mode?: Mode;
	/** Allowed sign-offs. Default: the name in the fact file's title. */
	signatures?: string[];
	/** The only quotable sections of a fact file that is given as text. */
	sections?: string[];
	/** If given, the draft's category must be one of these. */
	categories?: string[];
	/** If above 0, the draft's confidence must reach it. */
	minConfidence?: number;
	/** Groups of words or phrases that mean the same. */
	synonyms?: string[][];
	/** Whole sentences that pass as courtesies. */
	courtesies?: string[];
	languages?: LanguagePack[];
}

/** What stays the same between the check of a draft and the check of its repair. */
export interface Settings {
	sheet: FactSheet;
	mode: Mode;
	mail?: GateMail;
	/** One entry for each line of each signature. */
	signatures: string[];
	courtesies: string[];
	languages: Languages;
}

const LISTS = ['signatures', 'sections', 'categories', 'courtesies', 'replyToSenders'] as const;

/** What the editor calls the options that it names otherwise. */
const LABELS: Record<string, string> = {
	signatures: 'Allowed Sign-Offs',
	categories: 'Allowed Categories',
	courtesies: 'Extra Courtesies',
	replyToSenders: 'Answer at Reply-To For',
	minConfidence: 'Min Confidence',
	languages: 'Language Packs',
};

export function readSettings(input: Omit<GateInput, 'draft'>): Settings {
	refuseBadOptions(input);
	const isLoaded = typeof input.facts === 'object' && input.facts && 'facts' in input.facts;
	if (isLoaded && input.sections?.length) {
		throw new Problem('badOption', 'Give "sections" to loadFacts: this sheet is already loaded.');
	}
	const sheet = isLoaded
		? (input.facts as FactSheet)
		: loadFacts(input.facts as string, { sections: input.sections });
	const configured = (input.signatures ?? []).filter((signature) => signature.trim());
	const signatures = configured.length ? configured : [businessName(sheet) ?? ''];
	return {
		sheet,
		mode: input.mode ?? 'grounded',
		mail: input.mail ?? undefined,
		signatures: signatures.flatMap(linesOf),
		courtesies: (input.courtesies ?? []).flatMap(linesOf),
		languages: loadLanguages(input.languages, input.synonyms),
	};
}

function linesOf(text: string): string[] {
	return text.split('\n').filter((line) => line.trim());
}

function refuseBadOptions(input: Omit<GateInput, 'draft'>): void {
	const { mode = 'grounded', minConfidence = 0, synonyms = [], languages = [] } = input;
	if (!MODES.includes(mode)) throw badOption('mode', `one of ${MODES.join(', ')}`);
	if (typeof minConfidence !== 'number' || !(minConfidence >= 0 && minConfidence <= 1)) {
		throw badOption('minConfidence', 'a number from 0 to 1');
	}
	const badList = LISTS.find((name) => !isTextList(input[name] ?? []));
	if (badList) throw badOption(badList, 'a list of texts');
	if (!Array.isArray(synonyms) || !synonyms.every(isTextList)) {
		throw badOption('synonyms', 'a list of lists of words');
	}
	if (!Array.isArray(languages)) throw badOption('languages', 'a list of language packs');
}

function isTextList(value: unknown): boolean {
	return Array.isArray(value) && value.every((entry) => typeof entry === 'string');
}

function badOption(name: string, expected: string): Problem {
	const label = name in LABELS ? ` (${LABELS[name]})` : '';
	return new Problem('badOption', `The option "${name}"${label} must be ${expected}.`);
}

import type { Language } from '../../../languages/language';
import { isStop, splitSentences } from '../../../text/sentences';
import { isHyphen, type Token } from '../../../text/tokens';
import {
	MAX_COURTESY_WORDS,
	type Input,
	type Places,
	type Slot,
} from '../../../languages/courtesy-matchers';
import { SlotFiller, type Sources } from './slots';

export type CourtesyKind =
	| 'greeting'
	| 'courtesy'
	| 'closing'
	| 'signOff'
	| 'leadIn'
	| 'softener'
	| 'yes'
	| 'no'
	| 'confirmation';

export const PLAIN_COURTESIES: CourtesyKind[] = ['greeting', 'courtesy', 'closing', 'signOff'];

/** A word of a sentence, with the index of its token. */
interface Word extends Token {
	at: number;
	afterPause: boolean;
}

const PAUSES = new Set([',', ';', ':', '-']);
const MAX_TOPIC_TOKENS = 4;
const NO_ABBREVIATIONS = { abbreviations: new Set<string>(), months: new Map<string, number>() };
const SILENT = new Set(['#', '&', '🙂', '😊', '☺', '\ufe0f']);

export function isPause(tokens: Token[], at: number): boolean {
	return (PAUSES.has(tokens[at]?.key) && !isHyphen(tokens, at)) || isStop(tokens[at]);
}

/** The words that a pattern sees: no punctuation, but any other sign. */
export function spokenWords(tokens: Token[]): Token[] {
	return tokens.filter((token) => !isUnspoken(token));
}

function isUnspoken(token: Token): boolean {
	return PAUSES.has(token.key) || SILENT.has(token.key) || isStop(token);
}

/** After anything else, such as "Please book us in" or "Can I come?", "see you soon" says yes. */
function asksOnlyOpenQuestions(text: Token[], languages: Language[]): boolean {
	const isOn = (list: 'open' | 'confirming', { key }: Token): boolean =>
		languages.some(({ lists }) => lists[list].has(key.split("'")[0]));
	const isTopic = ({ key }: Token): boolean =>
		languages.every(({ roles }) => /^(and|article|preposition)$/.test(roles.get(key) ?? 'and'));
	// One word may come first, as in "Ab wann ...?". "Prices?" is open too.
	const isOpen = (words: Token[]): boolean =>
		words.some((word, at) => isOn('open', word) && (at < 2 || PAUSES.has(words[at - 1].key))) ||
		(words.length <= MAX_TOPIC_TOKENS && words.every(isTopic));
	const questions = splitSentences(text, NO_ABBREVIATIONS).filter(
		(words) => words.at(-1)?.key === '?',
	);
	const isRequest = text.some((token) => isOn('confirming', token));
	return !isRequest && questions.length > 0 && questions.every(isOpen);
}

/** Finds the courtesies in the sentences of one reply. */
export class Courtesies {
	private readonly fillers: Map<Language, SlotFiller>;
	private readonly windows = new Map<Token, Window[]>();

	private readonly awaitsYes: boolean;

	constructor(languages: Language[], sources: Sources) {
		const text = sources.mail?.text ?? [];
		this.awaitsYes = text.length > 0 && !asksOnlyOpenQuestions(text, languages);
		this.fillers = new Map(
			languages.map((language) => [language, new SlotFiller(sources, language, languages)]),
		);
	}

	/** The index after the longest run of courtesies from `from` on; `from` if there is none. */
	skip(tokens: Token[], from: number, kinds: CourtesyKind[]): number {
		const starts = new Set([from]);
		let furthest = from;
		for (let start = from; start <= furthest + 1 && start < tokens.length; start++) {
			if (!starts.has(start)) continue;
			for (const { next, isJoined } of this.ends(tokens, start, kinds)) {
				furthest = Math.max(furthest, next);
				starts.add(next);
				if (isJoined) starts.add(next + 1);
			}
		}
		return furthest;
	}

	/** A courtesy ends at a pause or before an "and"; softeners run straight into their statement. */
	private ends(tokens: Token[], from: number, kinds: CourtesyKind[]): Ending[] {
		const endings: Ending[] = [];
		for (const { language, words, input } of this.windowsAt(tokens, from)) {
			const placesOf = (rule: string): Places =>
				language.courtesies().get(rule)?.match(1, input) ?? 0;
			const refused = this.awaitsYes ? placesOf('anticipation') & ~placesOf('harmless') : 0;
			for (const kind of kinds) {
				// A plain yes is checked against the question.
				const places = placesOf(kind) & (kind === 'yes' || kind === 'greeting' ? ~0 : ~refused);
				for (let count = 1; places >> count; count++) {
					if (!((places >> count) & 1) || words[count]?.at === words[count - 1].at) continue;
					const after = words[count - 1].at + 1;
					let next = after;
					while (next < tokens.length && isUnspoken(tokens[next])) next++;
					const role = language.roles.get(tokens[next]?.key);
					const isJoined = role === 'and' || role === 'but';
					const paused = next === tokens.length || isPause(tokens, after);
					if (paused || isJoined || kind === 'softener') endings.push({ next, isJoined });
				}
			}
		}
		return endings;
	}

	/** Each kind of courtesy is tried at the same few places. */
	private windowsAt(tokens: Token[], from: number): Window[] {
		const windows =
			this.windows.get(tokens[from]) ??
			[...this.fillers].map(([language, filler]) => {
				const words = wordsFrom(tokens, from, language);
				return { language, words, input: inputOf(words, filler) };
			});
		this.windows.set(tokens[from], windows);
		return windows;
	}
}

/** The words from one place in a sentence on, as one language reads them. */
interface Window {
	language: Language;
	words: Word[];
	input: Input;
}

interface Ending {
	next: number;
	isJoined: boolean;
}

function wordsFrom(tokens: Token[], from: number, language: Language): Word[] {
	const words: Word[] = [];
	for (let at = from; at < tokens.length && words.length < MAX_COURTESY_WORDS; at++) {
		if (isUnspoken(tokens[at])) continue;
		language.expand([tokens[at]]).forEach((word, part) => {
			const afterPause = part === 0 && isPause(tokens, at - 1) && tokens[at - 1].key !== '.';
			const { kind, text, key, glued, start, end } = word;
			words.push({ kind, text, key, glued, start, end, at, afterPause });
		});
	}
	return words.slice(0, MAX_COURTESY_WORDS);
}

function inputOf(words: Word[], filler: SlotFiller): Input {
	const pauses = words.reduce((places, word, at) => places | (word.afterPause ? 1 << at : 0), 0);
	const known = new Map<string, Places>();

	function fill(slot: Slot, at: number): Places {
		let ends = known.get(slot + at);
		if (ends === undefined) {
			// Only a name may stand behind a pause, and only a business's name may run across one.
			const stop = words.findIndex(
				(word, place) => word.afterPause && place >= at + +(slot === 'name'),
			);
			const open = stop < 0 || slot === 'business' ? words.slice(at) : words.slice(at, stop);
			const lengths = filler.lengths(slot, open);
			ends = lengths.reduce((places, length) => places | (1 << (at + length)), 0);
			known.set(slot + at, ends);
		}
		return ends;
	}

	return { words: words.map((word) => word.key), pauses, fill };
}

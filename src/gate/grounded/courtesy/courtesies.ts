import type { Language } from '../../../languages/language';
import { isStop } from '../../../text/sentences';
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

/** After "Is our party booked?", a "see you soon" would say yes. */
function asksForConfirmation(text: Token[], languages: Language[]): boolean {
	let isNamed = false;
	for (const token of text) {
		if (isNamed && token.key === '?') return true;
		if (isStop(token)) isNamed = false;
		else isNamed ||= languages.some(({ lists }) => lists.confirming.has(token.key));
	}
	return false;
}

/** Finds the courtesies in the sentences of one reply. */
export class Courtesies {
	private readonly fillers: Map<Language, SlotFiller>;
	private readonly windows = new Map<Token, Window[]>();

	private readonly awaitsConfirmation: boolean;

	constructor(languages: Language[], sources: Sources) {
		this.awaitsConfirmation = asksForConfirmation(sources.mail?.text ?? [], languages);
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
			const anticipation = this.awaitsConfirmation && language.courtesies.get('anticipation');
			const refused = anticipation ? anticipation.match(1, input) : 0;
			for (const kind of kinds) {
				const places = (language.courtesies.get(kind)?.match(1, input) ?? 0) & ~refused;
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

/** The parts of a pattern that are filled from the mail, the cited facts or the signatures. */
export const SLOTS = [
	'name',
	'business',
	'code',
	'topic',
	'subject',
	'echo',
	'organisation',
	'activity',
	'noun',
	'verb',
] as const;

export type Slot = (typeof SLOTS)[number];

/** A set of places between words, one bit for each. */
export type Places = number;

/** So that the places of a courtesy fit the bits of one small integer. */
export const MAX_COURTESY_WORDS = 29;

export interface Input {
	words: string[];
	/** The places where punctuation stands. */
	pauses: Places;
	/** The places where the slot can end if it starts at this word. */
	fill(slot: Slot, at: number): Places;
}

/** Follows all readings at once, so the time does not depend on how ambiguous a pattern is. */
export interface Matcher {
	match(from: Places, input: Input): Places;
	/** The words that it can start with. Undefined if it can start with any. */
	first: Set<string> | undefined;
	mayBeEmpty: boolean;
}

function lowestPlace(places: Places): number {
	return 31 - Math.clz32(places & -places);
}

export function word(key: string): Matcher {
	function match(from: Places, { words }: Input): Places {
		let places = 0;
		for (let rest = from; rest; rest &= rest - 1) {
			const at = lowestPlace(rest);
			if (words[at] === key) places |= 2 << at;
		}
		return places;
	}
	return { match, first: new Set([key]), mayBeEmpty: false };
}

export function slot(name: Slot): Matcher {
	function match(from: Places, input: Input): Places {
		let places = 0;
		for (let rest = from; rest; rest &= rest - 1) places |= input.fill(name, lowestPlace(rest));
		return places;
	}
	return { match, first: undefined, mayBeEmpty: false };
}

export function optional(inner: Matcher): Matcher {
	const match = (from: Places, input: Input): Places => from | inner.match(from, input);
	return { match, first: inner.first, mayBeEmpty: true };
}

/** A repetition stops at a pause, so that no new clause can grow out of a courtesy's words. */
export function repeated(inner: Matcher): Matcher {
	function match(from: Places, input: Input): Places {
		let reached = 0;
		for (let open = from; open;) {
			const fresh = inner.match(open, input) & ~reached;
			reached |= fresh;
			open = fresh & ~input.pauses;
		}
		return reached;
	}
	return { match, first: inner.first, mayBeEmpty: inner.mayBeEmpty };
}

export function sequence(steps: Matcher[]): Matcher {
	if (steps.length === 1) return steps[0];
	function match(from: Places, input: Input): Places {
		let places = from;
		for (let at = 0; places && at < steps.length; at++) places = steps[at].match(places, input);
		return places;
	}
	const needed = steps.findIndex((step) => !step.mayBeEmpty);
	const openers = needed < 0 ? steps : steps.slice(0, needed + 1);
	return { match, first: firstOf(openers), mayBeEmpty: needed < 0 };
}

/** Tries only the choices that can start with the word at hand. */
export function anyOf(choices: Matcher[]): Matcher {
	if (choices.length === 1) return choices[0];
	const always = choices.filter((choice) => !choice.first || choice.mayBeEmpty);
	const byFirstWord = new Map<string, Matcher[]>();
	for (const choice of choices) {
		if (always.includes(choice)) continue;
		for (const key of choice.first!)
			byFirstWord.set(key, [...(byFirstWord.get(key) ?? []), choice]);
	}

	function match(from: Places, input: Input): Places {
		let places = 0;
		for (const choice of always) places |= choice.match(from, input);
		for (let rest = from; rest; rest &= rest - 1) {
			const at = lowestPlace(rest);
			const likely = byFirstWord.get(input.words[at]);
			if (likely) for (const choice of likely) places |= choice.match(1 << at, input);
		}
		return places;
	}
	return {
		match,
		first: firstOf(choices),
		mayBeEmpty: choices.some((choice) => choice.mayBeEmpty),
	};
}

function firstOf(matchers: Matcher[]): Set<string> | undefined {
	if (matchers.some((matcher) => !matcher.first)) return undefined;
	return new Set(matchers.flatMap((matcher) => [...matcher.first!]));
}

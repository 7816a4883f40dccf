import type { Wording } from './wording';

/**
 * proposed  waits for a person
 * rejected  failed a check, and waits for a person to edit or refuse it
 * active    approved
 * stale     was approved, and its source has changed since
 * closed    refused or retired. It is kept so that it is not proposed again
 */
export type FactState = 'proposed' | 'rejected' | 'active' | 'stale' | 'closed';

/** A fact or a proposal, as the store keeps it. */
export interface KeptFact extends Wording {
	id: string;
	/** Set by the store. */
	revision?: number;
	state: FactState;
	/** The id of its source, and its place there. */
	source: string;
	position: number;
	/** What a person reads beside it: its source lines, or a note on where it came from. */
	lines: string[];
	/** What its source must go on having. See `marksOf`. */
	marks?: string[];
	/** Its source no longer has them. */
	outdated?: boolean;
	/** Which check it failed. */
	problem?: string;
	/** The id of the fact whose place it takes once it is approved. */
	replaces?: string;
	/** Of a rewording: the text that the replaced fact had. */
	rewords?: string;
	/** Of a translation: its original, and the text that it had. */
	translates?: { id: string; text: string };
	approvedBy?: string;
	approvedAt?: number;
}

export type KeptFacts = ReadonlyMap<string, KeptFact>;

export const isProposal = ({ state }: KeptFact): boolean =>
	state === 'proposed' || state === 'rejected';

/** Translations and rewordings follow their original, so no change has to be passed on to them. */
export function stateOf(fact: KeptFact, all: KeptFacts): FactState {
	const { state, translates, rewords, replaces = '' } = fact;
	if (rewords !== undefined) {
		const old = all.get(replaces);
		return old?.state === 'active' && old.text === rewords ? state : 'closed';
	}
	if (!translates) return state;
	const original = all.get(translates.id);
	if (!original || original.state === 'closed') return 'closed';
	const isCurrent = original.state === 'active' && original.text === translates.text;
	return state === 'active' && !isCurrent ? 'stale' : state;
}

const compare = (one: string, other: string): number => (one < other ? -1 : +(one > other));

/** The same in every process. */
export function inOrder(facts: KeptFact[]): KeptFact[] {
	return facts.toSorted(
		(one, other) =>
			compare(one.source, other.source) ||
			one.position - other.position ||
			compare(one.id, other.id),
	);
}

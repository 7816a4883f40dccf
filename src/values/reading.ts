import type { Token } from '../text/tokens';
import type { Lexicon } from './lexicon';

export type ValueKind =
	| 'link'
	| 'email'
	| 'phone'
	| 'code'
	| 'date'
	| 'weekday'
	| 'time'
	| 'money'
	| 'percent'
	| 'duration'
	| 'measure'
	| 'number';

/** A value at a place in a line's tokens. */
export interface ValueMatch {
	kind: ValueKind;
	/** What it may mean, the likeliest first: "2 h" is a duration or a time of day. */
	keys: string[];
	/** What it also supports: "3 May 2027" supports "May". */
	implies?: string[];
	/** Of an amount: the unit of time that it is charged for. */
	period?: string;
	/** It may be no value at all, so it supports others and needs no support itself. */
	isLoose?: boolean;
	/** The index of the token after it. */
	next: number;
}

export type Reader = (tokens: Token[], at: number, lexicon: Lexicon) => ValueMatch | undefined;

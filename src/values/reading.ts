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
	/** It has no unit, or one that is not known. */
	| 'number';

/** A value at a place in a line's tokens. */
export interface ValueMatch {
	kind: ValueKind;
	/** What it may mean, the likeliest first: "2 h" is a duration or a time of day. */
	keys: string[];
	/** What it also supports: "3 May 2027" supports "May". */
	implies?: string[];
	/** What it comes to without its unit, which is all that a bare number can be compared with. */
	amounts?: number[];
	/** The same in other units: 90 minutes are 1.5 hours. */
	conversions?: number[];
	/** Of money: the currencies that its sign may stand for. */
	currencies?: string[];
	/** The period that a price is charged for, or the year of a date. A source may leave it out. */
	qualifier?: string;
	/** It may be no value at all, so it supports others and needs no support itself. */
	isLoose?: boolean;
	/** The index of the token after it. */
	next: number;
}

/** A value in a text. */
export interface FoundValue extends Omit<ValueMatch, 'next'> {
	/** As written. */
	text: string;
	start: number;
}

export type Reader = (tokens: Token[], at: number, lexicon: Lexicon) => ValueMatch | undefined;

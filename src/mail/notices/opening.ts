/** Machines say what they are at the start of a message. */
import { anyOf } from '../phrases';
import { COURTESIES } from './words';

export const OPENING_CHARS = 4000;

/** A short sentence such as "Hello," or "Thank you for your email." */
const COURTESY = String.raw`${anyOf(COURTESIES)}(?: [\p{L} '’-]{1,40})?[,.!]\s{1,6}`;
/** "This is an automatic reply, isn't it?" comes from a person. */
const NO_QUESTION = String.raw`(?![^.!\n]{0,200}\?)`;

/** Matches a text whose first statement begins with one of the phrases, as whole words. */
export function openingWith(phrases: string[]): RegExp {
	const lead = String.raw`^[\s*#-]{0,80}(?:${COURTESY}){0,2}`;
	return new RegExp(String.raw`${lead}${anyOf(phrases)}(?!\p{L})${NO_QUESTION}`, 'iu');
}

/** A question mark in a link, or one that stands for a lost character, does not count. */
export function asksQuestion(text: string): boolean {
	return /[\p{L}\d] ?(?:\?{1,3}!*(?:\s|$)|？)/u.test(text.slice(0, OPENING_CHARS));
}

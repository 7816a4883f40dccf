import type { MailHead } from '../head';
import { anyOf } from '../phrases';
import { FORWARD_PREFIXES, GATEWAY_WORDS, REPLY_PREFIXES } from './words';

export type ThreadRole = 'first' | 'reply' | 'forward';

/** A list or a gateway may put tags such as "[Help]" or "EXTERNAL:" in front of a subject. */
const TAG = String.raw`\[[^\]]{0,40}\]|【[^】]{0,20}】|[*({<#!⚠\ufe0f -]{0,5}(?:${anyOf(GATEWAY_WORDS)}[*)}>#!⚠\ufe0f:|– -]{1,5}){1,4}`;
export const SUBJECT_TAGS = `(?:(?:${TAG}):? ?){0,3}`;

function subjectOpening(prefixes: string[]): RegExp {
	return new RegExp(String.raw`^${SUBJECT_TAGS}\[?${anyOf(prefixes)}(?:\[\d+\])? ?[:：]`, 'i');
}

const FORWARD = subjectOpening(FORWARD_PREFIXES);
const REPLY = subjectOpening(REPLY_PREFIXES);

export function hasReplyPrefix(subject: string): boolean {
	return REPLY.test(subject);
}

export function threadRole({ subject, references }: MailHead): ThreadRole {
	if (FORWARD.test(subject)) return 'forward';
	return references.length > 0 || hasReplyPrefix(subject) ? 'reply' : 'first';
}

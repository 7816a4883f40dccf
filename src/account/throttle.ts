import { scrubSubject } from '../audit/masking/scrub-text';
import { HOUR, MINUTE } from '../duration';
import type { Server } from './account';
import { Outage } from './connection-problem';

const FIRST_WAIT = 2 * MINUTE;
const LONGEST_WAIT = 15 * MINUTE;
const LONGEST_SUGGESTED_WAIT = HOUR;

/** Exchange lets the login pass, and says this to every command after it. */
const NOT_CONNECTED = /authenticated but not connected/i;
const TOO_MUCH =
	/rate.?limit|throttl|too many (?:\w+ )?(?:connections|sessions|log.?ins?|requests|commands)|bandwidth limit|connections? limit/i;

/** Kept for the whole process, since every execution and every start of a trigger logs in by itself. */
const throttles = new Map<string, { cause: string; until: number; count: number }>();

const keyOf = ({ protocol, host, port, user }: Server): string =>
	[protocol, host, port, user.toLowerCase()].join(' ');

/** Whether a server's refusal says that it is being asked too much. */
export function isThrottling(answer: string): boolean {
	return TOO_MUCH.test(answer) || NOT_CONNECTED.test(answer);
}

/** Stops logins for the time that the server suggests, or else for minutes that double each time. */
export function throttled(server: Server, answer: string, suggested?: number): Outage {
	const now = performance.now();
	const last = throttles.get(keyOf(server));
	// Connections that are refused together count once.
	const count = !last ? 0 : last.count + Number(last.until <= now);
	const wait = suggested
		? Math.min(suggested, LONGEST_SUGGESTED_WAIT)
		: Math.min(FIRST_WAIT * 2 ** count, LONGEST_WAIT);
	const advice = NOT_CONNECTED.test(answer)
		? 'If it lasts, check that IMAP is on for the mailbox, and that the account that signed in may open it.'
		: 'If it lasts, let fewer programs use the mailbox.';
	const cause = `The ${server.protocol} server ${server.host} is limiting this account (${scrubSubject(answer)}). ${advice}`;
	const until = Math.max(now + wait, last?.until ?? 0);
	throttles.set(keyOf(server), { cause, until, count });
	return outage(cause, until - now);
}

export function assertNotThrottled(server: Server): void {
	const throttle = throttles.get(keyOf(server));
	const wait = throttle ? throttle.until - performance.now() : 0;
	if (throttle && wait > 0) throw outage(throttle.cause, wait);
}

/** After a login that worked, the next wait is the shortest again. */
export function forgetThrottle(server: Server): void {
	const key = keyOf(server);
	if ((throttles.get(key)?.until ?? 0) <= performance.now()) throttles.delete(key);
}

function outage(cause: string, wait: number): Outage {
	const message = `${cause} No login is tried for ${Math.ceil(wait / MINUTE)} min.`;
	return new Outage('throttled', message, Math.ceil(wait));
}

import { MAX_FIELD_CHARS } from './limits';
import type { Authentication } from './message';
import type { Headers } from './mime/headers';

const RESULT = /^\s*(spf|dkim|dmarc)\s*(?:\/\s*\d+\s*)?=\s*([a-z]+)/;

/** The verdicts (RFC 8601) of a server that the owner named. */
export function readAuthentication(headers: Headers, servers: string[]): Authentication | null {
	const trusted = servers.map((server) => server.trim().toLowerCase()).filter(Boolean);
	if (trusted.length === 0) return null;

	const stamps: string[][] = [];
	let belowReceived = false;
	for (const { name, raw } of headers.fields) {
		belowReceived ||= name === 'received';
		// Filters add a header each, on top. Further down, a second one could be the sender's own.
		if (belowReceived && stamps.length > 0) break;
		if (name !== 'authentication-results') continue;
		const [server, ...results] = clausesOf(raw.slice(0, MAX_FIELD_CHARS).toLowerCase());
		if (trusted.includes(server.trim().split(/\s/)[0])) stamps.push(results);
	}
	if (stamps.length === 0) return null;

	const believed = belowReceived ? stamps : stamps.slice(0, 1);
	return {
		spf: verdictOf('spf', believed),
		dkim: verdictOf('dkim', believed),
		dmarc: verdictOf('dmarc', believed),
	};
}

function verdictOf(method: string, stamps: string[][]): string {
	for (const clauses of stamps) {
		const verdicts = clauses.flatMap((clause) => {
			const match = RESULT.exec(clause);
			return match?.[1] === method ? [match[2]] : [];
		});
		// A message may carry several signatures, and one good one is enough.
		if (method === 'dkim' && verdicts.includes('pass')) return 'pass';
		if (verdicts.length > 0) return verdicts[0];
	}
	return 'none';
}

/** Splits at semicolons, but not in comments and quoted strings, where the sender's words end up. */
function clausesOf(value: string): string[] {
	const clauses = [''];
	let commentDepth = 0;
	let quoted = false;
	for (let at = 0; at < value.length; at++) {
		const char = value[at];
		if (char === '\\') at++;
		else if (char === '"' && commentDepth === 0) quoted = !quoted;
		else if (char === '(' && !quoted) commentDepth++;
		else if (char === ')' && commentDepth > 0) commentDepth--;
		else if (char === ';' && !quoted && commentDepth === 0) clauses.push('');
		else if (commentDepth === 0) clauses[clauses.length - 1] += char;
	}
	return clauses;
}

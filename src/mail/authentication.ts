import { BlockList, isIP } from 'node:net';
import { MAX_FIELD_CHARS } from './limits';
import type { Authentication } from './message';
import type { Headers } from './mime/headers';

const RESULT = /^\s*(spf|dkim|dmarc)\s*(?:\/\s*\d+\s*)?=\s*([a-z]+)/;

/** In the owner's list, it stands for a server that does not name itself, as at Microsoft 365. */
const UNNAMED = 'unnamed';

const PRIVATE_NETWORKS = new BlockList();
for (const network of [
	'10.0.0.0/8',
	'127.0.0.0/8',
	'172.16.0.0/12',
	'192.168.0.0/16',
	'::1/128',
	'fc00::/7',
]) {
	const [address, prefix] = network.split('/');
	PRIVATE_NETWORKS.addSubnet(address, Number(prefix), familyOf(address));
}

/** One Authentication-Results header. */
interface Stamp {
	/** Null where the header begins with its results. */
	server: string | null;
	results: string[];
	/** The Received headers above it. */
	hops: number;
	position: number;
}

/** The verdicts (RFC 8601) of a server that the owner named, or of one in a domain that they named. */
export function readAuthentication(headers: Headers, servers: string[]): Authentication | null {
	const trusted = servers
		.map((server) =>
			server
				.trim()
				.toLowerCase()
				.replace(/^\*?\./, ''),
		)
		.filter(Boolean);
	if (trusted.length === 0) return null;

	const hops: string[] = [];
	const stamps: Stamp[] = [];
	for (const [position, { name, raw }] of headers.fields.entries()) {
		if (name !== 'received' && name !== 'authentication-results') continue;
		const value = raw.slice(0, MAX_FIELD_CHARS).toLowerCase();
		if (name === 'received') hops.push(value);
		else stamps.push({ ...stampOf(value), hops: hops.length, position });
	}
	const believed = believedStamps(stamps, hops, trusted).map(({ results }) => results);
	if (believed.length === 0) return null;
	return {
		spf: verdictOf('spf', believed),
		dkim: verdictOf('dkim', believed),
		dmarc: verdictOf('dmarc', believed),
	};
}

function stampOf(value: string): Pick<Stamp, 'server' | 'results'> {
	const [head, ...results] = clausesOf(value);
	if (head.includes('=')) return { server: null, results: [head, ...results] };
	return { server: head.trim().split(/\s/)[0], results };
}

/** Servers add their headers on top, so a later one counts only where the sender cannot have put it. */
function believedStamps(stamps: Stamp[], hops: string[], trusted: string[]): Stamp[] {
	if (stamps[0]?.server === null && trusted.includes(UNNAMED)) return [stamps[0]];
	const named = stamps.filter(({ server }) =>
		trusted.some((name) => name !== UNNAMED && `.${server ?? ''}`.endsWith(`.${name}`)),
	);
	const [top] = named;
	if (!top) return [];
	if (top.hops === 0 && hops.length > 0) return named.filter((stamp) => stamp.hops === 0);
	if (top.hops === 0) return [top];

	// The sender's headers begin below the hop that took the mail in, which must still be to come.
	const inside =
		top.hops < hops.length && hops.slice(0, top.hops).every((hop) => isInternal(hop, top));
	if (!inside) return [top];
	return named
		.filter(({ server }) => server === top.server)
		.filter(({ position }, index) => position === top.position + index);
}

/** A hand-over within the provider: it names private addresses only, or none and another host. */
function isInternal(hop: string, { server }: Stamp): boolean {
	const addresses = hop.split(/ipv6:|[^\da-f.:]/).filter((word) => isIP(word));
	if (addresses.length === 0) return !hop.split(/[\s;]+/).includes(server ?? '');
	return addresses.every((address) => PRIVATE_NETWORKS.check(address, familyOf(address)));
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
	return address.includes(':') ? 'ipv6' : 'ipv4';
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

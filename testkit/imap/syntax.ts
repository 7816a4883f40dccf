/** The wire format of RFC 3501. Strings here are latin1: one character a byte. */
import iconv from 'iconv-lite';

export type Token = string | Token[];

/** Ends a command with a tagged NO or BAD. */
export class Refusal extends Error {
	constructor(
		message: string,
		readonly status: 'NO' | 'BAD' = 'NO',
	) {
		super(message);
	}
}

const QUOTED = /"((?:[^"\\]|\\.)*)"/y;
const LITERAL = /\{(\d+)\+?\}\r\n/y;
/** Square brackets may hold spaces and lists, as in BODY[HEADER.FIELDS (To)]. */
const ATOM = /(?:\[[^\]]*\]|[^ ()])+/y;

export function tokenize(command: string): Token[] {
	const open: Token[][] = [[]];
	let at = 0;
	const read = (pattern: RegExp): RegExpExecArray | null => {
		pattern.lastIndex = at;
		const found = pattern.exec(command);
		if (found) at = pattern.lastIndex;
		return found;
	};
	while (at < command.length) {
		const list = open[open.length - 1];
		let found;
		if (read(/ /y)) continue;
		if (read(/\(/y)) {
			const inner: Token[] = [];
			list.push(inner);
			open.push(inner);
		} else if (read(/\)/y)) {
			if (open.length > 1) open.pop();
		} else if ((found = read(QUOTED))) {
			list.push(found[1].replace(/\\(.)/g, '$1'));
		} else if ((found = read(LITERAL))) {
			list.push(command.slice(at, (at += Number(found[1]))));
		} else if ((found = read(ATOM))) {
			list.push(found[0]);
		}
	}
	return open[0];
}

export function text(token: Token | undefined): string {
	if (typeof token !== 'string') throw new Refusal('Expected a string', 'BAD');
	return token;
}

export function words(token: Token | undefined): string[] {
	return Array.isArray(token) ? token.map(text) : [text(token)];
}

export function literal(value: string): string {
	return `{${value.length}}\r\n${value}`;
}

export function quote(value: string | undefined): string {
	if (value === undefined) return 'NIL';
	return /^[ -~]*$/.test(value) ? `"${value.replace(/["\\]/g, '\\$&')}"` : literal(value);
}

export function decodePath(token: Token | undefined): string {
	return iconv.decode(Buffer.from(text(token), 'latin1'), 'utf-7-imap');
}

export function quotePath(path: string): string {
	return quote(iconv.encode(path, 'utf-7-imap').toString('latin1'));
}

export function formatDate(date: Date): string {
	const [, day, month, year, time] = date.toUTCString().split(' ');
	return `"${day}-${month}-${year} ${time} +0000"`;
}

/** The ranges of a sequence set. `*` is `last`, and 9:* means the same as *:9. */
export function ranges(set: string, last: number): [number, number][] {
	return set.split(',').map((range) => {
		if (!/^([1-9]\d*|\*)(:([1-9]\d*|\*))?$/.test(range)) {
			throw new Refusal(`Invalid sequence set or key: ${range}`, 'BAD');
		}
		const ends = range.split(':').map((end) => (end === '*' ? last : Number(end)));
		return [Math.min(...ends), Math.max(...ends)];
	});
}

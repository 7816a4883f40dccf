import iconv from 'iconv-lite';
import type { Message } from './folder';
import { Part } from './mime';
import { text, type Token } from './syntax';
import type { View } from './view';

type Test = (message: Message) => boolean;

const FLAG_KEY = /^(UN)?(SEEN|ANSWERED|FLAGGED|DELETED|DRAFT|KEYWORD)$/;
const DATE_KEY = /^(SENT)?(SINCE|BEFORE|ON)$/;
const ADDRESSING = ['FROM', 'TO', 'CC', 'BCC', 'SUBJECT'];

/** Turns search keys (RFC 3501, 6.4.4) into a test. Bodies are searched as stored, not decoded. */
export function searchTest(tokens: Token[], view: View): Test {
	const queue = [...tokens];
	const tests: Test[] = [];
	while (queue.length) tests.push(nextTest(queue, view));
	return (message) => tests.every((test) => test(message));
}

function nextTest(queue: Token[], view: View): Test {
	const token = queue.shift();
	if (Array.isArray(token)) return searchTest(token, view);
	const key = text(token).toUpperCase();
	const argument = (): string => text(queue.shift());

	const flagKey = FLAG_KEY.exec(key);
	if (flagKey) {
		const flag = flagKey[2] === 'KEYWORD' ? argument().toUpperCase() : `\\${flagKey[2]}`;
		return ({ flags }) => flags.some((each) => each.toUpperCase() === flag) === !flagKey[1];
	}
	const dateKey = DATE_KEY.exec(key);
	if (dateKey) return dateTest(Boolean(dateKey[1]), dateKey[2], argument());
	if (key === 'HEADER' || ADDRESSING.includes(key)) {
		const name = key === 'HEADER' ? argument() : key;
		const needle = fold(argument());
		return (message) => parse(message).values(name).map(decodeWords).some(contains(needle));
	}
	switch (key) {
		case 'CHARSET':
			argument();
			return () => true;
		case 'ALL':
			return () => true;
		case 'NOT': {
			const test = nextTest(queue, view);
			return (message) => !test(message);
		}
		case 'OR': {
			const either = [nextTest(queue, view), nextTest(queue, view)];
			return (message) => either.some((test) => test(message));
		}
		case 'BODY':
		case 'TEXT': {
			const found = contains(fold(argument()));
			return (message) =>
				found(key === 'BODY' ? parse(message).body : message.raw.toString('latin1'));
		}
		case 'LARGER':
		case 'SMALLER': {
			const size = Number(argument());
			return ({ raw }) => (key === 'LARGER' ? raw.length > size : raw.length < size);
		}
		default: {
			const picked = key === 'UID' ? view.pick(argument(), true) : view.pick(key, false);
			const members = new Set(picked.map(({ message }) => message));
			return (message) => members.has(message);
		}
	}
}

function dateTest(sent: boolean, relation: string, date: string): Test {
	const day = (time: number): number => Math.floor(time / 86_400_000);
	const wanted = day(Date.parse(`${date} 00:00 +0000`));
	return (message) => {
		const actual = day(sent ? Date.parse(parse(message).value('date') ?? '') : +message.date);
		if (relation === 'ON') return actual === wanted;
		return relation === 'SINCE' ? actual >= wanted : actual < wanted;
	};
}

const parse = (message: Message): Part => new Part(message.raw.toString('latin1'));
const fold = (bytes: string): string => Buffer.from(bytes, 'latin1').toString().toLowerCase();

function contains(needle: string): (bytes: string) => boolean {
	return (bytes) => fold(bytes).includes(needle);
}

/** RFC 2047 words, as UTF-8 bytes. */
function decodeWords(value: string): string {
	return value.replace(
		/=\?([^?]+)\?([bq])\?([^?]*)\?=(?:\s+(?==\?))?/gi,
		(word, charset, kind, data) => {
			if (!iconv.encodingExists(charset)) return word;
			const bytes = /b/i.test(kind) ? Buffer.from(data, 'base64') : decodeQ(data);
			return Buffer.from(iconv.decode(bytes, charset)).toString('latin1');
		},
	);
}

function decodeQ(data: string): Buffer {
	const bytes = data
		.replaceAll('_', ' ')
		.replace(/=([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
	return Buffer.from(bytes, 'latin1');
}

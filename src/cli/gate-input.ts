import { readFileSync, statSync } from 'node:fs';
import { decodeText } from '../text/decode';
import { Problem } from '../problem';
import type { GateMail } from '../reply/check-mail';
import { type DraftReading, findDraft } from '../reply/draft';

/** A draft to check, with the mail that it answers. */
export interface Case {
	label: string;
	reading: DraftReading;
	mail?: GateMail;
	expected: 'approved' | 'held';
}

const MAX_FILE_BYTES = 50_000_000;

const CAUSES: Record<string, string> = {
	ENOENT: 'there is no such file',
	EISDIR: 'it is a folder',
	EACCES: 'you may not read it',
};

export function withUsage<Result>(command: string, parse: () => Result): Result {
	try {
		return parse();
	} catch (error) {
		const cause = (error as Error).message.split('. ')[0];
		throw new Problem('badUsage', `${cause}. See safe-reply ${command} --help.`);
	}
}

export function readFile(path: string): Buffer {
	let cause = `it is larger than ${MAX_FILE_BYTES / 1_000_000} MB`;
	try {
		if (statSync(path).size <= MAX_FILE_BYTES) return readFileSync(path);
	} catch (error) {
		const { code = '' } = error as NodeJS.ErrnoException;
		cause = CAUSES[code] ?? code;
	}
	throw new Problem('unreadableFile', `Cannot read ${path}: ${cause}. Check the path.`);
}

export function readText(path: string): string {
	return decodeText(readFile(path));
}

export function parseJson(text: string, place: string): unknown {
	try {
		return JSON.parse(text);
	} catch (error) {
		throw new Problem('badJson', `${place} is not JSON: ${(error as Error).message}`);
	}
}

/** One case from a JSON object, or several from a JSON array or JSON Lines. */
export function readCases(path: string): Case | Case[] {
	const text = readText(path);
	if (!text.trim()) throw new Problem('noDrafts', `${path} is empty. Put a draft in it.`);
	const lines = text.split(/\r\n?|\n/);
	const wholeObjects = lines.filter((line) => /^\{.*\}\s*$/.test(line));
	const looksLikeLines = wholeObjects.length > 1 && !text.trimStart().startsWith('[');
	if (looksLikeLines || /\.(jsonl|ndjson)$/i.test(path)) {
		return lines.flatMap((line, at) => {
			const place = `line ${at + 1}`;
			return line.trim() ? [caseOf(parseJson(line, `${path}, ${place},`), place)] : [];
		});
	}
	const value = parseJson(text, path);
	if (Array.isArray(value)) {
		if (!value.length) throw new Problem('noDrafts', `${path} lists no drafts. Add one.`);
		return value.map((entry, at) => caseOf(entry, `draft ${at + 1}`));
	}
	const only = caseOf(value, path);
	if ('violation' in only.reading && only.reading.violation.rule !== 'declined') {
		const { rule, message } = only.reading.violation;
		const cause = rule === 'noPlan' ? 'It needs "reply" and "facts".' : message;
		throw new Problem('noDrafts', `${path} holds no draft. ${cause}`);
	}
	return only;
}

function caseOf(value: unknown, place: string): Case {
	const { id, expect, mail, email } = Object(value);
	if (![undefined, 'pass', 'hold', 'approved', 'held'].includes(expect)) {
		throw new Problem('badExpectation', `In ${place}, "expect" must be "pass" or "hold".`);
	}
	return {
		label: typeof id === 'string' ? id : place,
		reading: findDraft(value),
		mail: mailOf(mail ?? email),
		expected: expect === 'hold' || expect === 'held' ? 'held' : 'approved',
	};
}

/** By hand, a sender is easier to write as an address and a `fromName`. */
function mailOf(value: unknown): GateMail | undefined {
	if (!value) return undefined;
	const { from, fromName, subject = '', text = '', ...rest } = Object(value);
	const sender = typeof from === 'string' ? { address: from, name: fromName } : from;
	return { ...rest, from: sender, subject, text };
}

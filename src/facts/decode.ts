import { isUtf8 } from 'node:buffer';
import { stripVTControlCharacters } from 'node:util';
import { decode } from 'iconv-lite';
import { Problem } from '../problem';

export const MAX_FACT_FILE_BYTES = 2_000_000;

/** PDF, ZIP (Word, Excel, OpenDocument) and RTF. */
const DOCUMENT = /^(%PDF-|PK\p{Cc}{2}|\{\\rtf)/u;
const CONTROL = /(?![\t\n\v\f\r\u0080-\u009f])\p{Cc}/gu;

export function decodeFactFile(bytes: Buffer): string {
	refuseOversize(bytes.length);
	const text = decodeText(bytes);
	refuseBinary(text);
	return text;
}

/** Reads UTF-8, UTF-16 and Windows-1252, with or without a byte order mark. */
export function decodeText(bytes: Buffer): string {
	return decode(bytes, encodingOf(bytes));
}

function encodingOf(bytes: Buffer): string {
	const mark = bytes.subarray(0, 2).toString('hex');
	const start = bytes.subarray(0, 400);
	const isFullOfZeros = start.filter((byte) => byte === 0).length > start.length / 20;
	if (mark === 'fffe' || mark === 'feff' || isFullOfZeros) return 'utf-16';
	return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

export function refuseOversize(size: number): void {
	if (size <= MAX_FACT_FILE_BYTES) return;
	const limit = `${MAX_FACT_FILE_BYTES / 1_000_000} MB`;
	throw new Problem('factFileTooLarge', `The fact file is larger than ${limit}. Shorten it.`);
}

export function refuseBinary(text: string): void {
	const start = stripVTControlCharacters(text.slice(0, 4000));
	const controls = start.match(CONTROL)?.length ?? 0;
	// Bytes that are no text, when read as UTF-16, give characters but no spaces or line ends.
	const unbroken = start.length > 200 && !/[ \n\r。]/.test(start) && /[^ -~]/.test(start);
	if (!DOCUMENT.test(start) && controls <= 1 + start.length / 200 && !unbroken) return;
	throw new Problem(
		'factFileNotText',
		'The fact file is not text. Save it as Markdown or plain text, not as PDF, Word or RTF.',
	);
}

import { isUtf8 } from 'node:buffer';
import type * as Chardet from 'chardet';
import type * as Charset from 'libmime/lib/charset';

/** Mail programs write these when they do not know. */
const NO_LABEL = /^((us-?)?ascii|(x-)?unknown.*|)$/i;
const UTF16_MARKS = ['fffe', 'feff'];
/** On less, chardet takes a Western name or a few words for Polish or Japanese. */
const MIN_BYTES = 24;
const MIN_CONFIDENCE = 40;
const SAMPLE_BYTES = 64 * 1024;

let loaded: typeof Charset | undefined;
const charsets = (): typeof Charset => (loaded ??= require('libmime/lib/charset'));

/** As in a browser, a byte order mark outranks the label. Never throws. */
export function decodeText(bytes: Buffer, label = ''): string {
	const { decode } = charsets();
	if (UTF16_MARKS.includes(bytes.toString('hex', 0, 2))) return decode(bytes, 'utf-16');
	return decode(bytes, NO_LABEL.test(label) ? charsetOf(bytes) : label).replace(/^\uFEFF/, '');
}

/** Under any other label, `decodeText` reads UTF-8. */
export function isKnownCharset(label: string): boolean {
	return charsets().createDecodeStream(label).supported;
}

function charsetOf(bytes: Buffer): string {
	if (isUtf8(bytes)) return 'utf-8';
	const { analyse }: typeof Chardet = require('chardet');
	const [best] = analyse(bytes.subarray(0, SAMPLE_BYTES));
	const isSure = bytes.length >= MIN_BYTES && best.confidence >= MIN_CONFIDENCE;
	return isSure ? best.name : 'windows-1252';
}

import { isAscii, isUtf8 } from 'node:buffer';
import { chardet, iconv, libmime } from '../libraries';

const SAMPLE_BYTES = 4096;
/** Its decoder is a hundred times slower than the others. */
const MAX_UTF7_BYTES = 32 * 1024;
const WESTERN = 'windows-1252';
const UTF8_OR_ASCII = /^(utf-?8|(us-?)?ascii)$/i;
const SINGLE_BYTE = /^(iso-?8859|windows-?125|cp-?125|latin|koi8)/i;
const LATIN_SCRIPT = /^(ISO-8859-[129]|windows-125[024])$/;
const JIS_ESCAPE = '\x1b$B';
/** How far chardet's confidence must exceed that of Western text, which is far more common. */
const LATIN_MARGIN = 10;

/** Decodes as the label says. Undefined when no decoder knows the label. */
export function decodeAs(bytes: Buffer, label: string): string | undefined {
	if (UTF8_OR_ASCII.test(label)) return bytes.toString();
	const charset = libmime().normalizeCharset(label);
	// iconv-lite also knows these two, which are no charsets.
	if (/^(base64|hex)$/i.test(charset)) return undefined;
	if (/utf\W?7/i.test(charset) && bytes.length > MAX_UTF7_BYTES) return undefined;
	if (iconv().encodingExists(charset)) return iconv().decode(bytes, charset, { stripBOM: false });
	try {
		return new TextDecoder(charset).decode(bytes);
	} catch {
		return undefined;
	}
}

/** Decodes as the writer meant it: a missing, unknown or plainly wrong label is not believed. */
export function decodeText(bytes: Buffer, label = ''): string {
	return decodeLeniently(bytes, label).replace(/^\uFEFF/, '');
}

function decodeLeniently(bytes: Buffer, label: string): string {
	if (bytes[0] === 0xff && bytes[1] === 0xfe) return iconv().decode(bytes, 'utf-16le');
	if (bytes[0] === 0xfe && bytes[1] === 0xff) return iconv().decode(bytes, 'utf-16be');

	if (label && !isMislabelled(bytes, label) && !UTF8_OR_ASCII.test(label)) {
		const text = decodeAs(bytes, label);
		if (text !== undefined) return text;
	}
	if (isAscii(bytes) && bytes.includes(JIS_ESCAPE)) {
		return decodeAs(bytes, 'iso-2022-jp') ?? bytes.toString();
	}
	if (isUtf8(bytes)) return bytes.toString();

	const sample = sampleOf(bytes);
	if (isDamagedUtf8(sample, label)) return bytes.toString();
	return decodeAs(bytes, guessCharset(sample)) ?? iconv().decode(bytes, WESTERN);
}

function isMislabelled(bytes: Buffer, label: string): boolean {
	if (/2022/.test(label)) return !isAscii(bytes);
	// Legacy 8-bit text is all but never valid UTF-8 by chance.
	return SINGLE_BYTE.test(label) && isUtf8(bytes);
}

/** The stretch around the first 8-bit byte. */
function sampleOf(bytes: Buffer): Buffer {
	const first = bytes.toString('latin1').search(/[\x80-\xff]/);
	const start = Math.max(0, first - SAMPLE_BYTES / 8);
	return bytes.subarray(start, start + SAMPLE_BYTES);
}

function isDamagedUtf8(sample: Buffer, label: string): boolean {
	const text = sample.toString();
	const broken = count(text, /\uFFFD/g);
	const whole = count(text, /[\u0080-\uFFFC]/g);
	if (!/^utf/i.test(label)) return whole >= 4 * broken;
	// Double-byte charsets make many valid sequences by chance, but no accented Latin words.
	return whole >= broken || /[a-z][À-ÿ][a-z]/.test(text);
}

function guessCharset(sample: Buffer): string {
	const text = sample.toString('latin1');
	// Accents stand alone between ASCII letters; other scripts come in runs of 8-bit bytes.
	const inRuns = (text.match(/[\x80-\xff]{4,}/g) ?? []).join('').length;
	const latin = inRuns * 4 < count(text, /[\x80-\xff]/g);
	const guesses = chardet()
		.analyse(sample)
		.filter(({ name }) => !/^(UTF|ASCII)/.test(name));

	if (!latin) return guesses.find(({ name }) => !LATIN_SCRIPT.test(name))?.name ?? WESTERN;

	const best = guesses[0];
	const western = guesses.find(({ name }) => name === WESTERN || name === 'ISO-8859-1');
	const clearLead = best && best.confidence > (western?.confidence ?? 0) + LATIN_MARGIN;
	return clearLead && best.lang ? best.name : WESTERN;
}

function count(text: string, pattern: RegExp): number {
	return text.match(pattern)?.length ?? 0;
}

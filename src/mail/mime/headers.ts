import { libmime } from '../libraries';
import { MAX_FIELD_CHARS, MAX_HEADER_FIELDS } from '../limits';
import { decodeText } from './charset';

export interface Field {
	/** In lower case. */
	name: string;
	/** Unfolded, one character a byte. */
	raw: string;
}

export interface StructuredValue {
	/** In lower case. */
	value: string;
	params: Record<string, string | undefined>;
}

const FIELD_NAME = /^([!-9;-~]{1,200})[ \t]{0,20}:/;
/** ESC opens ISO-2022 text. */
const NEEDS_CHARSET = /[\x1b\x80-\xff]/;

export function startsWithField(line: string): boolean {
	return FIELD_NAME.test(line);
}

/** A header block. Values are decoded when they are asked for, since most never are. */
export class Headers {
	readonly fields: Field[] = [];
	/** There were more fields than are read. */
	readonly overflowed: boolean;
	private readonly firstByName = new Map<string, Field>();

	constructor(block: Buffer) {
		// The blank line at the end makes two more pieces.
		const lines = block.toString('latin1').split(/\n(?![ \t])/, MAX_HEADER_FIELDS + 3);
		this.overflowed = lines.length > MAX_HEADER_FIELDS + 2;
		for (const line of lines) {
			const match = FIELD_NAME.exec(line);
			if (!match) continue;
			const raw = line.slice(match[0].length).replace(/\r?\n|\r/g, '');
			const field = { name: match[1].toLowerCase(), raw };
			this.fields.push(field);
			if (!this.firstByName.has(field.name)) this.firstByName.set(field.name, field);
		}
	}

	has(name: string): boolean {
		return this.firstByName.has(name);
	}

	/** Uncut and undecoded. */
	raw(name: string): string {
		return this.firstByName.get(name)?.raw ?? '';
	}

	/** The first field of that name, or ''. Encoded words stay as they are. */
	get(name: string): string {
		return this.decode(this.raw(name));
	}

	/** Every field of that name, as one comma-separated list. */
	list(name: string): string {
		if (!this.has(name)) return '';
		const fields = this.fields.filter((field) => field.name === name);
		return this.decode(fields.map((field) => field.raw).join(','));
	}

	/** An unstructured field, with its encoded words (RFC 2047) decoded. */
	text(name: string): string {
		return decodeWords(this.get(name));
	}

	structured(name: string): StructuredValue {
		if (!this.has(name)) return { value: '', params: {} };
		const parsed = libmime().parseHeaderValue(this.get(name), { stripComments: true });
		const params: StructuredValue['params'] = { ...parsed.params };
		for (const key of ['name', 'filename']) {
			const value = params[key];
			if (value && !parsed.decodedParams.includes(key)) params[key] = decodeWords(value);
		}
		return { value: (parsed.value || '').trim().toLowerCase(), params };
	}

	private decode(raw: string): string {
		const value = raw.slice(0, MAX_FIELD_CHARS);
		if (!NEEDS_CHARSET.test(value)) return value.trim();
		return decodeText(Buffer.from(value, 'latin1'), this.likelyCharset()).trim();
	}

	/** Raw 8-bit headers are mostly in the charset of the body. */
	private likelyCharset(): string {
		const label = /charset="?([\w-]{1,40})/i.exec(this.raw('content-type'))?.[1] ?? '';
		return /^utf/i.test(label) ? '' : label;
	}
}

function decodeWords(value: string): string {
	return value.includes('=?') ? libmime().decodeWords(value) : value;
}

/** Fit for a one-line field: no line break and no control character. */
export function singleLine(text: string): string {
	return text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').trim();
}

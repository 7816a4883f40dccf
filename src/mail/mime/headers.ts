import { isUtf8 } from 'node:buffer';
import { decodeText } from '../../text/decode';
import { libmime, mailsplit } from '../libraries';
import { MAX_FIELD_CHARS } from '../limits';

/** ESC opens ISO-2022 text. */
const NEEDS_CHARSET = /[\x1b\x80-\xff]/;

/** A part's header fields, in their order. Values are decoded when they are asked for. */
export class Headers {
	/** `name` is in lower case; `raw` is unfolded, one character a byte. */
	readonly fields: { name: string; raw: string }[];
	private readonly first: Map<string, string>;

	constructor(source: Buffer | readonly { key: string; line: string }[]) {
		const lines = Buffer.isBuffer(source) ? new (mailsplit().Headers)(source).getList() : source;
		this.fields = lines.map(({ key, line }) => ({
			name: key,
			raw: line.slice(line.indexOf(':') + 1).replace(/[\r\n]/g, ''),
		}));
		this.first = new Map(this.fields.map(({ name, raw }) => [name, raw] as const).reverse());
	}

	has(name: string): boolean {
		return this.first.has(name);
	}

	raw(name: string): string {
		return this.first.get(name) ?? '';
	}

	/** The first field of that name, or ''. Encoded words stay as they are. */
	get(name: string): string {
		return this.decode(this.raw(name));
	}

	/** Every field of that name, as one comma-separated list. */
	list(name: string): string {
		const fields = this.fields.filter((field) => field.name === name);
		return this.decode(fields.map((field) => field.raw).join(','));
	}

	/** An unstructured field, with its encoded words (RFC 2047) decoded. */
	text(name: string): string {
		return decodeWords(this.get(name));
	}

	/** Raw 8-bit headers are in UTF-8 (RFC 6532), or else mostly in the charset of the body. */
	private decode(raw: string): string {
		const value = raw.slice(0, MAX_FIELD_CHARS);
		if (!NEEDS_CHARSET.test(value)) return value.trim();
		const bytes = Buffer.from(value, 'latin1');
		const label = /charset="?((?!utf)[\w-]{1,40})/i.exec(this.raw('content-type'))?.[1];
		return decodeText(bytes, isUtf8(bytes) && !value.includes('\x1b') ? 'utf-8' : label).trim();
	}
}

export function decodeWords(value: string): string {
	return value.includes('=?') ? libmime().decodeWords(value) : value;
}

/** Fit for a one-line field: no line break and no control character. */
export function singleLine(text: string): string {
	return text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').trim();
}

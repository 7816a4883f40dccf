import { createHash, hash } from 'node:crypto';

/** The sender's own fields. Servers add and change others when they move or migrate a message. */
export const IDENTITY_HEADERS = ['date', 'from', 'message-id', 'subject', 'to'];

const MAX_HEADER_BYTES = 256 * 1024;

export interface Identity {
	/** Digest of the identity headers alone, which is all that a header fetch can tell. */
	headers: string;
	/** Digest of those and the body. UIDs change, and Message-IDs are missing or reused. */
	content: string;
}

/** Where the body starts; the whole length when there is none. */
export function bodyOffset(raw: Buffer): number {
	const head = raw.subarray(0, MAX_HEADER_BYTES);
	const crlf = head.indexOf('\n\r\n');
	const lf = head.subarray(0, crlf < 0 ? undefined : crlf + 1).indexOf('\n\n');
	if (lf >= 0) return lf + 2;
	return crlf >= 0 ? crlf + 3 : head.length;
}

/** The unfolded values of the named fields, given in lower case, as `[name, value]`. */
export function headerFields(raw: Buffer, names: readonly string[]): [string, string][] {
	const fields: [string, string][] = [];
	for (const line of raw.toString('latin1', 0, bodyOffset(raw)).split(/\n(?![ \t])/)) {
		const colon = line.indexOf(':');
		const name = line.slice(0, colon).trim().toLowerCase();
		if (colon > 0 && names.includes(name)) {
			fields.push([
				name,
				line
					.slice(colon + 1)
					.replace(/\s+/g, ' ')
					.trim(),
			]);
		}
	}
	return fields;
}

export function identityOf(raw: Buffer): Identity {
	const fields = headerFields(raw, IDENTITY_HEADERS).map((field) => field.join(':'));
	const headers = hash('sha256', fields.sort().join('\n'), 'base64');
	let end = raw.length;
	while (end > 0 && raw[end - 1] <= 0x20) end--;
	const body = raw.subarray(bodyOffset(raw), end);
	return { headers, content: createHash('sha256').update(headers).update(body).digest('base64') };
}

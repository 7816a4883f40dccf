import { createHmac } from 'node:crypto';
import { cutToBytes } from './cut-to-bytes';
import { isAmountOrDate } from './amount-or-date';
import { findAddresses, maskAddress } from './mask-address';
import type { Treatment } from './mask-field';
import { scrubLine } from './scrub-text';

export type Scalar = string | number | boolean | null;

const VALUE_BYTES = 256;

/** Each gives `undefined` for a value that it cannot make safe, and the value is left out. */
export const TREAT: Record<Treatment, (value: unknown, key: string) => Scalar | undefined> = {
	keep(value) {
		if (typeof value === 'boolean' || Number.isFinite(value)) return value as boolean | number;
		return ifText(value, (text) => cutToBytes(text, VALUE_BYTES));
	},
	noText(value) {
		if (typeof value === 'boolean') return value;
		const text = asText(value);
		if (text === undefined || !isAmountOrDate(text)) return undefined;
		return typeof value === 'number' ? value : text;
	},
	maskAddress(value) {
		return ifText(value, (text) => cutToBytes(maskAddress(text), VALUE_BYTES));
	},
	pseudonym(value, key) {
		return ifText(value, (text) => pseudonym(text, key));
	},
	scrub(value) {
		return ifText(value, (text) => scrubLine(text, VALUE_BYTES));
	},
	byteCount(value) {
		if (ArrayBuffer.isView(value)) return value.byteLength;
		const text = asText(value) ?? asJson(value);
		return text === undefined ? undefined : Buffer.byteLength(text);
	},
};

function ifText(value: unknown, treat: (text: string) => string): string | undefined {
	const text = asText(value);
	return text === undefined ? undefined : treat(text);
}

function asText(value: unknown): string | undefined {
	if (typeof value === 'string') return value;
	if (typeof value === 'number' || typeof value === 'bigint') return String(value);
	if (isDate(value)) return value.toJSON() ?? undefined;
	return undefined;
}

/** Not `instanceof`: a Code node's dates come from another realm. */
function isDate(value: unknown): value is Date {
	return Object.prototype.toString.call(value) === '[object Date]';
}

function asJson(value: unknown): string | undefined {
	if (typeof value !== 'object') return undefined;
	try {
		return JSON.stringify(value);
	} catch {
		return undefined; // Circular, so it has no size.
	}
}

/** One person gets one pseudonym, whatever the display name and the letter case. */
function pseudonym(text: string, key: string): string {
	const addresses = findAddresses(text);
	const identity = addresses.length > 0 ? addresses.join(',').toLowerCase() : text.trim();
	if (identity === '') return '';
	return createHmac('sha256', key).update(identity.normalize()).digest('hex').slice(0, 32);
}

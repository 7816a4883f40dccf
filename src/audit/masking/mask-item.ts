import { Problem } from '../../problem';
import { TREATMENTS, type MaskField, type Treatment } from './mask-field';
import { TREAT, type Scalar } from './treatments';

export type { MaskField, Treatment };

export interface MaskOptions {
	/** A secret of the owner's. The same key gives the same pseudonyms. */
	pseudonymKey?: string;
}

type Fields = Record<string, unknown>;

const MAX_LIST = 20;
const RESERVED = new Set(['__proto__', 'constructor', 'prototype']);
/** Where mailparser, Microsoft Graph and our own items keep the address in an address object. */
const ADDRESS_PATHS = [['address'], ['emailAddress', 'address'], ['value', 'address']];

/** Builds a new item from the listed fields of `json`. Nothing else is copied. */
export function maskItem(json: unknown, fields: MaskField[], options: MaskOptions = {}): Fields {
	const key = options.pseudonymKey ?? '';
	checkFields(fields, key);

	const masked: Fields = {};
	for (const field of fields) {
		const value = treat(read(json, steps(field.path)), field.treatment, key);
		if (value !== undefined) write(masked, target(field), value);
	}
	return masked;
}

/** Says which of `fields` the mask leaves out of `json`, wholly or in part, and never what they hold. */
export function droppedFields(json: unknown, fields: MaskField[], options: MaskOptions): string[] {
	return fields.flatMap(({ path, treatment }) => {
		const value = read(json, steps(path));
		if (value === undefined) return `"${path}" is not in the item. Check its spelling.`;
		const left = treat(value, treatment, options.pseudonymKey ?? '');
		const isShorter = Array.isArray(value) && Array.isArray(left) && left.length < value.length;
		if (left !== undefined && !isShorter) return [];
		const what = isShorter ? `Part of "${path}"` : `"${path}"`;
		return `${what} was left out: ${whyDropped(value, treatment)}`;
	});
}

function whyDropped(value: unknown, treatment: Treatment): string {
	const list = [value].flat();
	if (list.length > MAX_LIST) return `a list keeps at most ${MAX_LIST} members.`;
	if (list.some((member) => typeof member === 'object' && member !== null)) {
		return 'it holds fields of its own. List each of them, with a dot before its name.';
	}
	return treatment === 'noText'
		? 'it is text or a long number. If it may be logged, choose another treatment.'
		: 'its treatment needs text. Choose another.';
}

/** Looks at the list alone, so that a mistake shows on the first item and not on a rare one. */
function checkFields(fields: MaskField[], key: string): void {
	if (!Array.isArray(fields)) throw badField('The fields to keep must be a list.');
	for (const [index, field] of fields.entries()) {
		const which = `Field ${index + 1} of the mask`;
		if (!isPath(field?.path) || (field.as && !isPath(field.as))) {
			throw badField(`${which} has no usable name. Write one such as mail.from.address.`);
		}
		if (!TREATMENTS.includes(field.treatment)) {
			throw badField(`${which} has an unknown treatment. Use one of: ${TREATMENTS.join(', ')}.`);
		}
		if (field.treatment === 'pseudonym' && key.trim() === '') {
			throw new Problem(
				'pseudonym-key-missing',
				`${which} is a pseudonym, which needs a key. Set a pseudonym key, or mask the address.`,
			);
		}
	}

	const names = fields.map((field) => target(field).join('.'));
	const taken = new Set(names);
	for (const [index, name] of names.entries()) {
		for (let dot = name.indexOf('.'); dot > 0; dot = name.indexOf('.', dot + 1)) {
			if (!taken.has(name.slice(0, dot))) continue;
			const other = names.indexOf(name.slice(0, dot)) + 1;
			throw badField(
				`Field ${index + 1} of the mask would be written inside field ${other}. Rename one.`,
			);
		}
	}
}

function badField(message: string): Problem {
	return new Problem('mask-field-invalid', message);
}

function isPath(path: unknown): boolean {
	if (typeof path !== 'string' || path.includes('{{')) return false;
	const parts = steps(path);
	return parts.length > 0 && !parts.some((step) => RESERVED.has(step));
}

/** Also reads `to[0].address`, `to[].address` and `$json["to"]`, as n8n's users write paths. */
function steps(path: string): string[] {
	return path
		.split(/[.[\]"']/)
		.map((step) => step.trim())
		.filter((step) => step !== '' && step !== '*' && step !== '$json');
}

function target(field: MaskField): string[] {
	return steps(field.as || field.path);
}

function read(json: unknown, path: string[]): unknown {
	let value = json;
	for (const step of path) {
		if (!Array.isArray(value) || /^\d+$/.test(step)) value = own(value, step);
		else value = members(value.slice(0, MAX_LIST).map((member) => own(member, step)));
	}
	return value;
}

function own(value: unknown, name: string): unknown {
	const holdsFields = typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);
	return holdsFields && Object.hasOwn(value, name) ? (value as Fields)[name] : undefined;
}

/** A list in which nothing was found counts as a missing field; an empty one stays empty. */
function members<T>(list: (T | T[] | undefined)[]): T[] | undefined {
	const found = list.filter((member) => member !== undefined);
	if (found.length === 0 && list.length > 0) return undefined;
	const flat = found.flatMap((member) =>
		Array.isArray(member) ? member.slice(0, MAX_LIST) : [member],
	);
	return flat.slice(0, MAX_LIST);
}

function treat(value: unknown, treatment: Treatment, key: string): Scalar | Scalar[] | undefined {
	if (value === null) return null;
	if (treatment === 'byteCount') return TREAT.byteCount(value, key);

	const readsAddresses = treatment === 'maskAddress' || treatment === 'pseudonym';
	const list = Array.isArray(value) ? value.slice(0, MAX_LIST) : undefined;
	let found: unknown = list ?? value;
	if (readsAddresses) found = list ? members(list.map(addressIn)) : addressIn(value);

	if (!Array.isArray(found)) return TREAT[treatment](found, key);
	return members(found.map((member) => TREAT[treatment](member, key)));
}

function addressIn(value: unknown): unknown {
	if (typeof value !== 'object') return value;
	return ADDRESS_PATHS.map((path) => read(value, path)).find((found) => found !== undefined);
}

function write(masked: Fields, path: string[], value: unknown): void {
	let holder = masked;
	for (const step of path.slice(0, -1)) {
		if (!Object.hasOwn(holder, step)) holder[step] = {};
		holder = holder[step] as Fields;
	}
	const name = path[path.length - 1];
	if (!Object.hasOwn(holder, name) || holder[name] === null) holder[name] = value;
}

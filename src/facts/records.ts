import { Problem } from '../problem';
import { fieldOf, labelOf, literal, moneyText, valueText, type Wording } from './field-values';
import { isInternal } from './internal';
import { isPrivateName } from './labels';
import { readSlot, readTemplate, type Slot, slotsOf, type Template } from './record-templates';

/** Rows about customers, from the business's own system. */
export interface Records {
	rows: object[];
	/** The field with the address of the customer whom a row is about. */
	ownerField: string;
	/** Sentences with `{field}` slots, each with an optional `when field is value:` in front. */
	templates?: string[];
	/** With no templates, these are listed. Default: all but the owner field and internal ones. */
	fields?: string[];
	/** In which times are written. Default UTC, but a date whose day depends on it is then refused. */
	timeZone?: string;
}

export interface OfferedRecord {
	/** Names the record, as in "Order id: WK-1". Empty where no quotable field has a value. */
	subject: string;
	statements: string[];
	/** The statements are "Label: value" lines. */
	labelled: boolean;
}

/** Of one customer. The first are kept. */
const MAX_RECORDS = 20;

const IDENTIFIER =
	/(^| )(id|no|nr|n°|num|number|ref|reference|code|n[uú]m[eé]ro|référence|referencia|codice|código)( |$)|nummer|^(order|booking|invoice)$/i;

/** What may be said to `recipient`: one entry for each row that this address owns. */
export function offeredRecords(
	records: Records,
	recipient: string,
	locale: string,
): OfferedRecord[] {
	const templates = templatesOf(records);
	const wording = { locale, timeZone: records.timeZone };
	const labelled = !templates.length;
	const offered = ownedRows(records, recipient).map((row) => {
		const slots = labelled ? listedSlots(records, row) : templates.flatMap(slotsOf);
		const lineOf = (slot: Slot): string => {
			const line = fill([`${labelOf(slot.field)}: `, slot], row, wording);
			return literal(slot.field) === null ? '' : line;
		};
		const names = slots.filter((slot) => slot.field !== records.ownerField && lineOf(slot));
		const name = names.find(({ field }) => IDENTIFIER.test(labelOf(field))) ?? names[0];
		const statements = labelled
			? slots.map(lineOf)
			: templates.filter((it) => applies(it, row)).map(({ parts }) => fill(parts, row, wording));
		return {
			subject: name ? lineOf(name) : '',
			statements: [...new Set(statements)].filter(Boolean),
			labelled,
		};
	});
	return offered.filter(({ statements }) => statements.length).slice(0, MAX_RECORDS);
}

/** The rows of one customer, cut to the fields that a reply could need. */
export function recordsOwnedBy(records: Records, recipient: string): Records {
	const named = namedFields(records);
	const rows = ownedRows(records, recipient).map((row) => {
		const fields = named.length ? named : listedSlots(records, row).map(({ field }) => field);
		const entries = [records.ownerField, ...fields].map((name) => [name, fieldOf(row, name)]);
		return Object.fromEntries(entries) as object;
	});
	// A look-up that runs once for each mail finds the same row for two mails of one customer.
	const distinct = new Map(rows.map((row) => [JSON.stringify(row), row]));
	return { ...records, rows: [...distinct.values()] };
}

/** What looks wrong in the settings, or in the values of `owned`. No warning quotes a value. */
export function recordWarnings(records: Records, owned: Records = records): string[] {
	if (!records.rows.length) return [];
	const currencies = new Set(allSlots(records).map(({ currency }) => currency));
	const warnings = [...new Set([records.ownerField, ...namedFields(records)])].flatMap((name) => {
		if (currencies.has(name) && /^[A-Z]{3}$/.test(name)) return [];
		if (records.rows.every((row) => fieldOf(row, name) === undefined)) {
			return [`No record has the field "${name}". Check its spelling.`];
		}
		const values = owned.rows.map((row) => fieldOf(row, name));
		if (
			values.some(
				(value) => literal(valueText(value, name, { locale: 'en', timeZone: 'UTC' })) === null,
			)
		) {
			return [`A value of "${name}" is left out: it is too long or has hidden characters.`];
		}
		const isNested = values
			.flat()
			.some((it) => it && typeof it === 'object' && !(it instanceof Date));
		return isNested
			? [`The field "${name}" holds fields of its own. Name one of them, as in "${name}.name".`]
			: [];
	});
	if (owned !== records && owned.rows.length > MAX_RECORDS) {
		warnings.push(
			`A customer has over ${MAX_RECORDS} records, and only the first are offered. Sort the look-up with the newest first.`,
		);
	}
	return warnings;
}

function ownedRows({ rows, ownerField }: Records, recipient: string): object[] {
	if (!Array.isArray(rows) || typeof ownerField !== 'string' || !ownerField) {
		throw new Problem(
			'badRecords',
			"Records need a list of rows, and the name of the field with the customer's address.",
		);
	}
	const wanted = addressOf(recipient);
	if (!wanted.includes('@')) return [];
	return rows.filter((row) => addressOf(fieldOf(row, ownerField)) === wanted);
}

/** Folds only ASCII: Unicode's lower case turns the Kelvin sign into "k", which is another mailbox. */
function addressOf(value: unknown): string {
	if (typeof value !== 'string') return '';
	return value.trim().replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

function templatesOf({ templates = [] }: Records): Template[] {
	return templates.filter((line) => line.trim()).map(readTemplate);
}

/** The fields that the templates or the list print. */
export function allSlots(records: Records): Slot[] {
	const templates = templatesOf(records);
	return templates.length ? templates.flatMap(slotsOf) : (records.fields ?? []).map(readSlot);
}

function namedFields(records: Records): string[] {
	const conditions = templatesOf(records).map(({ condition }) => condition?.field);
	const slots = allSlots(records).flatMap(({ field, currency }) => [field, currency]);
	return [...slots, ...conditions].filter((name) => name !== undefined);
}

function listedSlots({ fields, ownerField }: Records, row: object): Slot[] {
	if (fields?.length) return fields.map(readSlot);
	const names = Object.keys(row).filter(
		(name) => name !== ownerField && !isInternal(labelOf(name)) && !isPrivateName(labelOf(name)),
	);
	return names.map((field) => ({ field }));
}

function applies({ condition }: Template, row: object): boolean {
	if (!condition) return true;
	const value = fieldOf(row, condition.field);
	const text = String(value ?? '').trim();
	// With no value, neither "is paid" nor "is not paid" is known to hold.
	if (!text && !condition.values.includes('empty')) return false;
	const spellings = [text.toLowerCase() || 'empty'];
	if (typeof value === 'boolean') spellings.push(value ? 'yes' : 'no');
	return spellings.some((it) => condition.values.includes(it)) !== condition.negated;
}

/** Empty when a slot has no value that may be printed. */
function fill(parts: Template['parts'], row: object, wording: Wording): string {
	const texts = parts.map((part) => {
		if (typeof part === 'string') return part;
		const value = fieldOf(row, part.field);
		const currency = part.currency && String(fieldOf(row, part.currency) ?? part.currency);
		const money = currency ? moneyText(value, currency, wording.locale) : undefined;
		return literal(money ?? valueText(value, part.field, wording)) || null;
	});
	return texts.includes(null) ? '' : texts.join('');
}

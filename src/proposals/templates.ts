import type { Ask } from '../drafting/ask-for-list';
import { languageOfSheet } from '../drafting/cues';
import { isPrivateName, roleOf } from '../facts/columns';
import type { FactSheet } from '../facts/fact';
import { readTemplate, slotsOf } from '../facts/record-templates';
import { valuesIn } from '../gate/values/values-in';
import { askFor } from './ask';
import { type Proposal, proposal, visibleLine, wordingProblem } from './proposal';

const SAMPLE_ROWS = 200;
const MAX_CHOICES = 12;
const MAX_CHOICE_LENGTH = 30;

const TASK = `You write sentence templates for a business's records, such as orders or bookings. A program fills in a customer's own record, and prints the sentences that answer their email, word for word. So each must read like a line that a friendly member of staff has just written to this customer.

- Write whole sentences, as "we" to "you", in the polite form. Put a field in braces: {field}.
- Each sentence answers one question and stands alone. Name the record in it by its number.
- A sentence with an empty field is left out, so give a field that is sometimes empty a sentence of its own.
- Dates are filled in as "3 March 2026". The sentence must be right on any day.
- To word each status well, start with a condition: when status is shipped or delivered: Your order ...
- State only what the fields hold. Add no number, promise or advice.

## Your answer
One JSON object and nothing else.
{"templates":[{"text":"..."}]}`;

/** The model sees the names and kinds of the fields and the choices of a status, and no other value. */
export async function suggestTemplates(
	sheet: FactSheet,
	rows: object[],
	model: Ask,
	instructions = '',
): Promise<Proposal[]> {
	const sample = rows.slice(0, SAMPLE_ROWS).map((row) => new Map(fieldsOf(row)));
	const names = [...new Set(sample.flatMap((row) => [...row.keys()]))].filter(
		(name) => !isPrivateName(name),
	);
	const described = names.map((name) => {
		const values = sample.map((row) => String(row.get(name) ?? '').trim());
		return `- ${name}: ${kindOf(name, values.filter(Boolean))}${values.includes('') ? ', sometimes empty' : ''}`;
	});
	const language = languageOfSheet(sheet) ?? `that of "${sheet.facts[0].text}"`;
	const prompt = [
		TASK,
		instructions && `## From the owner\n${instructions}`,
		`## The records of ${sheet.title ?? 'the business'}\nLanguage: ${language}\n${described.join('\n')}`,
		'Now give the JSON object.',
	];
	const entries = await askFor(model, prompt.filter(Boolean).join('\n\n'), 'templates');
	return entries.map((entry) => {
		const text = visibleLine(entry.text);
		const fields = { section: '', old: '', new: text, problem: problemOf(text, names) };
		return { ...proposal(fields), kind: 'template' };
	});
}

function fieldsOf(row: object, prefix = ''): [string, unknown][] {
	return Object.entries(row).flatMap(([name, value]): [string, unknown][] => {
		const inner: unknown = Array.isArray(value) ? value[0] : value;
		const isNested = typeof inner === 'object' && inner !== null && !(inner instanceof Date);
		return isNested ? fieldsOf(inner, `${prefix}${name}.`) : [[prefix + name, value]];
	});
}

function kindOf(name: string, values: string[]): string {
	const choices = [...new Set(values)];
	const isChoice = (value: string): boolean =>
		value.length <= MAX_CHOICE_LENGTH && /^[\p{L} _-]+$/u.test(value);
	const isStatus = roleOf(name) === 'status' && choices.length <= MAX_CHOICES;
	const isFlag = choices.every((it) => /^(true|false|yes|no|ja|nein|oui|non)$/i.test(it));
	if (!choices.length) return 'text';
	if ((isStatus || isFlag) && choices.every(isChoice)) return `one of ${choices.join(', ')}`;
	const [value] = valuesIn(values[0]);
	return value?.text === values[0] ? value.kind : 'text';
}

function problemOf(text: string, names: string[]): string {
	if (/[{}]/.test(text.replace(/\{[^{}]+\}/g, ''))) return 'It has a stray brace.';
	const template = readTemplate(text, 0);
	const slots = slotsOf(template).map(({ field }) => field);
	const unknown = [...slots, template.condition?.field].find((it) => it && !names.includes(it));
	if (unknown) return `The records have no field "${unknown}" that a customer may read.`;
	if (!slots.length && !template.condition) return 'It uses no field.';
	return wordingProblem(template.parts.filter((it) => typeof it === 'string').join('…'), []);
}

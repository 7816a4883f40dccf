/** Finds the title or the From, Sent, To and Subject lines above a whole earlier message. */
import { anyOf } from '../phrases';
import { ADDRESS, CLOCK, isBlank, isRule, normalise, YEAR_OR_DATE } from './lines';
import { FIELD_LABELS, FORWARDED_MESSAGE, ORIGINAL_MESSAGE } from './words';

type FieldKind = keyof typeof FIELD_LABELS;

const KIND_BY_LABEL = new Map(
	Object.entries(FIELD_LABELS).flatMap(([kind, labels]) =>
		labels.map((label): [string, FieldKind] => [label, kind as FieldKind]),
	),
);
/** Gmail renders a bold label as "*From:*". */
const LABELLED = /^\*{0,2}([^:：*]{1,20}?) ?\*{0,2}[:：]\*{0,2}(.*)$/;
const ORIGINAL = new RegExp(`^[-_=—]{2,} ?${anyOf(ORIGINAL_MESSAGE)} ?[-_=—]{2,}`, 'i');
const FORWARDED = new RegExp(
	`^(?:> ?)?(?:[-_=—]{2,} ?${anyOf(FORWARDED_MESSAGE)}|${anyOf(FORWARDED_MESSAGE)} ?:$)`,
	'i',
);
/** Help desks ask for the reply above such a line. */
const REPLY_ABOVE = /^[-#=_* ]{2,}.{0,40}\b(?:reply|write|respond) above this line/i;
/** GroupWise: ">>> Ana <ana@example.com> 4/3/25 9:15 >>>". */
const GROUPWISE = /^>>> .*\d:\d\d.{0,10} >>>$/;
const ZONED_TIME = /:\d\d [+-]\d{4}/;
const MAX_HEAD_LINES = 14;

export function isForwardTitle(line: string): boolean {
	return /[-_=—:]/.test(line) && FORWARDED.test(normalise(line));
}

export function isOriginalTitle(line: string): boolean {
	const text = normalise(line);
	return ORIGINAL.test(text) || REPLY_ABOVE.test(text) || GROUPWISE.test(text);
}

export function fieldIn(line: string): { kind?: FieldKind; value: string } | undefined {
	const match = LABELLED.exec(normalise(line));
	return match ? { kind: KIND_BY_LABEL.get(match[1].toLowerCase()), value: match[2] } : undefined;
}

export function startsFieldBlock(lines: string[], start: number, isReply: boolean): boolean {
	const first = fieldIn(lines[start]);
	if (!first) return false;
	if (!first.kind) return isReply && startsForeignBlock(lines, start);

	const values = readFields(lines.slice(start, start + MAX_HEAD_LINES));
	const dated = /\d/.test(values.date ?? '');
	// A journey has a From, a To and a Date too, but no address and no subject.
	const addressed = ADDRESS.test(`${values.from ?? ''} ${values.to ?? ''}`);
	const titled = values.from !== undefined && values.subject !== undefined;
	const expected = isReply || isRule(lines[start - 1] ?? '');
	// A form lists its sender, a date and a subject, but no recipient and no time zone.
	if (!expected && values.to === undefined && !ZONED_TIME.test(values.date ?? '')) return false;
	if (dated) return titled || (addressed && (isReply || CLOCK.test(values.date ?? '')));
	const complete = Object.keys(values).length >= 3;
	return (titled || complete) && addressed && expected;
}

/** The line after the From, Sent, To and Subject lines that begin at `start`. */
export function skipFields(lines: string[], start: number): number {
	let end = start;
	while (end < lines.length && end < start + MAX_HEAD_LINES && fieldIn(lines[end])?.kind) end++;
	return end;
}

function readFields(lines: string[]): Partial<Record<FieldKind, string>> {
	const values: Partial<Record<FieldKind, string>> = {};
	let last: FieldKind | undefined;
	let gap = 0;
	for (const line of lines) {
		const field = fieldIn(line);
		if (field?.kind) {
			// A second From belongs to another block.
			if (field.kind !== 'to' && field.kind in values) break;
			last = field.kind;
			values[last] = (values[last] ?? '') + field.value;
			gap = 0;
		} else if (++gap > 2 || (gap > 1 && !isBlank(line))) {
			break;
		} else if (last) {
			values[last] += normalise(line);
		}
	}
	return values;
}

/** Outlook's layout in a language that is not listed: a rule, a sender, a time and two more fields. */
function startsForeignBlock(lines: string[], start: number): boolean {
	if (!isRule(lines[start - 1] ?? '')) return false;
	const [from, date, to, subject] = lines.slice(start, start + 4).map(fieldIn);
	if (!from || !date || !to || !subject) return false;
	return ADDRESS.test(from.value) && YEAR_OR_DATE.test(date.value) && CLOCK.test(date.value);
}

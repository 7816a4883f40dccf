import { Problem } from '../problem';
import { type Columns, isKnownName, type Role, roleOf, sameName } from './columns';
import type { Row, Table } from './formats/document';
import { isInternal } from './internal';
import { hasLabel, isForNotes, isPrivateName, labelProblem } from './labels';
import { retirement } from './validity';

export interface ReadRow {
	number: number;
	text: string;
	section?: string;
	withheld?: string;
}

interface Column {
	at: number;
	name: string;
	role?: Role;
	isQuotable: boolean;
	/** For a column that says which rows are for customers. */
	publishes?: (value: string) => boolean;
}

const YES = /^(true|yes|y|x|1|✓|✔|✅|checked|ja|wahr|oui|vrai|s[ií]|sì|sim)$/i;
const NO = /^(false|no|n|0|nein|falsch|non|faux|nee|não|)$/i;
const PUBLISHED =
	/^(published|public|live|active|approved|done|customers?|everyone|veröffentlicht|öffentlich|aktiv|publiée?|publicad[oa])$/i;
const UNPUBLISHED =
	/^(draft|hidden|archived|inactive|unpublished|not started|in (progress|review)|staff|entwurf|brouillon|borrador)$/i;
const FORMULA_ERROR = /^#([A-Z/0]{3,6}[!?]|N\/?[AV]|#+)$/;

/** Each row as one text, with its column names. A layout that could be misread is refused. */
export function readTable(table: Table, settings: Columns, today: string): ReadRow[] {
	const { header, rows } = table;
	const width = (header ?? rows[0]).cells.length;
	const uneven = rows.find(({ cells }) => cells.length !== width);
	if (uneven)
		refuse(
			uneven,
			`does not have the ${width} cells of the ${header ? 'header' : 'first row'}, but ${uneven.cells.length}`,
			'Give every row the same cells, with quotes around one that holds the separator',
		);

	const columns = columnsOf(table, settings);
	const [question, answer, section, from, until] = (
		['question', 'answer', 'section', 'validFrom', 'validUntil'] as const
	).map((role) => columns.find((it) => it.role === role));
	const isFaq = Boolean(question?.isQuotable && answer?.isQuotable);
	const quotable = columns.filter(({ isQuotable }) => isQuotable);
	if (header && table.origin === 'spreadsheet') checkLayout(header, rows, isFaq ? [] : quotable);
	if (header && !settings.quotable?.length) checkNames(table, columns, isFaq);

	const isSectioned = isFaq && (!settings.quotable?.length || section?.isQuotable);
	let isInternalGroup = false;
	return rows.map(({ number, cells, section: caption }) => {
		const cell = (column?: Column): string => (column ? cells[column.at] : '');
		const named = quotable.filter(
			(it) => cell(it) && !(isFaq && [question, answer, section].includes(it)),
		);
		const isNamed = header && (isFaq || quotable.length > 1);
		const parts = named.map(
			(it) => `${isNamed && it.name ? `${it.name.replace(/:$/, '')}: ` : ''}${cell(it)}`,
		);
		const details =
			isNamed || parts.length < 2
				? parts.join('; ')
				: leadingTo(parts[0], parts.slice(1).join('; '));
		const text = isFaq
			? [leadingTo(cell(question), cell(answer)), details].join('\n').trim()
			: details;

		// A merged cell is saved as a value with empty cells below it.
		if (cell(section)) isInternalGroup = isInternal(cell(section));
		const tags = cells.filter(
			(value, at) => columns[at].isQuotable || value.split(' ').length <= 2,
		);
		const withheld =
			((isInternalGroup || tags.some(isInternal)) && 'internal') ||
			(columns.some((it) => it.publishes?.(cell(it)) === false) && 'not published') ||
			(quotable.some((it) => FORMULA_ERROR.test(cell(it))) && 'formula error') ||
			(isFaq && !cell(answer) && 'no answer') ||
			(!quotable.length && 'no quotable column') ||
			retirement(cell(from), cell(until), today);
		if (!withheld && tags.some(hasLabel)) throw labelProblem(`Row ${number}`);
		return { number, text, withheld, section: (isSectioned && cell(section)) || caption };
	});
}

function leadingTo(first: string, rest: string): string {
	return `${first}${/^$|[?？:.!]$/.test(first) ? '' : ':'} ${rest}`.trim();
}

function columnsOf({ header, rows }: Table, settings: Columns): Column[] {
	const names = (header?.cells ?? rows[0].cells.map(() => '')).map((it) => it.replace(/\s+/g, ' '));
	const valuesOf = (at: number): string[] => rows.map(({ cells }) => cells[at]);
	const roles = names.map((name): Role | undefined => {
		if (sameName(name, settings.validFrom)) return 'validFrom';
		if (sameName(name, settings.validUntil)) return 'validUntil';
		return isInternal(name) || isPrivateName(name) ? undefined : roleOf(name);
	});
	// Whatever their names, a column of questions makes a FAQ, whose answers stand beside them.
	const asking = roles.includes('question')
		? roles.indexOf('question')
		: names.findIndex(
				(_, at) => valuesOf(at).filter((it) => /[?？]$/.test(it)).length > rows.length / 2,
			);
	if (asking >= 0) roles[asking] = 'question';
	const beside = names[asking + 1];
	if (
		asking >= 0 &&
		beside !== undefined &&
		!roles.includes('answer') &&
		!isInternal(beside) &&
		!isPrivateName(beside)
	)
		roles[asking + 1] ??= 'answer';
	const isFaq = roles.includes('question') && roles.includes('answer');

	return names.map((name, at) => {
		const role = roles[at];
		const publishes = filterOf(
			isInternal(name) || hasLabel(name) ? 'hidden' : role,
			valuesOf(at),
			isFaq,
		);
		const isPlain =
			!publishes && !role?.startsWith('valid') && !isInternal(name) && valuesOf(at).some(Boolean);
		const byDefault = isFaq ? role === 'question' || role === 'answer' : isPlain;
		const isQuotable = settings.quotable?.length
			? settings.quotable.some((it) => sameName(name, it))
			: byDefault;
		return { at, name, role, publishes, isQuotable };
	});
}

function filterOf(role: Role | undefined, values: string[], isFaq: boolean): Column['publishes'] {
	if (role === 'status') {
		// "In stock" and "Sold out" are facts.
		const isTelling = values.some(
			(it) => (isFaq && it) || PUBLISHED.test(it) || UNPUBLISHED.test(it),
		);
		return isTelling
			? (value) => PUBLISHED.test(value.normalize('NFKC').replace(/\.$/, ''))
			: undefined;
	}
	if (!values.some((it) => it && (YES.test(it) || NO.test(it))) && values.some(Boolean))
		return undefined;
	if (role === 'shown') return (value) => YES.test(value);
	return role === 'hidden' ? (value) => !YES.test(value) : undefined;
}

/** With no Quotable Columns, the names alone must show what is for customers. */
function checkNames({ header, rows, origin }: Table, columns: Column[], isFaq: boolean): void {
	const advice = 'Name the Quotable Columns';
	const first = columns.find(({ isQuotable }) => isQuotable);
	for (const column of columns) {
		const { name, at, role, isQuotable, publishes } = column;
		const isTicked = rows.every(({ cells }) => /^(true|false|yes|no)$/i.test(cells[at]));
		if (isQuotable && (isPrivateName(name) || (origin !== 'page' && isForNotes(name)))) {
			throw new Problem(
				'privateLabel',
				`Row ${header!.number} names the column "${name}", which may not be for customers. ${advice}, with it or without, or take that column out. For notes that hold private remarks, use Import.`,
			);
		}
		if (isQuotable && !name && column !== first && origin === 'spreadsheet')
			refuse(header!, `has no name for column ${at + 1}`, `Give it one. Or: ${advice}`);
		if (
			isFaq &&
			!isQuotable &&
			!publishes &&
			!role &&
			isTicked &&
			new Set(rows.map(({ cells }) => cells[at])).size > 1
		) {
			refuse(
				header!,
				`has the column "${name}", which may say which rows are for customers`,
				`If it does, call it Published. If not: ${advice}`,
			);
		}
	}
}

/** A spreadsheet must be one table, in which each row says what it is about. */
function checkLayout(header: Row, rows: Row[], quotable: Column[]): void {
	const hasDigit = (row?: Row): boolean => /\d/.test(row?.cells.join() ?? '');
	rows.forEach((row, at) => {
		const filled = row.cells.filter(Boolean);
		const repeats = row.cells.filter(
			(cell, column) => cell && sameName(cell, header.cells[column]),
		).length;
		const standsApart =
			at > 0 && row.number > rows[at - 1].number + 1 && !hasDigit(row) && hasDigit(rows[at + 1]);
		const isHeader =
			repeats > 1 ||
			(quotable.length > 0 &&
				!hasDigit(row) &&
				(repeats > 0 || row.cells.some(isKnownName) || standsApart));
		if (filled.length > 1 && isHeader)
			refuse(row, 'looks like a second header', 'Give each table a source of its own');
		if (quotable.length < 2 || !filled.length || isInternal(filled.join('\t'))) return;
		if (filled.length === 1)
			refuse(row, 'has only one cell, like a heading or a note', 'Fill it or take it out');
		if (!row.cells[quotable[0].at])
			refuse(row, 'has nothing in its first column, as under a merged cell', 'Fill that in');
	});
}

function refuse({ number }: Row, fault: string, advice: string): never {
	throw new Problem(
		'unclearTable',
		`Row ${number} ${fault}. ${advice}. Import reads a sheet of any layout.`,
	);
}

import { isPeople, isPrivateName, roleOf } from '../columns';
import type { Objection } from '../entry';
import { plainText } from '../inline';
import type { DocumentWriter } from './document';
import { type Column, objectionTo, readColumns, type Table, type TableOptions } from './table';

const PEOPLE: Objection = { reason: 'list of people' };
const LISTS_PEOPLE =
	'A table that lists people is withheld. Give such rows as records, or name its Quotable Columns.';

/** Writes a FAQ as questions with answers, and any other table as a table. */
export function writeTable(out: DocumentWriter, given: Table, options: TableOptions): void {
	const table = withGroupsFilled(given);
	const columns = readColumns(table, options);
	const edge = options.columns?.quotable?.length ? undefined : secondTableIn(table, columns);
	if (edge === undefined) return writeColumns(out, table, columns, options);
	writeTable(out, slice(given, 0, edge), options);
	writeTable(out, { ...slice(given, edge), isList: false }, options);
}

/** Where a table starts beside the first. Further columns of the first would end in the same row. */
function secondTableIn({ rows }: Table, columns: Column[]): number | undefined {
	const aside = columns.filter(
		({ isAside, name, at }) => isAside && (name || rows.some(({ cells }) => cells[at])),
	);
	if (aside.length < 2 || aside.some(({ name, role }) => !name || role || isPrivateName(name))) {
		return undefined;
	}
	const [left, right] = [columns[0], aside[0]].map(({ at }) =>
		rows.map(({ cells }) => !!cells[at]),
	);
	const hasHoles = right.lastIndexOf(true) >= right.filter(Boolean).length;
	const hasTitle = !/\p{Ll}/u.test(aside[0].name) && /\p{Ll}/u.test(aside[1].name);
	return hasTitle || (!hasHoles && left.join() !== right.join()) ? aside[0].at : undefined;
}

function slice({ header, rows, isList }: Table, from: number, to?: number): Table {
	const cut = rows.map(({ place, cells }) => ({ place, cells: cells.slice(from, to) }));
	return {
		header: header?.slice(from, to),
		rows: cut.filter(({ cells }) => cells.some(Boolean)),
		isList,
	};
}

function writeColumns(
	out: DocumentWriter,
	table: Table,
	columns: Column[],
	options: TableOptions,
): void {
	const quotable = columns.filter(({ isQuotable }) => isQuotable);
	const [question, answer, section] = (['question', 'answer', 'section'] as const).map((role) =>
		quotable.find((column) => column.role === role),
	);
	const hidden = columns.filter((column) => !column.isQuotable);
	const isListed = Boolean(options.columns?.quotable?.length);
	const listsPeople = !isListed && !options.isPublished && isPeople(columns[0]?.name ?? '');
	if (listsPeople) out.warnings.push(LISTS_PEOPLE);
	for (const { name, role, objection, at, isAside } of isListed ? [] : hidden) {
		if (objection || (role && role !== 'remarks')) continue;
		if (!table.rows.some(({ cells }) => cells[at])) continue;
		const column = name ? `The column "${name}"` : `Column ${at + 1}, which has no name,`;
		const naming =
			options.isPublished || !name ? 'give it another name' : 'add it to Quotable Columns';
		const advice = isAside
			? 'delete the empty column before it, or move it below the table'
			: naming;
		out.warnings.push(`${column} is withheld. If customers may read it, ${advice}.`);
	}

	let heading: string | undefined;
	let isOpen = false;
	for (const { place, cells } of table.rows) {
		out.place = place;
		const cell = ({ at }: Column): string => inOneLine(cells[at] ?? '');
		const objection = listsPeople ? PEOPLE : objectionTo(cells, columns, options.today);
		if (objection || (question && answer && !cell(answer))) {
			const text = plainText(cells.join(' '));
			out.withhold(text, objection?.reason ?? 'no answer', objection?.warning);
			continue;
		}
		if (question && answer) {
			if (section && cell(section) !== (heading ?? '')) {
				heading = cell(section);
				out.paragraph([`## ${heading || 'FAQ'}`]);
			}
			const others = quotable.filter((it) => ![question, answer, section].includes(it) && cell(it));
			const lines = cells[answer.at].split('\n');
			const write = (): void => {
				out.paragraph(lines);
				for (const column of others)
					out.paragraph([`${table.header?.[column.at]}: ${cell(column)}`]);
			};
			if (cell(question)) out.question(cell(question), write);
			else write();
		} else if (quotable.length === 1) {
			out.paragraph((cells[quotable[0].at] ?? '').split('\n'));
		} else if (!table.header || table.isList) {
			const [name = '', ...values] = quotable.map(cell).filter(Boolean);
			out.paragraph([values.length ? `${name.replace(/:$/, '')}: ${values.join('; ')}` : name]);
		} else {
			if (!isOpen) {
				out.gap();
				// A marker in a header withholds the table, also when the owner has listed that column.
				out.line(pipes(quotable.map(({ at }) => table.header?.[at] ?? '')));
				out.line(pipes(quotable.map(() => '-')));
			}
			isOpen = true;
			out.line(pipes(quotable.map(cell)));
		}
		const kept = hidden.filter((it) => !it.objection && (!it.role || it.role === 'remarks'));
		const text = plainText(kept.map(cell).join(' '));
		if (text) out.withhold(text, isListed ? 'column not listed' : 'private column');
	}
	out.gap();
}

/** A merged cell is saved as a value with empty cells below it, and names all their rows. */
function withGroupsFilled(table: Table): Table {
	const { header, rows } = table;
	const section = header?.findIndex((name) => roleOf(name) === 'section') ?? -1;
	const at = Math.max(section, 0);
	const names = rows.map(({ cells }) => cells[at]).filter(Boolean);
	// Article numbers may be missing here and there, and a name that comes twice was not merged.
	const looksMerged =
		3 * names.length <= 2 * rows.length &&
		!names.some((it) => /\d/.test(it)) &&
		rows.every(({ cells }) => cells[1]);
	const areGroups = new Set(names).size === names.length && (section >= 0 || looksMerged);
	// Beside quantities or sizes, a row with an empty first cell would have no subject.
	const areVariants =
		names.filter((it) => /\p{L}{3}/u.test(it)).length > names.length / 2 &&
		rows.every(({ cells }) => cells[at] || !cells.some(Boolean) || /\d/.test(cells[at + 1]));
	if (!(areGroups || areVariants) || !rows[0]?.cells[at]) return table;
	let group = '';
	const filled = (cells: string[]): string[] =>
		Object.assign([...cells], { [at]: (group = cells[at] || group) });
	return { ...table, rows: rows.map(({ place, cells }) => ({ place, cells: filled(cells) })) };
}

/** The lines of a cell are most often a list, whose values must not run together. */
function inOneLine(cell: string): string {
	const lines = cell.split('\n').map((line) => line.replace(/\s+/g, ' ').trim());
	return lines
		.filter(Boolean)
		.reduce(
			(text, line) =>
				text ? `${text}${/[.,;:!?]$/.test(text.slice(-1)) ? '' : ';'} ${line}` : line,
			'',
		);
}

function pipes(cells: string[]): string {
	return `| ${cells.join(' | ')} |`;
}

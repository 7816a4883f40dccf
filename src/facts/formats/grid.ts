import { columnLabel, isPrivateNotes, roleOf } from '../columns';
import { markerOfHeading } from '../markers';
import { cellMarkdown } from './cell';
import { DocumentWriter, escaped, type FactDocument } from './document';
import {
	filled,
	isCaption,
	isList,
	isNewHeader,
	isStatement,
	isSubHeader,
	isText,
	namesColumns,
} from './grid-rows';
import { refuseUnknownColumns, sameName, type Table, type TableOptions } from './table';
import { writeTable } from './write-table';

const EXPORT_NOTE =
	/^(#.*:|\/\/|(exported|generated|printed|created|(last )?updated|exportiert|erstellt|aktualisiert|stand(?=:? \d)|mise? à jour|ac?tualizado|aggiornato|bijgewerkt)\b)/i;
const SAMPLE_ROWS = 30;
const NO_HEADER =
	'A table has no header, so all its columns are quotable. Add a first row that names them.';

/** Finds the tables, lists and lines of text that one sheet holds. */
export function readGrid(grid: string[][], options: TableOptions): FactDocument {
	const margin = grid.reduce(
		(least, cells) => (filled(cells) ? Math.min(least, cells.findIndex(Boolean)) : least),
		Infinity,
	);
	return new GridReader(
		grid.map((cells) => cells.slice(margin)),
		options,
	).read();
}

class GridReader {
	private readonly out = new DocumentWriter();
	private readonly width: number;
	private readonly headers: string[] = [];
	/** The table whose columns the next rows stand in, with those of its rows not yet written. */
	private table?: Table;
	private firstRow = '';
	/** The rows right under that table's header. */
	private sample: string[][] = [];
	private hasText = false;
	private followsText = false;
	private title = '';
	private caption?: 'plain' | 'marked';

	constructor(
		private readonly grid: string[][],
		private readonly options: TableOptions,
	) {
		this.width = grid.reduce((most, cells) => Math.max(most, filled(cells)), 0);
	}

	read(): FactDocument {
		this.grid.forEach((cells, index) => {
			if (!filled(cells) || cells.join() === this.firstRow) return;
			const place = `Row ${index + 1}`;
			const next = this.grid.slice(index + 1, index + 4).find(filled) ?? [];
			const followsGap = !filled(this.grid[index - 1] ?? []);
			if (!this.table && this.isExportNote(cells)) {
				this.out.place = place;
				this.out.withhold(cells.join(' '), 'comment');
			} else if (
				this.width > 1 &&
				isText(cells, next, this.table, followsGap || this.followsText)
			) {
				this.readText(index, next, place, followsGap);
			} else {
				this.readRow(index, next, place, followsGap || this.followsText);
			}
		});
		refuseUnknownColumns(this.headers, this.options.columns);
		this.writeRows();
		return this.out.finish();
	}

	private isExportNote(cells: string[]): boolean {
		return EXPORT_NOTE.test(cells.find(Boolean) ?? '') && filled(cells) < Math.max(2, this.width);
	}

	private readText(index: number, next: string[], place: string, followsGap: boolean): void {
		const { out } = this;
		const text = this.grid[index].filter(Boolean).join(' – ').replace(/^#+ /, '');
		const endsGroup = this.caption === 'plain' && followsGap && !this.followsText;
		const below = this.runFrom(index + 1);
		this.writeRows();
		out.place = place;
		if (!this.hasText && (!isStatement(text) || markerOfHeading(text))) {
			this.title = `# ${escaped(text)}`;
			out.paragraph([this.title]);
		} else if (isCaption(text, next, !below.length || isList(below, this.sample))) {
			// Right under a marked caption, it names a part of what that withholds.
			const isPart = this.caption === 'marked' && this.followsText && !followsGap;
			out.paragraph([`${isPart ? '###' : '##'} ${escaped(text)}`]);
			this.caption = isPart || markerOfHeading(text) ? 'marked' : 'plain';
		} else if (this.isFirstColumnUnlisted()) {
			out.withhold(text, 'column not listed');
		} else {
			// Only a heading ends a caption's group, and the title adds nothing to a fact.
			if (endsGroup) out.paragraph([this.title]);
			out.paragraph([escaped(text)]);
		}
		this.hasText = this.followsText = true;
	}

	private isFirstColumnUnlisted(): boolean {
		const { quotable = [] } = this.options.columns ?? {};
		const name = this.table?.header?.[0];
		return name !== undefined && quotable.length > 0 && !quotable.some((it) => sameName(it, name));
	}

	private readRow(index: number, next: string[], place: string, standsApart: boolean): void {
		const cells = this.grid[index];
		this.hasText = true;
		this.followsText = false;
		if (!this.table || (standsApart && isNewHeader(cells, next, this.table))) {
			this.writeRows();
			this.table = this.startTable(index);
			if (this.table.header) return;
		} else if (standsApart) {
			const startsList = isList(this.runFrom(index), this.sample, this.table.isList);
			if (startsList !== Boolean(this.table.isList)) this.writeRows();
			this.table.isList = startsList;
		}
		const { table } = this;
		if (table.header && !table.rows.length && isSubHeader(cells, table.header)) {
			table.header = withSubHeader(table.header, cells.map(escaped));
			this.headers.push(...cells, ...table.header);
		} else table.rows.push({ place, cells: cells.map(cellMarkdown) });
	}

	private startTable(index: number): Table {
		const cells = this.grid[index];
		this.firstRow = cells.join();
		this.sample = this.runFrom(index + 1).filter((row) => filled(row) > 1);
		const mayBeName = this.width > 1 || roleOf(cells[0]) || !cells[0].includes(' ');
		if (mayBeName && namesColumns(cells, this.sample)) {
			this.headers.push(...cells);
			// A column of notes often runs down the whole sheet, and is named only once.
			const notes = this.table?.header?.map((it) => (isForNotes(it) ? it : '')) ?? [];
			return {
				rows: [],
				header: cells.map((it, at) => escaped(columnLabel(it)) || notes[at] || ''),
			};
		}
		if (this.width > 1) this.out.warnings.push(NO_HEADER);
		return { rows: [] };
	}

	/** The first rows from `index` down to an empty one. */
	private runFrom(index: number): string[][] {
		const rows = this.grid.slice(index, index + SAMPLE_ROWS);
		const end = rows.findIndex((cells) => !filled(cells));
		return end < 0 ? rows : rows.slice(0, end);
	}

	private writeRows(): void {
		if (!this.table) return;
		writeTable(this.out, this.table, this.options);
		this.table.rows = [];
	}
}

function isForNotes(name: string): boolean {
	return roleOf(name) === 'remarks' || isPrivateNotes(name);
}

function withSubHeader(header: string[], cells: string[]): string[] {
	return Array.from({ length: Math.max(header.length, cells.length) }, (_, at) => {
		if (!cells[at]) return header[at] ?? '';
		return [header.slice(0, at + 1).findLast(Boolean), cells[at]].filter(Boolean).join(', ');
	});
}

import { isInternal } from '../../facts/internal';
import { isFields } from '../../model/json';
import { assertWithin, MAX_COLUMNS, MAX_LINES } from '../limits';
import { BLANK, type Block, rowOf } from './block';
import { looksLikeHtml, readHtml } from './html';
import { readNotes } from './notes';

/** Google Sheets adds it, and one new row would change it in all that follow. */
const ROW_NUMBER = 'row_number';

function fieldsOf(value: unknown, name: string): [name: string, text: string][] {
	if (Array.isArray(value) && !value.some(isFields)) return fieldsOf(value.join(', '), name);
	if (typeof value !== 'object') return String(value).trim() ? [[name, String(value).trim()]] : [];
	return Object.entries(value ?? {})
		.filter(([key]) => key !== ROW_NUMBER)
		.flatMap(([key, inner]) => fieldsOf(inner, name ? `${name}.${key}` : key));
}

const isMarked = ([name]: [string, string]): boolean => name.split(/[._]/).some(isInternal);
const isPage = ([, text]: [string, string]): boolean => text.includes('\n') || looksLikeHtml(text);

/** An item is a row. One that holds a page is that page, with its other fields as the heading. */
export function readItems(items: unknown[]): Block[] {
	assertWithin(items.length, MAX_LINES, 'items');
	return items.flatMap((item) => {
		const fields = fieldsOf(item, '');
		assertWithin(fields.length, MAX_COLUMNS, 'fields in an item');
		const cellsOf = (some: typeof fields): string[] =>
			some.map(([name, text]) => (name ? `${name}: ${text}` : text));
		const open = fields.filter((it) => !isMarked(it));
		const row = { ...rowOf(cellsOf(open.filter((it) => !isPage(it)))), isItem: true };
		const marked = cellsOf(fields.filter(isMarked)).map((cell) => ({
			...rowOf(['INTERNAL', cell]),
			isItem: true,
		}));
		const pages = open
			.filter(isPage)
			.flatMap(([name, text]) => [
				{ text: name, level: 1 },
				...(looksLikeHtml(text) ? readHtml(text) : readNotes(text)).map((block) =>
					block.level ? { ...block, level: block.level + 1 } : block,
				),
				BLANK,
			])
			.map((block) => (block.level ? { ...block, level: block.level + 1 } : block));
		if (!pages.length) return [row, ...marked];
		// An empty heading ends the one before it.
		return [{ text: row.text, level: 1 }, ...pages, { text: '', level: 1 }, ...marked];
	});
}

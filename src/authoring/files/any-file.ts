import { wordToHtml } from '../../facts/formats/word';
import { Problem } from '../../problem';
import { decodeText } from '../../text/decode';
import { assertWithin, MAX_CHARACTERS } from '../limits';
import type { Block } from './block';
import { looksLikeCsv, readCsv } from './csv';
import { readExcel } from './excel';
import { looksLikeHtml, readHtml } from './html';
import { readItems } from './items';
import { readNotes } from './notes';
import { readPdf } from './pdf';
import { isPdf, isZip, type Source } from './source';

function notReadable(): Problem {
	return new Problem(
		'sourceNotReadable',
		'This kind of file cannot be imported. Save it as text, CSV, .xlsx, .docx or PDF, with no password.',
	);
}

function itemsIn(text: string): unknown[] | undefined {
	try {
		return /^\s*[[{]/.test(text) ? [JSON.parse(text)].flat() : undefined;
	} catch {
		return undefined;
	}
}

export async function readBlocks({ content, fileName = '' }: Source): Promise<Block[]> {
	if (isPdf(content)) return await readPdf(content);
	if (isZip(content)) {
		// An archive has the names of its entries in the clear.
		if (content.includes('word/document')) return readHtml(await wordToHtml(content));
		if (content.includes('xl/workbook.xml')) return await readExcel(content);
		throw notReadable();
	}
	const text = typeof content === 'string' ? content.replace(/^\uFEFF/, '') : decodeText(content);
	if (text.indexOf('\0') !== text.lastIndexOf('\0') || /^(\{\\rtf|%PDF-)/.test(text))
		throw notReadable();
	assertWithin(text.length, MAX_CHARACTERS, 'characters');

	const extension = /\.(\w+)$/.exec(fileName.trim())?.[1].toLowerCase() ?? '';
	if (/^(md|markdown)$/.test(extension)) return readNotes(text);
	if (/^(csv|tsv)$/.test(extension)) return readCsv(text);
	if (/^x?html?$/.test(extension) || looksLikeHtml(text)) return readHtml(text);
	const items = itemsIn(text);
	if (items) return readItems(items);
	if (extension === 'json')
		throw new Problem('badJson', 'The file is not valid JSON. Export it again, or mend it.');
	return looksLikeCsv(text) ? readCsv(text) : readNotes(text);
}

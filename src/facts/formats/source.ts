import { Problem } from '../../problem';
import { decodeFactFile, refuseBinary, refuseOversize } from '../decode';
import { looksLikeCsv, readCsv } from './csv';
import type { FactDocument } from './document';
import { looksLikeHtml, readHtml } from './html';
import { readRows } from './rows';
import type { Columns } from './table';
import { isZip, MAX_WORD_BYTES, wordToHtml } from './word';

export interface Source {
	content: string | Buffer;
	/** Its extension tells the format. With no name, or .txt, the content does. */
	fileName?: string;
	columns?: Columns;
}

export interface Clock {
	/** As an ISO day. Facts that are not valid on it are withheld. */
	today: string;
	timeZone?: string;
}

export function isWord({ content }: Source): boolean {
	return Buffer.isBuffer(content) && isZip(content);
}

/** The checks that take no time, whatever the size. */
export function checkSource(source: Source): void {
	const { content } = source;
	if (typeof content !== 'string' && !Buffer.isBuffer(content)) {
		throw new Problem('factFileMissing', 'No fact file was given. Pass its text.');
	}
	if (isWord(source)) return refuseOversize(content.length, MAX_WORD_BYTES);
	// "Shorten it" is no advice for a PDF.
	if (content.slice(0, 5).toString() === '%PDF-') refuseBinary('%PDF-');
	refuseOversize(content.length);
}

export async function anyDocument(source: Source, clock: Clock): Promise<FactDocument> {
	if (!isWord(source)) return textDocument(source, clock);
	return readHtml(await wordToHtml(source.content as Buffer), clock);
}

export function textDocument({ content, fileName, columns }: Source, clock: Clock): FactDocument {
	const text =
		typeof content === 'string' ? content.replace(/^\uFEFF/, '') : decodeFactFile(content);
	refuseBinary(text);
	if (!text.trim()) {
		throw new Problem('factFileEmpty', 'The fact file is empty. Write one fact a line.');
	}
	if (text.includes('[object Object]')) {
		throw new Problem(
			'factsNotText',
			'The facts hold "[object Object]", which a list becomes when it is turned into text. Set Facts From to Rows, and connect the node that has the list.',
		);
	}
	const options = { ...clock, columns };
	switch (formatOf(text, fileName)) {
		case 'csv':
			return readCsv(text, options);
		case 'json':
			return readRows(text, options);
		case 'html':
			return readHtml(text, clock);
		default:
			return { text };
	}
}

function formatOf(text: string, fileName = ''): string {
	const extension = /\.(\w+)$/.exec(fileName.trim())?.[1].toLowerCase() ?? '';
	if (/^(md|markdown)$/.test(extension)) return 'markdown';
	if (/^(csv|tsv|tab)$/.test(extension)) return 'csv';
	if (extension === 'json' || /^\s*\[\s*\{\s*"/.test(text)) return 'json';
	if (/^x?html?$/.test(extension) || looksLikeHtml(text)) return 'html';
	return looksLikeCsv(text) ? 'csv' : 'markdown';
}

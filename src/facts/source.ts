import { stripVTControlCharacters } from 'node:util';
import { Problem } from '../problem';
import { decodeText } from '../text/decode';
import { withoutHiddenCharacters } from '../text/hidden-characters';
import type { Columns } from './columns';
import { looksLikeCsv, readCsv } from './formats/csv';
import type { Document } from './formats/document';
import { looksLikeHtml, readHtml } from './formats/html';
import { looksLikeMarkdown, readMarkdown } from './formats/markdown';
import { readPlain } from './formats/plain';
import { readRows } from './formats/rows';
import { isZip, MAX_WORD_BYTES, wordToHtml } from './formats/word';

export interface Source {
	content: string | Buffer;
	/** Its extension tells the format. With no name the content does. */
	fileName?: string;
	/** Where customers can read it. A reply that uses one of its facts links this. */
	link?: string;
	columns?: Columns;
	/** It is one page of a site, so its title does not name the business. */
	isPage?: boolean;
}

export const MAX_SOURCE_BYTES = 2_000_000;

const MAX_LINES = 100_000;
const IMPORT = 'Import it with Propose Facts';
const NOT_TEXT: [RegExp, string][] = [
	[/^\s{0,8}%PDF-/, `is a PDF. ${IMPORT}.`],
	[
		/^PK\p{Cc}{2}/u,
		`is not text. A Word file needs the Fact Sheet node or readFacts. For any other: ${IMPORT}.`,
	],
	[/^\{\\rtf/, 'is RTF. Save it as .docx or plain text.'],
	[/^(?:[^\0]\0|\0[^\0]){8}/, 'is UTF-16 with no byte order mark. Save it as UTF-8.'],
	[/\0[^]*\0/, 'is not text. Save it as text, Markdown, CSV, HTML or .docx.'],
	[
		/\[object Object\]$/m,
		'holds "[object Object]", which a list becomes when it is turned into text. Set Facts From to Rows, and connect the node that has the list.',
	],
];
/** Word saves its bullets as private-use characters. */
const WORD_BULLET = /[\uf0a7\uf0b7\uf0d8\uf0fc]/g;

export function isWord({ content }: Source): boolean {
	return Buffer.isBuffer(content) && isZip(content);
}

/** The checks that take no time, whatever the size. */
export function checkSource(source: Source): void {
	const { content, link } = source;
	if (typeof content !== 'string' && !Buffer.isBuffer(content)) {
		throw new Problem('factFileMissing', 'No fact file was given. Pass its text.');
	}
	if (link && !(/^https?:\/\/\S+$/.test(link) && URL.canParse(link))) {
		throw new Problem(
			'badLink',
			'The link of a source must be a whole address that starts with https:// or http://.',
		);
	}
	const limit = isWord(source) ? MAX_WORD_BYTES : MAX_SOURCE_BYTES;
	if (content.length <= limit) return;
	// "Shorten it" is no advice for a PDF.
	if (!isWord(source)) refuseBinary(content.slice(0, 13).toString().replaceAll('\0', ''));
	throw new Problem(
		'factFileTooLarge',
		`The fact file is larger than ${limit / 1_000_000} MB. Shorten it.`,
	);
}

export function decoded(content: string | Buffer): string {
	checkSource({ content });
	const text = typeof content === 'string' ? content : decodeText(content);
	refuseBinary(text.slice(0, 4000));
	return text;
}

export async function anyDocument(source: Source, timeZone?: string): Promise<Document> {
	if (!isWord(source)) return textDocument(source, timeZone);
	return readHtml(visible(await wordToHtml(source.content as Buffer)), source.link);
}

export function textDocument(
	{ content, fileName = '', link }: Source,
	timeZone?: string,
): Document {
	const text = visible(decoded(content));
	const has = (extensions: string): boolean =>
		new RegExp(`\\.(${extensions})\\s*$`, 'i').test(fileName);
	if (!text.trim()) return { lines: [] };
	if (text.split('\n', MAX_LINES + 1).length > MAX_LINES) {
		throw new Problem('factFileTooLarge', `The fact file has over ${MAX_LINES} lines. Shorten it.`);
	}
	if (has('mdx?|markdown')) return readMarkdown(text, link);
	if (has('csv|tsv|tab')) return readCsv(text);
	if (has('json') || /^\s*\[\s*\{\s*"/.test(text)) return readRows(text, timeZone);
	if (has('x?html?') || looksLikeHtml(text)) return readHtml(text, link);
	if (looksLikeCsv(text)) return readCsv(text);
	return !has('txt') && looksLikeMarkdown(text) ? readMarkdown(text, link) : readPlain(text);
}

/** The same text whatever its line ends, and without what no reader can see. */
function visible(text: string): string {
	const lines = text.normalize('NFC').replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n');
	return withoutHiddenCharacters(
		stripVTControlCharacters(lines).replace(WORD_BULLET, '•').replaceAll('\u00a0', ' '),
	);
}

function refuseBinary(start: string): void {
	const cause = NOT_TEXT.find(([signature]) => signature.test(start))?.[1];
	if (cause) throw new Problem('factFileNotText', `The fact file ${cause}`);
}

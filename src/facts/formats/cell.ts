import { stripVTControlCharacters } from 'node:util';
import { escapedLines } from './document';
import { readHtmlFragment } from './html';

const TAG = /<(p|br|ul|ol|div|a|b|strong|em|span)[\s/>]/i;
const EMPHASIS = /(?<![\p{L}\d*])(\*\*?)(?=[^\s*])([^*\n]{1,500})(?<!\s)\1(?![\p{L}\d*])/gu;
const LINK = /\[([^[\]\n]{1,200})\]\((https?:[^\s()]{1,500})\)/g;

/** A cell as Markdown. Help desks export their answers as HTML, and Notion with stars and links. */
export function cellMarkdown(source: string): string {
	const text = stripVTControlCharacters(source).trim();
	if (TAG.test(text)) return readHtmlFragment(text);
	return escapedLines(text.replace(EMPHASIS, '$2').replace(LINK, '$1 ($2)')).join('\n');
}

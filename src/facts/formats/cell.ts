import { escapedLines } from './document';
import { readHtmlFragment } from './html';

const TAG = /<(p|br|ul|ol|div|a|b|strong|em|span)[\s/>]/i;

/** A cell as Markdown. Help desks and shops export their answers as HTML. */
export function cellMarkdown(text: string): string {
	return TAG.test(text) ? readHtmlFragment(text) : escapedLines(text.trim()).join('\n');
}

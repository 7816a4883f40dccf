import type { FormatCallback, SelectorDefinition } from 'html-to-text';
import { htmlToText, onFirstUse } from '../libraries';

const LINE = { leadingLineBreaks: 1, trailingLineBreaks: 1 };

const each = (tags: string, rest: Omit<SelectorDefinition, 'selector'>): SelectorDefinition[] =>
	tags.split(' ').map((selector) => ({ selector, ...rest }));

/** The target follows the label, unless the label already shows it. */
const link: FormatCallback = (element, walk, builder) => {
	let label = '';
	builder.pushWordTransform((word) => ((label += word), word));
	walk(element.children, builder);
	builder.popWordTransform();
	const href: string = element.attribs.href ?? '';
	const mailbox = /^mailto:([^\s?]+)/i.exec(href)?.[1];
	const bare = (url: string): string => url.replace(/^https?:\/\/|\/$/gi, '');
	if (mailbox && label && !label.includes('@')) builder.addInline(` <${mailbox}>`);
	if (/^https?:\/\/\S+$/i.test(href) && label && bare(href) !== bare(label)) {
		builder.addInline(` (${href})`);
	}
};

const converter = onFirstUse(() =>
	htmlToText().compile({
		wordwrap: false,
		whitespaceCharacters: ' \t\r\n\f\u00a0\u200b',
		formatters: { link },
		selectors: [
			...each('div tr li dt dd section article header footer address center form caption', {
				format: 'block',
				options: LINE,
			}),
			...each('h1 h2 h3 h4 h5 h6 dl', { format: 'paragraph' }),
			...each('td th', { format: 'inlineSurround', options: { suffix: ' ' } }),
			...each('a', { format: 'link' }),
			...each('ul', { options: { itemPrefix: '- ' } }),
			...each('hr', { format: 'blockString', options: { ...LINE, string: '_'.repeat(32) } }),
		],
	}),
);

/** Plain text, with quotations marked by ">". */
export function layOut(html: string): string {
	return converter()(html)
		.replace(/^(?:> )+(?=>)/gm, (marks) => marks.replaceAll(' ', ''))
		.replace(/(?<! ) +$|^ (?=\d+\. )/gm, '')
		.replace(/\n{3,}/g, '\n\n');
}

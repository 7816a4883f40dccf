import type MarkdownIt from 'markdown-it';

const MARKUP = /[*_`[<&\\~]/;
const TEMPLATE_LINK = /\]\(\{\{[^{}]{0,200}\}\}[^()\s]{0,200}\)/g;

let parser: MarkdownIt | undefined;

/** One line of Markdown as the text that a reader of a plain mail would need. */
export function plainText(markdown: string): string {
	const text = MARKUP.test(markdown) ? render(markdown.replace(TEMPLATE_LINK, ']()')) : markdown;
	return text.replace(/\s+/g, ' ').trim();
}

function render(markdown: string): string {
	parser ??= new (require('markdown-it') as typeof MarkdownIt)({ html: true });
	let text = '';
	let target = '';
	let struck = 0;
	for (const token of parser.parseInline(markdown, {})[0]?.children ?? []) {
		if (token.tag === 's') struck += token.nesting;
		else if (struck) continue;
		else if (token.type === 'text' || token.type === 'code_inline') text += token.content;
		else if (token.type === 'html_inline') text += /^<br/i.test(token.content) ? ' ' : '';
		else if (token.type === 'link_open') target = token.attrGet('href') ?? '';
		else if (token.type === 'link_close') text += shownTarget(text, target);
	}
	return text;
}

/** A relative link means nothing in a mail, and a link that spells out its target needs no more. */
function shownTarget(textSoFar: string, href: string): string {
	if (!/^(https?:\/\/|mailto:|tel:)/i.test(href)) return '';
	const target = href.replace(/^(mailto|tel):/i, '');
	const bare = target.replace(/^https?:\/\//i, '').replace(/\/$/, '');
	return textSoFar.slice(-bare.length - 1).includes(bare) ? '' : ` (${target})`;
}

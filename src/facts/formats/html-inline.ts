import { escaped } from './document';
import { type Element, holdsNoText, type HtmlNode, isElement, textOf } from './html-tree';

export interface InlineContext {
	/** Whether an element is left out, for which the caller keeps the account. */
	skips(element: Element): boolean;
	/** The address against which relative links resolve. */
	base?: string;
}

export const BLOCK_TAG =
	/^(address|article|blockquote|body|caption|center|dd|details|div|dl|dt|fieldset|figcaption|figure|form|h[1-6]|header|hr|html|legend|li|main|ol|p|pre|section|summary|table|tbody|td|tfoot|th|thead|tr|ul)$/;

/** These cannot be in the text, and stand for bold until it is clear what a bold run is. */
const [BOLD, END_BOLD] = ['\u0001', '\u0002'];
const BOLD_MARKS = /[\u0001\u0002]/g;
const CENTS = /(?:([$€£] ?\d[\d,.]*?)[.,]?|(\d)[.,]?)<sup>(\d\d)<\/sup>( ?[$€£])?/g;

/** Text and inline elements as lines of Markdown. A question in bold gets a line of its own. */
export function inlineLines(nodes: HtmlNode[], context: InlineContext): string[] {
	const text = nodes.map((node) => render(node, context)).join('');
	return text
		.replace(/\u0002( *)\u0001/g, '$1')
		.replace(/\n( *)\u0002/g, `${END_BOLD}\n`)
		.replace(/^( *\u0001[^\u0002\n]*\? *\u0002)(?= *\S)/, '$1\n')
		.replace(CENTS, (whole, before?: string, digit?: string, cents?: string, sign?: string) => {
			if (before) return `${before}.${cents}`;
			return sign ? `${digit},${cents}${sign}` : whole;
		})
		.split('\n')
		.map((line) => {
			const words = line.replace(BOLD_MARKS, '').replace(/ +/g, ' ').trim();
			return words && /^ *\u0001[^\u0002]*\u0002[ :]*$/.test(line) ? `**${words}**` : words;
		});
}

/** On one line, and with no bold. */
export function inlineText(nodes: HtmlNode[], context: InlineContext): string {
	return inlineLines(nodes, context).map(withoutBold).filter(Boolean).join(' ');
}

export function withoutBold(line: string): string {
	return line.startsWith('**') ? line.slice(2, -2) : line;
}

function render(node: HtmlNode, context: InlineContext): string {
	if (node.nodeType === 3) return escaped(node.data.replace(BOLD_MARKS, ''));
	if (!isElement(node) || holdsNoText(node) || context.skips(node)) return '';
	if (node.name === 'br') return '\n';
	const inner = node.children.map((child) => render(child, context)).join('');
	if (!inner.trim()) return inner;
	if (/^(b|strong)$/.test(node.name)) return BOLD + inner.replace(BOLD_MARKS, '') + END_BOLD;
	if (/^(s|del|strike)$/.test(node.name)) return inner.replace(/[^\n]+/g, '<del>$&</del>');
	if (node.name === 'sup' && /^\d{1,2}$/.test(inner)) return `<sup>${inner}</sup>`;
	if (node.name === 'a') return link(node, inner, context);
	if (node.name === 'li') return `\n- ${inner.trim()}\n`;
	return BLOCK_TAG.test(node.name) ? `\n${inner.trim()}\n` : inner;
}

function link(anchor: Element, inner: string, { base }: InlineContext): string {
	const { href = '', id = '' } = anchor.attribs;
	// As Word's footnotes come out of mammoth.
	if (/^#(foot|end)note-ref-/.test(href)) return '';
	if (/^(foot|end)note-ref-/.test(id)) return `[^${href.slice(1)}]`;
	if (!href || href.startsWith('#') || !URL.canParse(href, base) || inner.includes('\n'))
		return inner;
	const url = new URL(href, base);
	// Google Docs sends every link through its own redirect.
	const isRedirect = url.href.startsWith('https://www.google.com/url?');
	const target =
		(isRedirect && url.searchParams.get('q')) || (URL.canParse(href) ? href.trim() : url.href);
	if (textOf(anchor) === target || /[\s<>|]/.test(target)) return inner;
	return `[${inner}](<${target}>)`;
}

import type MarkdownIt from 'markdown-it';

const MARKUP = /[*_`[<&\\~]|\u0336/;
/** Word and Google Docs leave spaces inside the tildes, which Markdown does not take as struck. */
const STRUCK = /~~[^~]{1,2000}~~|(?:[^\u0336]\u0336)+/gu;
const STRUCK_TAG = /^<(\/?)(?:s|del|strike)[ >]/i;
const HIDDEN = /<(span|p) [^<>]{0,200}(?:\bhidden\b|display: ?none).*?(?:<\/\1>|$)/gi;
const RAISED = /<sup>(\d{1,2})<\/sup>/gi;
const TEMPLATE_LINK = /\]\(\{\{[^{}]{0,200}\}\}[^()\s]{0,200}\)/g;

const DEFINITION = /^\[(?!\^)([^[\]]{1,100})\]: +<?([^\s<>]{1,500})>?(?: +"[^"]*")?\s*$/;
const REFERENCE = /\[([^[\]]{1,200})\]\[([^[\]]{0,100})\]/g;

let parser: MarkdownIt | undefined;

/** Writes each `[text][label]` out as a link, and blanks the lines that define the labels. */
export function inlineReferences(lines: string[]): string[] {
	const definitions = lines.map((line) => DEFINITION.exec(line));
	const targets = new Map(
		definitions.flatMap((match) => (match ? [[match[1].toLowerCase(), match[2]]] : [])),
	);
	if (!targets.size) return lines;
	const writeOut = (whole: string, text: string, label: string): string => {
		const target = targets.get((label || text).toLowerCase());
		return target ? `[${text}](${target})` : whole;
	};
	return lines.map((line, at) => (definitions[at] ? '' : line.replace(REFERENCE, writeOut)));
}

/** One line of Markdown as the text that a reader of a plain mail would need. */
export function plainText(markdown: string): string {
	const text = MARKUP.test(markdown) ? render(prepared(markdown)) : markdown;
	return text.replace(/\s+/g, ' ').trim();
}

function prepared(markdown: string): string {
	const raise = (_: string, digits: string): string =>
		digits.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]);
	return markdown
		.replace(TEMPLATE_LINK, ']()')
		.replace(STRUCK, '')
		.replace(HIDDEN, '')
		.replace(RAISED, raise);
}

function render(markdown: string): string {
	parser ??= new (require('markdown-it') as typeof MarkdownIt)({ html: true });
	let text = '';
	let target = '';
	let struck = 0;
	for (const token of parser.parseInline(markdown, {})[0]?.children ?? []) {
		const tag = token.type === 'html_inline' && STRUCK_TAG.exec(token.content);
		if (tag) struck = Math.max(0, struck + (tag[1] ? -1 : 1));
		else if (token.tag === 's') struck += token.nesting;
		else if (struck) continue;
		else if (token.type === 'text' || token.type === 'code_inline') text += token.content;
		else if (token.type === 'html_inline')
			text += /^<(br|\/(t[dh]|p|li|summary)>)/i.test(token.content) ? ' ' : '';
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

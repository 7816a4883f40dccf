import { setImmediate as nextTurn } from 'node:timers/promises';
import { htmlparser } from '../libraries';
import { MAX_HTML_DEPTH, MAX_HTML_ELEMENTS, MAX_TEXT_CHARS } from '../limits';
import { hidesElement, hidesText, readRules, styleOf, type Style } from './styles';

interface Element {
	style: Style;
	hidden?: boolean;
	inLink?: boolean;
	depth: number;
	endTag?: string;
}

const LAID_OUT =
	/^(a|p|div|br|hr|h\d|pre|blockquote|table|t[rdh]|[uod]l|li|d[td]|section|article|header|footer|address|center|form|caption)$/;
/** Each level of these goes over all the text inside it again. */
const COSTLY = /^(blockquote|[uo]l|a)$/;
const SLICE_CHARS = 8 * 1024;
const MAX_OPEN_ELEMENTS = 1000;

/** What a reader sees, as HTML that is small and shallow enough to convert in one go. */
export async function visibleHtml(
	source: string,
	onText?: (text: string, style: Style, inLink: boolean) => void,
): Promise<{ html: string; cut: boolean }> {
	const rules = readRules(source);
	const open: Element[] = [];
	const current = (): Element => open.at(-1) ?? { style: {}, depth: 0 };
	let [html, chars, elements] = ['', 0, 0];

	const parser = new (htmlparser().Parser)(
		{
			onopentag(name, attributes): void {
				const outer = current();
				const style = styleOf(name, attributes, rules, outer.style);
				const hidden = outer.hidden || hidesElement(name, attributes, style);
				const element: Element = {
					style,
					hidden,
					inLink: outer.inLink || name === 'a',
					depth: outer.depth,
				};
				open.push(element);
				if (hidden || !LAID_OUT.test(name)) return;
				const isEmpty = name === 'br' || name === 'hr';
				if (outer.depth >= MAX_HTML_DEPTH && !isEmpty) {
					html += ' ';
					return;
				}
				const tag = plainTag(name, attributes);
				// Outlook draws its rule above an earlier message as a border.
				if (name === 'div' && /border-top: ?solid/i.test(attributes.style)) html += '<hr>';
				html += name === 'a' ? `<a href="${escape(attributes.href?.trim() ?? '')}">` : `<${tag}>`;
				if (!isEmpty) element.endTag = `</${tag}>`;
				element.depth += COSTLY.test(tag) ? 10 : 1;
				elements++;
			},
			onclosetag(): void {
				html += open.pop()?.endTag ?? '';
			},
			ontext(text): void {
				const { hidden, style, inLink } = current();
				if (hidden || chars > MAX_TEXT_CHARS) return;
				const short = text.slice(0, MAX_TEXT_CHARS + 1).replace(/(\s\s)\s{10}\s*/g, '$1');
				html += hidesText(style) ? ' ' : escape(short);
				if (!hidesText(style)) onText?.(short, style, inLink === true);
				chars += text.length > MAX_TEXT_CHARS ? text.length : short.length;
			},
		},
		{ recognizeSelfClosing: true },
	);

	for (let start = 0, end; start < source.length; start = end) {
		if (chars > MAX_TEXT_CHARS || elements > MAX_HTML_ELEMENTS) return { html, cut: true };
		if (start > 0) await nextTurn();
		end = source.indexOf('<', start + SLICE_CHARS);
		if (end < 0) end = source.length;
		parser.write(source.slice(start, end));
		// The parser's cost grows with the square of the depth.
		if (open.length < MAX_OPEN_ELEMENTS) continue;
		parser.reset();
		open.splice(0, Infinity, { style: {}, depth: MAX_HTML_DEPTH });
	}
	parser.end();
	return { html, cut: chars > MAX_TEXT_CHARS };
}

/** Word writes each line as a paragraph, and editors indent with a blockquote that has no border. */
function plainTag(name: string, { style = '', class: classes = '' }: Style): string {
	if (name === 'p' && /^(x_)?Mso/.test(classes)) return 'div';
	const indents = /border: ?none/i.test(style) && !/border-left/i.test(style);
	return name === 'blockquote' && indents ? 'dl' : name;
}

function escape(text: string): string {
	return text.replace(/[&<"]/g, (char) => `&#${char.charCodeAt(0)};`);
}

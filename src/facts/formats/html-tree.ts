import type * as HtmlParser from 'htmlparser2';
import { Problem } from '../../problem';

export type HtmlNode = ReturnType<typeof HtmlParser.parseDocument>['children'][number];
export type Element = Extract<HtmlNode, { attribs: object }>;

const MAX_DEPTH = 250;
const NO_TEXT = /^(script|style|noscript|template|svg|head|title|iframe|object|select|textarea)$/;

export function parseHtml(html: string): HtmlNode[] {
	const { DomHandler, Parser } = require('htmlparser2') as typeof HtmlParser;
	class Handler extends DomHandler {
		override onopentag(name: string, attributes: Record<string, string>): void {
			if (this.tagStack.length > MAX_DEPTH) {
				throw new Problem(
					'factFileTooDeep',
					`The page nests its elements over ${MAX_DEPTH} deep. Save only its content.`,
				);
			}
			super.onopentag(name, attributes);
		}
	}
	const handler = new Handler();
	new Parser(handler).end(html);
	return handler.root.children;
}

export function isElement(node: HtmlNode): node is Element {
	return 'attribs' in node;
}

export function holdsNoText({ name }: Element): boolean {
	return NO_TEXT.test(name);
}

export function elementsIn(nodes: HtmlNode[], found: Element[] = []): Element[] {
	for (const node of nodes.filter(isElement)) {
		found.push(node);
		elementsIn(node.children, found);
	}
	return found;
}

export function ownText({ children }: Element): string {
	return children.map((node) => (node.nodeType === 3 ? node.data : '')).join('');
}

export function textOf(node: HtmlNode): string {
	if (node.nodeType === 3) return node.data;
	if (!isElement(node) || holdsNoText(node)) return '';
	return node.children.map(textOf).join(' ').replace(/\s+/g, ' ').trim();
}

export function ancestorsOf({ parent }: HtmlNode): Element[] {
	return parent && isElement(parent) ? [parent, ...ancestorsOf(parent)] : [];
}

export function elementBefore(node: HtmlNode): Element | undefined {
	let before = node.prev;
	while (before && !isElement(before)) before = before.prev;
	return before ?? undefined;
}

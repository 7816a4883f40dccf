import type * as HtmlParser from 'htmlparser2';
import { Problem } from '../../problem';

export type HtmlNode = ReturnType<typeof HtmlParser.parseDocument>['children'][number];
export type Element = Extract<HtmlNode, { attribs: object }>;

const MAX_DEPTH = 250;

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
	const handler = new Handler(undefined, { withStartIndices: true });
	new Parser(handler, { recognizeSelfClosing: true }).end(html);
	return handler.root.children;
}

export function isElement(node: HtmlNode): node is Element {
	return 'attribs' in node;
}

export function elementsIn(nodes: HtmlNode[], found: Element[] = []): Element[] {
	for (const node of nodes.filter(isElement)) {
		found.push(node);
		elementsIn(node.children, found);
	}
	return found;
}

export function textOf(node: HtmlNode): string {
	if (node.nodeType === 3) return node.data;
	return isElement(node) ? node.children.map(textOf).join('') : '';
}

export function ancestorsOf({ parent }: HtmlNode): Element[] {
	return parent && isElement(parent) ? [parent, ...ancestorsOf(parent)] : [];
}

export function elementBefore({ prev }: Element): Element | undefined {
	const before = prev && !isElement(prev) ? prev.prev : prev;
	return before && isElement(before) ? before : undefined;
}

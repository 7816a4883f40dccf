import { parseDocument } from 'htmlparser2';
import { assertWithin, MAX_CHARACTERS, MAX_COLUMNS } from '../limits';
import { BLANK, type Block, rowOf } from './block';

type Node = ReturnType<typeof parseDocument>['children'][number];
type Element = Extract<Node, { attribs: unknown }>;

/** A closed accordion is hidden by a style, so hidden text is read. Struck text is not. */
const SKIPPED = /^(head|script|style|template|noscript|svg|nav|select|del|s|strike)$/;
const INLINE =
	/^(a|abbr|b|bdi|bdo|cite|code|em|font|i|img|ins|kbd|label|mark|q|small|span|strong|su[bp]|time|u|wbr)$/;
const HEADING = /^h[1-6]$/;

const childrenOf = ({ children }: Element): Element[] => children.filter((it) => 'attribs' in it);

function has(element: Element, name: RegExp): boolean {
	return childrenOf(element).some((child) => name.test(child.name) || has(child, name));
}

function rowsOf(element: Element): Element[] {
	return childrenOf(element).flatMap((child) => (child.name === 'tr' ? child : rowsOf(child)));
}

/** A cell that spans others is repeated in each, so that every row is whole. */
function readTable(table: Element): Block[] {
	const rows = rowsOf(table);
	const grid = rows.map((): string[] => []);
	let characters = 0;
	rows.forEach((row, top) => {
		const cells = childrenOf(row);
		let left = 0;
		for (const { children, attribs } of cells) {
			while (grid[top][left] !== undefined) left++;
			const text = blocksOf(children)
				.map((it) => it.text)
				.join('\n');
			const width = cells.length > 1 ? Math.max(1, Number(attribs.colspan) || 1) : 1;
			assertWithin(left + width, MAX_COLUMNS, 'columns');
			for (const spanned of grid.slice(top, top + Math.max(1, Number(attribs.rowspan) || 1))) {
				assertWithin((characters += (text.length + 1) * width), MAX_CHARACTERS, 'characters');
				for (let at = left; at < left + width; at++) spanned[at] = text;
			}
		}
	});
	const caption = childrenOf(table).filter(({ name }) => name === 'caption');
	const titles = blocksOf(caption).map(({ text }) => rowOf([text]));
	return [BLANK, ...titles, ...grid.map((row) => rowOf(Array.from(row, (it) => it ?? ''))), BLANK];
}

function blocksOf(nodes: Node[]): Block[] {
	const blocks: Block[] = [];
	let [line, bullet, indent, isPre] = ['', '', '', false];

	function endLine(): void {
		for (const written of isPre ? line.split('\n') : [line.replace(/\s+/g, ' ').trim()]) {
			if (!written) continue;
			blocks.push({ text: bullet ? indent.slice(2) + bullet + written : indent + written });
			bullet = '';
		}
		line = '';
	}

	function visit(node: Node): void {
		if (node.nodeType === 3) line += node.data;
		if (!('attribs' in node)) return;
		const { name, attribs, children } = node;
		if (SKIPPED.test(name) || /line-through/.test(attribs.style ?? '')) return;
		if (INLINE.test(name)) {
			// Without the mark, $5 with footnote 1 would read $51.
			if (name === 'sup') line += '^';
			if (name === 'img' && attribs.alt) line += ` ${attribs.alt} `;
			children.forEach(visit);
			const target = /^(?:mailto:|(?=https?:))(.+)/.exec(attribs.href ?? '')?.[1];
			if (target && !line.includes(target)) line += ` (${target})`;
			return;
		}
		endLine();
		if (HEADING.test(name)) {
			const text = blocksOf(children).map((it) => it.text);
			blocks.push({ text: text.join(' '), level: Number(name[1]) });
		} else if (name === 'table' && !has(node, /^(table|h[1-6])$/)) {
			for (const row of readTable(node)) blocks.push(row);
		} else if (name === 'ul' || name === 'ol') {
			let step = Number(attribs.start) || 1;
			indent += '  ';
			for (const child of children) {
				if ('attribs' in child && child.name === 'li')
					bullet = name === 'ol' ? `${step++}. ` : '- ';
				visit(child);
			}
			endLine();
			[indent, bullet] = [indent.slice(2), ''];
			if (!indent) blocks.push(BLANK);
		} else {
			if (name === 'pre') isPre = true;
			children.forEach(visit);
			endLine();
			if (name === 'pre') isPre = false;
		}
	}

	nodes.forEach(visit);
	endLine();
	return blocks;
}

export function readHtml(html: string): Block[] {
	return blocksOf(parseDocument(html).children);
}

export function looksLikeHtml(text: string): boolean {
	return /^\s*<(!doctype|!--|\?xml|[a-z])/i.test(text) && /<\/(p|div|li|td|h\d|body)>/i.test(text);
}

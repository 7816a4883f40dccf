import { withoutHiddenCharacters } from '../../text/hidden-characters';
import { isInternal } from '../internal';
import { type Document, type Line, type Row, tableLine } from './document';
import { Page } from './html-page';
import {
	type Element,
	elementBefore,
	elementsIn,
	type HtmlNode,
	isElement,
	parseHtml,
	textOf,
} from './html-tree';
import { isHeader, MAX_COLUMNS, refuseWide } from './header';

const BLOCK =
	/^(address|article|blockquote|button|caption|dd|details|div|dl|dt|figcaption|figure|h[1-6]|header|hr|li|ol|p|pre|section|summary|table|td|th|tr|ul)$/;
const INDENT = 4;

export function looksLikeHtml(text: string): boolean {
	return /^\s*(<\?xml[^>]*>\s*)?<(!doctype|html|head|body|main|article|section|div|h1|h2|p|ul|dl|table)\b/i.test(
		text.slice(0, 5000).replace(/<!--[^]*?-->/g, ''),
	);
}

export function readHtml(html: string, link?: string): Document {
	const nodes = parseHtml(html);
	const page = new Page(elementsIn(nodes));
	const { about } = page;
	const reader = new Reader(html, page, link ?? about.link);
	return {
		...about,
		lines: reader.read(page.main ? [page.main] : nodes),
		withheld: reader.withheld,
	};
}

/** A cell of a web shop's or a CMS's table may hold HTML. */
export function cellText(cell: string): string {
	return /<\/(p|li|div|span|a|b|strong|em)>|<br\b/.test(cell)
		? joined(readHtml(cell).lines)
		: withoutHiddenCharacters(cell).trim();
}

function joined(lines: Line[]): string {
	return lines
		.map(({ text, withheld }) => (withheld ? '' : text.trim()))
		.filter(Boolean)
		.join('\n');
}

class Reader {
	readonly withheld: NonNullable<Document['withheld']> = [];
	private lines: Line[] = [];
	/** The line that is being filled, and what the next one will be. */
	private open?: Line;
	private next: Partial<Line> = {};
	private within: Pick<Line, 'kind' | 'depth' | 'isBold'> = { kind: 'text', depth: 0 };
	private readonly counts = new Map<Element, number>();
	private position = { index: 0, line: 1 };

	constructor(
		private readonly html: string,
		private readonly page: Page,
		private readonly base?: string,
	) {}

	read(nodes: HtmlNode[]): Line[] {
		const { lines, within } = this;
		[this.lines, this.within] = [[], { kind: 'text', depth: 0 }];
		nodes.forEach((node) => this.visit(node));
		this.end();
		const found = this.lines;
		[this.lines, this.within] = [lines, within];
		return found;
	}

	private visit(node: HtmlNode): void {
		if (node.nodeType === 3)
			return this.write(
				withoutHiddenCharacters(node.data).replace(/\s+/g, (gap) =>
					gap.includes('\n') ? ' ' : gap,
				),
				node,
			);
		if (node.nodeType === 8) return this.comment(node.data, node);
		if (!isElement(node) || this.page.isFurniture(node)) return;
		const reason = this.page.withholds(node);
		if (!reason) return this.element(node);
		if (!textOf(node).trim()) return;
		this.withheld.push({ line: this.lineOf(node), reason });
		// A line that is struck whole takes along what stands under it.
		if (reason === 'struck out' && /^(\W|\d+[.)])? ?$/.test(this.open?.text ?? ''))
			(this.open ?? this.start(node)).withheld = reason;
	}

	private element(element: Element): void {
		const { name, attribs, children } = element;
		const { within } = this;
		const indent = Number(attribs['data-indent'] ?? 0);
		if (name === 'br') {
			const isAdjacent = Boolean(this.open);
			if (isAdjacent && within.kind !== 'text') return this.write(' ', element);
			this.end();
			this.next = { depth: within.depth + indent, ...this.next, isAdjacent };
			return;
		}
		if (name === 'sup' && /^\d+$/.test(textOf(element))) {
			return this.write(
				textOf(element).replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[+digit]),
				element,
			);
		}
		if (BLOCK.test(name)) this.end();
		// Page builders put a name and its price in boxes side by side.
		if (isBox(element) && isBox(elementBefore(element))) this.next.isAdjacent = true;
		if (/^(img|hr)$/.test(name) && !this.open) this.add('break', '', element);
		if (name === 'pre')
			return this.add('code', codeOf(element).replace(/^\n/, '').trimEnd(), element, indent);
		if (name === 'table' && this.table(element)) return;
		if (name === 'li') this.next = { text: `${this.signOf(element)} `, depth: within.depth };

		if (/^h\d$/.test(name) && within.kind === 'text')
			this.within = { kind: 'heading', depth: +name[1] };
		else if (/^(dt|summary)$/.test(name))
			this.within = { kind: 'term', depth: within.depth - +(name === 'summary') * INDENT };
		else if (/^(li|dd|details)$/.test(name))
			this.within = { ...within, depth: within.depth + INDENT };
		else if (/^(b|strong)$/.test(name)) this.within = { ...within, isBold: true };
		children.forEach((child) => this.visit(child));
		this.within = within;

		if (name === 'a') this.target(attribs.href ?? '', textOf(element));
		if (BLOCK.test(name)) this.end();
		if (name === 'li') this.next = {};
	}

	private write(text: string, node: HtmlNode): void {
		if (!this.open && !/[^\s]/.test(text) && !text.includes('\t')) return;
		const line = this.open ?? this.start(node);
		if (/[\p{L}\p{N}]/u.test(text)) {
			line.isBold = (line.isBold ?? true) && Boolean(this.within.isBold);
			if (line.withheld === 'struck out') delete line.withheld;
		}
		line.text += text;
	}

	private start(node: HtmlNode): Line {
		const { kind, depth } = this.within;
		const next = kind === 'text' ? this.next : {};
		this.open = { kind, depth, text: '', number: this.lineOf(node), ...next };
		this.lines.push(this.open);
		this.next = {};
		return this.open;
	}

	private end(): void {
		if (this.open && !this.open.text.trim() && !this.open.withheld) this.lines.pop();
		this.open = undefined;
		if (!this.next.text) this.next = {};
	}

	private add(kind: Line['kind'], text: string, node: HtmlNode, indent = 0): void {
		this.lines.push({ kind, text, number: this.lineOf(node), depth: this.within.depth + indent });
	}

	private comment(text: string, node: HtmlNode): void {
		if (this.open && isInternal(text)) this.open.withheld = 'internal';
		else if (/\p{L}/u.test(text))
			this.withheld.push({ line: this.lineOf(node), reason: 'comment' });
	}

	private signOf({ parent, attribs }: Element): string {
		const list = parent as Element;
		if (list.name !== 'ol') return '-';
		const count =
			Number(attribs.value) || (this.counts.get(list) ?? (Number(list.attribs.start) || 1));
		this.counts.set(list, count + 1);
		return `${count}.`;
	}

	/** A mail cannot hide a link behind words. A relative link needs the page's own address. */
	private target(href: string, words: string): void {
		if (!this.open || /^(#|$)/.test(href) || !URL.canParse(href, this.base)) return;
		const url = URL.canParse(href)
			? href
			: new URL(href.replace(/\.mdx?(?=#|$)/, ''), this.base).href;
		const [, target] = /^(?:mailto:|tel:|(?=https?:))(.+)/i.exec(url.trim()) ?? [];
		const bare = target?.replace(/^https?:\/\/|\/$/gi, '');
		if (bare && words.trim() && !words.includes(bare)) this.open.text += ` (${target})`;
	}

	/** False for a table that only lays out a page. A cell that spans several stands in each. */
	private table(table: Element): boolean {
		const inner = elementsIn(table.children);
		const cellsOf = (row: Element): Element[] =>
			row.children.filter(isElement).filter(({ name }) => /^t[dh]$/.test(name));
		const all = inner.filter(({ name }) => name === 'tr');
		const isLayout = inner.some(({ name }) => /^(table|h[12])$/.test(name));
		if (isLayout || all.every((row) => cellsOf(row).length < 2)) return false;
		inner
			.filter(({ name }) => name === 'caption')
			.forEach((it) => this.add('text', `${textOf(it).trim().replace(/:$/, '')}:`, it));

		const shown = all.filter(
			(row) => ![row, row.parent as Element].some((it) => this.page.withholds(it)),
		);
		const grid = shown.map((): string[] => []);
		const rows: Row[] = [];
		let header: Row | undefined;
		let section: string | undefined;
		shown.forEach((row, top) => {
			const [number, cells, own] = [this.lineOf(row), grid[top], cellsOf(row)];
			let left = 0;
			for (const cell of own) {
				while (cells[left] !== undefined) left++;
				const text = joined(this.read([cell]));
				const [wide, tall] = [cell.attribs.colspan, cell.attribs.rowspan].map((it) =>
					Math.min(MAX_COLUMNS, Number(it) || 1),
				);
				refuseWide(left + wide);
				for (const spanned of grid.slice(top, top + tall)) {
					for (let at = left; at < left + wide; at++) spanned[at] = text;
				}
			}
			const isMarked =
				own.slice(1).every(({ name }) => name === 'th') || (row.parent as Element).name === 'thead';
			if (own.length === 1 && cells.length > 1 && new Set(cells).size === 1) section = cells[0];
			else if (
				!rows.length &&
				(isMarked || (!header && own[0].name === 'td' && isHeader(cells, true)))
			) {
				const names = Array.from(cells, (name, at) =>
					[...new Set([header?.cells[at], name])].join(' ').trim(),
				);
				header = { number, cells: names };
			} else rows.push({ number, section, cells: Array.from(cells, (cell) => cell ?? '') });
		});
		if (rows.length)
			this.lines.push({ ...tableLine({ header, rows, origin: 'page' }), depth: this.within.depth });
		return true;
	}

	/** Nodes are visited in the order of the file. */
	private lineOf(node: HtmlNode): number {
		const { position, html } = this;
		const start =
			(node.startIndex ?? 0) +
			(node.nodeType === 3 ? node.data.length - node.data.trimStart().length : 0);
		for (; position.index < start; position.index++)
			if (html[position.index] === '\n') position.line++;
		return position.line;
	}
}

function isBox(element?: Element): boolean {
	return (
		element?.name === 'div' && !element.children.some((it) => isElement(it) && BLOCK.test(it.name))
	);
}

function codeOf(node: HtmlNode): string {
	if (!isElement(node)) return textOf(node);
	return node.name === 'br' ? '\n' : node.children.map(codeOf).join('');
}

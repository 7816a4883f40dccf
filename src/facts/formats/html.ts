import { markerOfLine } from '../markers';
import { DocumentWriter, escaped, escapedLines, type FactDocument } from './document';
import { holdsOnlySiteLinks, isGenericTitle, PageContent, siteName } from './html-content';
import { BLOCK_TAG, type InlineContext, inlineLines, inlineText, withoutBold } from './html-inline';
import { gridOf } from './html-table';
import {
	type Element,
	elementsIn,
	holdsNoText,
	type HtmlNode,
	isElement,
	ownText,
	parseHtml,
	textOf,
} from './html-tree';
import type { Row, TableOptions } from './table';
import { writeTable } from './write-table';

const HEADING = /^h([1-6])$/;

/** Whether text with no file name is a page, and not Markdown with a few tags. */
export function looksLikeHtml(text: string): boolean {
	const start = text
		.slice(0, 2000)
		.replace(/<!--[^]*?-->|<\?xml[^>]*>/g, '')
		.trimStart();
	if (/^<(!doctype html|html|head|body|meta)\b/i.test(start)) return true;
	const isTagged = /^<[a-z][a-z\d]*[\s>]/i.test(start) && text.trimEnd().endsWith('>');
	return isTagged && !/^(#{1,6}|[-*]) /m.test(text);
}

export function readHtml(html: string, options: TableOptions): FactDocument {
	const nodes = parseHtml(html);
	const page = new PageWriter(elementsIn(nodes), options);
	page.writePage(nodes);
	return page.out.finish();
}

/** The Markdown of a cell that holds HTML. */
export function readHtmlFragment(html: string): string {
	const nodes = parseHtml(html);
	const page = new PageWriter(elementsIn(nodes), { today: '' });
	page.write(nodes);
	return page.out
		.finish()
		.text.replace(/^#+ (.*)/gm, '**$1**')
		.trim();
}

class PageWriter implements InlineContext {
	readonly out = new DocumentWriter();
	readonly base?: string;
	private readonly content: PageContent;
	private readonly blocks = new WeakMap<Element, boolean>();
	/** Word's footnotes, each of which is written at the end of the section that cites it. */
	private readonly notes = new Map<string, Element>();
	private cited: string[] = [];
	private skipped: [string, string][] = [];
	private title?: Element;
	private count = 0;

	constructor(
		private readonly elements: Element[],
		private readonly options: TableOptions,
	) {
		this.content = new PageContent(elements);
		const address = elements.find(
			({ name, attribs }) => name === 'base' || attribs.rel === 'canonical',
		)?.attribs.href;
		this.base = /^https?:/.test(address ?? '') && URL.canParse(address ?? '') ? address : undefined;
		for (const element of elements) {
			const { id = '' } = element.attribs;
			if (element.name === 'li' && /^(foot|end)note-\d+$/.test(id)) this.notes.set(id, element);
		}
	}

	writePage(nodes: HtmlNode[]): void {
		const tops = this.elements.filter(({ name }) => name === 'h1');
		this.title =
			tops.find(({ attribs }) => attribs.class === 'title') ??
			(tops.length === 1 ? tops[0] : undefined);
		const name = siteName(this.elements, this.title);
		this.out.place = 'The title';
		if (name) this.out.paragraph([`# ${escaped(name)}`]);
		const mains = this.elements.filter((it) => it.name === 'main' || it.attribs.role === 'main');
		const isInMain = mains.length === 1 && (!this.title || elementsIn(mains).includes(this.title));
		if (mains.length === 1 && !isInMain && this.title) this.write([this.title]);
		this.write(mains.length === 1 ? mains : nodes);
		this.writeNotes();
		this.accountForSkipped();
	}

	skips(element: Element): boolean {
		const { id = '', href = '' } = element.attribs;
		if (this.notes.has(id)) return true;
		if (this.notes.has(href.slice(1))) this.cited.push(href.slice(1));
		const reason = this.content.objectionTo(element);
		if (reason && textOf(element)) this.skipped.push([textOf(element), reason]);
		return reason !== undefined;
	}

	write(nodes: HtmlNode[]): void {
		let run: HtmlNode[] = [];
		for (let at = 0; at < nodes.length; at++) {
			const node = nodes[at];
			if (!isElement(node) || !this.isBlock(node)) {
				run.push(node);
				continue;
			}
			this.writeParagraph(run);
			run = [];
			if (holdsNoText(node)) continue;
			const isTerm = node.name === 'dt' || node.name === 'summary';
			let end = at + 1;
			while (isTerm && end < nodes.length && (nodes[end] as Element).name !== node.name) end++;
			if (!this.skips(node)) this.writeBlock(node, nodes.slice(at + 1, end));
			at = end - 1;
		}
		this.writeParagraph(run);
	}

	private writeBlock(element: Element, answer: HtmlNode[]): void {
		const { name, children, attribs } = element;
		const level = Number(HEADING.exec(name)?.[1] ?? (attribs.role === 'heading' ? 3 : 0));
		if (name === 'dt' || name === 'summary') this.writeQuestion(element, answer);
		else if (level) this.writeHeading(element, level);
		else if (name === 'ul' || name === 'ol') this.writeList(element);
		else if (name === 'table') this.writeTable(element);
		else if (name === 'pre' && !children.some(isElement)) this.emit(escapedLines(ownText(element)));
		else if (name === 'address')
			this.emit([inlineLines(children, this).filter(Boolean).join(', ')]);
		else if (name === 'button') this.writeButton(element);
		else if (/^(s|del|strike)$/.test(name)) this.skipped.push([textOf(element), 'struck out']);
		else this.write(children);
	}

	private writeHeading(element: Element, level: number): void {
		const text = inlineText(element.children, this);
		if (!this.out.indent) this.writeNotes();
		if (!text || (element === this.title && isGenericTitle(text))) return;
		// A heading would end the question or the bullet that it stands in.
		if (this.out.indent) return this.emit([`**${text}**`]);
		// Where several headings are at the top, none is the title.
		const depth = element === this.title ? 1 : Math.min(6, level + 1);
		this.emit([`${'#'.repeat(depth)} ${text}`]);
	}

	private writeQuestion(term: Element, answer: HtmlNode[]): void {
		const text = inlineText(term.children, this).replace(/ ?[+▾▼▶›]$/, '');
		if (!text) return this.write(answer);
		this.advance();
		this.out.question(text, () => this.write(answer));
	}

	/** Only an accordion's button says anything. */
	private writeButton(button: Element): void {
		const text = inlineText(button.children, this).replace(/ ?[+▾▼▶›]$/, '');
		if (text.endsWith('?') || (text && 'aria-expanded' in button.attribs))
			this.emit([`**${text}**`]);
	}

	private writeList({ name, attribs, children }: Element): void {
		let number = Number.parseInt(attribs.start) || 1;
		this.out.gap();
		for (const item of children.filter(isElement)) {
			if (item.name !== 'li') this.write([item]);
			if (item.name !== 'li' || this.skips(item)) continue;
			number = Number.parseInt(item.attribs.value) || number;
			const sign = name === 'ol' ? `${number++}.` : '-';
			const parts = item.children.filter((it) => isElement(it) || textOf(it).trim());
			const first =
				parts[0] && isElement(parts[0]) && parts[0].name === 'p'
					? item.children.indexOf(parts[0]) + 1
					: 0;
			const firstBlock = item.children.findIndex((it) => isElement(it) && this.isBlock(it));
			const end = first || (firstBlock < 0 ? item.children.length : firstBlock);
			const own = item.children.slice(0, end);
			const [line, ...more] = this.isNavigation(own) ? [] : inlineLines(own, this).filter(Boolean);
			const rest = item.children.slice(end);
			if (!line) {
				this.write(rest);
				continue;
			}
			const asks = withoutBold(line).endsWith('?');
			this.advance();
			this.out.nest(`${sign} ${asks ? line : [line, ...more].join(' ')}`, () => {
				if (asks && more.length) this.emit(more);
				this.write(rest);
			});
		}
		this.out.gap();
	}

	private writeTable(element: Element): void {
		const grid = gridOf(element, this);
		if (!grid) return this.write(element.children);
		const caption = element.children.filter(isElement).find(({ name }) => name === 'caption');
		let rows: Row[] = [];
		const close = (): void => {
			writeTable(
				this.out,
				{ header: grid.header, rows },
				{ today: this.options.today, isPublished: true },
			);
			rows = [];
		};
		const captionText = caption && !this.skips(caption) ? inlineText(caption.children, this) : '';
		for (const row of [...(captionText ? [captionText] : []), ...grid.rows]) {
			if (typeof row !== 'string') rows.push({ place: `Paragraph ${++this.count}`, cells: row });
			else if (row) {
				close();
				this.emit([/[.!:]$/.test(row) ? row : `**${row}**`]);
			}
		}
		close();
	}

	private writeParagraph(nodes: HtmlNode[]): void {
		if (this.isNavigation(nodes)) return;
		const lines = inlineLines(nodes, this);
		// Left in, a struck paragraph would be taken for the label of a list under it.
		const isStruck =
			lines.some(Boolean) &&
			!lines
				.join('')
				.replace(/<del>.*?<\/del>/g, '')
				.trim();
		if (isStruck) return void this.skipped.push([nodes.map(textOf).join(' '), 'struck out']);
		// A note takes the rest of its paragraph.
		const marked = lines.findIndex((line) => markerOfLine(line) === 'internal');
		if (marked >= 0) lines.push(lines.splice(marked).join(' '));
		this.emit(lines);
	}

	private isNavigation(nodes: HtmlNode[]): boolean {
		if (!holdsOnlySiteLinks(nodes)) return false;
		this.skipped.push([nodes.map(textOf).join(' '), 'not content']);
		return true;
	}

	private writeNotes(): void {
		for (const id of new Set(this.cited.splice(0))) {
			this.emit([`[^${id}]: ${inlineText(this.notes.get(id)?.children ?? [], this)}`]);
		}
	}

	private emit(lines: string[]): void {
		if (!lines.some(Boolean)) return this.accountForSkipped();
		this.advance();
		this.out.paragraph(lines);
	}

	private advance(): void {
		this.accountForSkipped();
		this.out.place = `Paragraph ${++this.count}`;
	}

	private accountForSkipped(): void {
		for (const [text, reason] of this.skipped.splice(0)) {
			this.out.place = `Paragraph ${++this.count}`;
			this.out.withhold(text, reason);
		}
	}

	private isBlock(element: Element): boolean {
		const { name, children } = element;
		const isBlock =
			this.blocks.get(element) ??
			(BLOCK_TAG.test(name) ||
				name === 'button' ||
				children.some((it) => isElement(it) && this.isBlock(it)));
		this.blocks.set(element, isBlock);
		return isBlock;
	}
}

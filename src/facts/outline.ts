import { type Block, readBlocks } from './blocks';
import { type Columns, roleOf } from './columns';
import { MAX_FACT_LENGTH } from './fact';
import type { Document } from './formats/document';
import { isBareMarker, isInternal } from './internal';
import { hasLabel, labelProblem, opensRegion } from './labels';
import { gather, type Passage, passagesOf } from './passages';
import { readTable } from './table';
import { retirementOfLine } from './validity';

export interface OutlineSettings {
	columns?: Columns;
	/** If any is given, only what stands under these headings is quotable. */
	sections: string[];
	today: string;
}

const TO_DO =
	/(?<![\p{L}\d])(TO-?DO(?! (EL|LOS?|INCLU))|FIXME|TB[CD])(?![\p{L}\d])|^\P{L}{0,20}[Tt]o[ -]?[Dd]o ?:|^To[ -]do$|^(\[[ xX]?\]|[☐☑])( |$)/mu;
const LONG_NOTE = /^\P{L}*internal notes?\b/iu;
const MAY_BE_WORD = /^[^:]*[Ii]nternal \p{L}+ \p{L}[^:]*$/u;
const UNDER_NOTE = 'under an internal note';
const DOUBTS: Record<string, string> = {
	'unclear date': 'the date that limits it is not clear. Write it as 2026-12-31',
	'formula error': 'a formula in it has failed',
	'too long': `it has over ${MAX_FACT_LENGTH} characters. Part it with empty lines`,
	[UNDER_NOTE]: 'it follows an INTERNAL note. If it is for customers, make it a bullet',
};

export const sectionKey = (name: string): string =>
	name
		.replace(/^#+\s*/, '')
		.trim()
		.toLowerCase();

/** One document as passages under their headings, and the lines that it withholds. */
export class Outline {
	title?: string;
	readonly passages: (Passage & { context: string })[] = [];
	readonly withheld: { line: number; reason: string }[];
	readonly warnings: string[];
	/** All that a setting could name. */
	readonly headings: string[] = [];
	readonly columnNames: string[] = [];

	constructor(
		private readonly document: Document,
		private readonly settings: OutlineSettings,
	) {
		this.withheld = document.withheld ?? [];
		this.warnings = document.warnings ?? [];
		const blocks = readBlocks(document.lines);
		const title = titleIn(blocks, document);
		if (title) Object.assign(title, { kind: 'heading', depth: 1, isTyped: false });
		this.title = title && !this.reasonAgainst(title) ? title.text : undefined;
		let headings: Block[] = [];
		for (let at = 0; at < blocks.length;) {
			const heading = blocks[at].kind === 'heading' ? blocks[at++] : undefined;
			const start = at;
			while (at < blocks.length && blocks[at].kind !== 'heading') at++;
			const body = blocks.slice(start, at);
			if (heading) {
				heading.withheld ??=
					this.reasonAgainst(heading) ??
					(heading !== title && closesSection(blocks[start]) ? 'internal' : undefined);
				if (opensRegion(heading.text)) throw labelProblem(`Line ${heading.number}`);
				headings = [...headings.filter(({ depth }) => depth < heading.depth), heading];
				this.headings.push(heading.text);
				// A line in bold that heads nothing is a statement.
				const headsNothing = !body.length && !(blocks[at]?.depth > heading.depth);
				if (heading.isTyped && headsNothing && heading.withheld === 'internal') heading.depth--;
				else if (heading.isTyped && headsNothing) body.push({ ...headings.pop()!, kind: 'text' });
			}
			this.readSection(body, headings, title);
		}
		this.withheld.sort((one, other) => one.line - other.line);
	}

	private readSection(body: Block[], headings: Block[], title?: Block): void {
		const names = [this.document.title ?? '', ...headings.map(({ text }) => text)];
		const closed = headings.find(({ withheld }) => withheld)?.withheld;
		const context = headings.filter((it) => it !== title).map(({ text }) => text);
		const { sections } = this.settings;
		const isWanted = (name = ''): boolean =>
			!sections.length || sections.includes(sectionKey(name));
		const isWhole = names.some(isWanted);
		// A FAQ's categories are sections too.
		const hasRows = body.some(({ table }) =>
			table?.header?.cells.some((it) => roleOf(it) === 'section'),
		);
		const reason = closed ?? (isWhole || hasRows ? undefined : 'outside the quotable sections');

		for (const block of this.quotable(gather(this.marked(body)), reason)) {
			const labelled = headings.find((it) => hasLabel(it.text)) ?? labelledIn(block);
			for (const passage of passagesOf(block)) {
				const { text, line, section } = passage;
				if (section) this.headings.push(section);
				if (!isWhole && !isWanted(section)) this.withhold(line, 'outside the quotable sections');
				else if (text.length > MAX_FACT_LENGTH) this.withhold(line, 'too long');
				else if (labelled) throw labelProblem(`Line ${labelled.number}`);
				else {
					this.passages.push({
						...passage,
						context: [...context, section].filter(Boolean).join(' > '),
					});
				}
			}
		}
	}

	/** Gives each block its reason, where a marker on it or above it has one. */
	private marked(blocks: Block[]): Block[] {
		let isClosed = false;
		let note: Block | undefined;
		blocks.forEach((block, at) => {
			const isPlain = (it?: Block): boolean => it?.kind === 'text' && !it.sign && !it.isQuestion;
			if (block.kind === 'text' && opensRegion(block.text))
				throw labelProblem(`Line ${block.number}`);
			block.withheld ??= isClosed ? 'internal' : this.reasonAgainst(block);
			isClosed ||= closesSection(block);
			if (note && isPlain(block) && (block.isAdjacent || LONG_NOTE.test(note.text)))
				block.withheld ??= UNDER_NOTE;
			else {
				// A note takes the lines right under it, unless it is one of a stack of one-line facts.
				const isInStack = block.isAdjacent && isPlain(blocks[at - 1]);
				note = block.withheld === 'internal' && !isInStack ? block : undefined;
			}
			this.marked(block.children);
		});
		return blocks;
	}

	private reasonAgainst({ kind, text }: Block): string | undefined {
		if (kind === 'code') return /\bINTERNAL\b/.test(text) ? 'internal' : undefined;
		if (text.split('\n').some(isInternal)) return 'internal';
		return TO_DO.test(text) ? 'todo' : retirementOfLine(text, this.settings.today);
	}

	/** Without what is withheld, and with each table's rows nested in it. */
	private quotable(blocks: Block[], inherited?: string): Block[] {
		return blocks.flatMap((block) => {
			if (block.kind === 'break') return this.quotable(block.children, inherited ?? block.withheld);
			const reason = inherited ?? block.withheld;
			const nested = [...(block.table && !reason ? this.rowsOf(block) : []), ...block.children];
			if (reason) this.withhold(block.number, reason);
			if (!inherited && reason === 'internal' && MAY_BE_WORD.test(block.text)) {
				this.warnings.push(
					`Line ${block.number} is withheld as internal. If that is no marker there, reword it.`,
				);
			}
			const children = this.quotable(nested, reason);
			const isLeftHanging =
				!children.length &&
				(!block.text || (nested.some((it) => it.kind !== 'break') && /[:?]$/.test(block.text)));
			return reason || isLeftHanging ? [] : [{ ...block, children }];
		});
	}

	private rowsOf({ table }: Block): Block[] {
		const { columns = {}, today } = this.settings;
		this.columnNames.push(...(table!.header?.cells ?? []));
		return readTable(table!, columns, today).map((row) => {
			const block: Block = { ...row, kind: 'text', depth: 0, isRow: true, children: [] };
			const heading = { ...block, text: row.section ?? '' };
			return {
				...block,
				withheld: row.withheld ?? this.reasonAgainst(heading) ?? this.reasonAgainst(block),
			};
		});
	}

	private withhold(line: number, reason: string): void {
		this.withheld.push({ line, reason });
		if (DOUBTS[reason]) this.warnings.push(`Line ${line} is withheld: ${DOUBTS[reason]}.`);
	}
}

/** The first heading if it is of the top level, or else a short first line that stands alone. */
function titleIn(blocks: Block[], { title }: Document): Block | undefined {
	const heading = blocks.find(({ kind }) => kind === 'heading');
	if (heading?.depth === 1) return heading;
	const [first, second] = blocks;
	if (title || !second || !(first.kind === 'text' || first.isTyped) || first.sign) return undefined;
	const name = first.text.replace(/\b(19|20)\d\d\b|(?<=Co|Ltd|Inc)\.$/g, '');
	const isStatement = /[.!?:,]$|: |[\d\n]|.{80}/.test(name) || first.isQuestion || isInternal(name);
	return isStatement ? undefined : first;
}

function closesSection(block?: Block): boolean {
	if (!block || (block.kind !== 'text' && !block.isTyped)) return false;
	return isBareMarker(block.text) && !(block.sign && /\p{Ll}/u.test(block.text));
}

function labelledIn(block: Block): Block | undefined {
	if (block.kind !== 'code' && !block.isRow && hasLabel(block.text)) return block;
	return block.kind === 'table' ? undefined : block.children.map(labelledIn).find(Boolean);
}

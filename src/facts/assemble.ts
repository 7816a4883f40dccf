import { createHash } from 'node:crypto';
import { Problem } from '../problem';
import { sameName } from './columns';
import { type Fact, factId, type FactSheet } from './fact';
import type { Document } from './formats/document';
import { Outline, sectionKey } from './outline';
import { anyDocument, type Source } from './source';

export interface Settings {
	sections: string[];
	today: string;
	timeZone?: string;
}

export const NO_TITLE = 'The file has no title, so a sign-off passes only if it is configured.';

const MAX_FACTS = 20_000;
const MAX_TEXT = 8_000_000;
const MAX_WITHHELD = 50_000;
const MAX_WARNINGS = 50;
/** More sources than these are the pages of a site. */
const MAX_FILES = 20;

/** Puts sources together. Each is read alone, so that no heading or comment reaches into the next. */
export class Assembly {
	private readonly sheet: FactSheet = {
		title: null,
		digest: '',
		facts: [],
		withheld: [],
		warnings: [],
	};
	private readonly ownWords = new Map<Fact, string>();
	private readonly seen = new Set<string>();
	private readonly headings = new Set<string>();
	private readonly columnNames = new Set<string>();
	private readonly sections: string[];
	private size = 0;
	private isEmpty = true;

	constructor(
		private readonly sources: Source[],
		private readonly settings: Settings,
	) {
		this.sections = settings.sections.map(sectionKey);
	}

	async read(): Promise<FactSheet> {
		for (const [at, source] of this.sources.entries()) {
			try {
				this.add(await anyDocument(source, this.settings.timeZone), at);
			} catch (error) {
				if (this.sources.length === 1 || !(error instanceof Problem)) throw error;
				throw new Problem(error.code, `${this.nameOf(at)}: ${error.message}`);
			}
		}
		return this.finish();
	}

	add(document: Document, at: number): this {
		const { sheet, sources } = this;
		const { columns, isPage, link: given } = sources[at];
		const outline = new Outline(document, { ...this.settings, sections: this.sections, columns });
		const source = sources.length > 1 ? this.nameOf(at) : undefined;
		const link = given || (isPage ? document.link : undefined);
		const page = source || isPage ? (document.title ?? outline.title) : undefined;
		if (!isPage && !(source && link) && sources.length <= MAX_FILES) {
			sheet.title ??= document.siteName ?? outline.title ?? document.title ?? null;
		}
		for (const { text, context, line, ownWords = text } of outline.passages) {
			const fact = { id: '', text, context, line, ...(page && { page }), ...(link && { link }) };
			if (this.seen.has(placed(fact))) continue;
			this.seen.add(placed(fact));
			this.ownWords.set(fact, ownWords);
			this.size += text.length + context.length;
			if (sheet.facts.push(fact) > MAX_FACTS) throw tooMany(`${MAX_FACTS} facts`);
			if (this.size > MAX_TEXT) throw tooMany(`${MAX_TEXT / 1_000_000} MB of text`);
		}
		outline.withheld.forEach((it, index, all) => {
			if (it.line === all[index - 1]?.line && it.reason === all[index - 1].reason) return;
			if (sheet.withheld.push({ ...it, ...(source && { source }) }) > MAX_WITHHELD)
				throw tooMany(`${MAX_WITHHELD} withheld lines`);
		});
		if (source && !outline.passages.length && !outline.withheld.length)
			outline.warnings.push('It has no text.');
		for (const warning of outline.warnings)
			sheet.warnings.push(source ? `${source}: ${warning}` : warning);
		for (const name of [document.title ?? '', ...outline.headings])
			this.headings.add(sectionKey(name));
		for (const name of outline.columnNames) this.columnNames.add(name);
		this.isEmpty &&= !document.lines.length;
		return this;
	}

	finish(): FactSheet {
		const { sheet } = this;
		if (this.isEmpty && !sheet.withheld.length)
			throw new Problem('factFileEmpty', 'The fact file is empty. Write one fact a line.');
		this.checkNames();
		if (!sheet.facts.length) {
			const reasons = [...new Set(sheet.withheld.map(({ reason }) => reason))].join(', ');
			const found = reasons ? `headings and withheld lines (${reasons})` : 'headings';
			throw new Problem(
				'noQuotableFacts',
				`The fact file has nothing to quote: only ${found}. Add a fact.`,
			);
		}
		this.identify();
		if (!sheet.title) sheet.warnings.unshift(NO_TITLE);
		const more = sheet.warnings.splice(MAX_WARNINGS).length;
		if (more) sheet.warnings.push(`And ${more} more.`);
		const content = JSON.stringify([sheet.title, ...sheet.facts.map(placed)]);
		return { ...sheet, digest: createHash('sha256').update(content).digest('hex') };
	}

	/** A setting that names nothing would silently stop guarding what it was meant to. */
	private checkNames(): void {
		const section = this.settings.sections.find((name) => !this.headings.has(sectionKey(name)));
		if (section) {
			throw new Problem(
				'unknownSection',
				`The facts have no section "${section}". Name a heading as it is written there.`,
			);
		}
		const named = this.sources.flatMap(({ columns = {} }) => [
			...(columns.quotable ?? []),
			columns.validFrom,
			columns.validUntil,
		]);
		const known = [...this.columnNames];
		const column = [...new Set(named)].find(
			(name) => name && !known.some((it) => sameName(it, name)),
		);
		if (column) {
			throw new Problem(
				'unknownColumn',
				`The facts have no column "${column}". Name a column as it is written in a table's header.`,
			);
		}
	}

	/** Facts whose words give the same id all take one from their place, so that none wins by order. */
	private identify(): void {
		const { facts } = this.sheet;
		for (let open = facts, round = 0; open.length; round++) {
			for (const fact of open)
				fact.id = factId(round ? placed(fact) + '\n'.repeat(round - 1) : this.ownWords.get(fact)!);
			const counts = new Map<string, number>();
			for (const { id } of facts) counts.set(id, (counts.get(id) ?? 0) + 1);
			open = open.filter(({ id }) => counts.get(id)! > 1);
		}
	}

	private nameOf(at: number): string {
		return this.sources[at].fileName || this.sources[at].link || `Source ${at + 1}`;
	}
}

function placed({ link, page, context, text }: Fact): string {
	return [link, page, context, text].filter((it) => it !== undefined).join('\n');
}

function tooMany(limit: string): Problem {
	return new Problem('tooManyFacts', `The facts have over ${limit}. Shorten them.`);
}

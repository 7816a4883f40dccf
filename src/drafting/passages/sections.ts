import { layoutOf } from '../../facts/citations';
import type { Cell, Fact, FactSheet } from '../../facts/fact';
import { finishAtOnce, type Steps } from '../../steps';
import { cuesFor, languageOfSheet } from '../cues';
import { type CutFact, cutFact } from './cut';
import type { Passage } from './passage';
import { keyColumns } from './tables';
import { tie } from './ties';

interface SheetPassages {
	/** Each fact's neighbours under the same headings, itself included. */
	sections: Map<Fact, Fact[]>;
	numbers: Map<Fact, number>;
	cut: Map<Fact, Passage[]>;
}

const sheets = new WeakMap<FactSheet, SheetPassages>();

/** A fact at the size of an answer. A section is cut on first need, since a large file has many. */
export function passagesOf(sheet: FactSheet, fact: Fact): Passage[] {
	const known = sheets.get(sheet) ?? index(sheet);
	if (!known.cut.has(fact)) finishAtOnce(cutSection(sheet, known.sections.get(fact) ?? [], known));
	return known.cut.get(fact) ?? [];
}

export function* cutting(sheet: FactSheet): Steps {
	const known = sheets.get(sheet) ?? index(sheet);
	for (const section of new Set(known.sections.values())) yield* cutSection(sheet, section, known);
}

function index(sheet: FactSheet): SheetPassages {
	const known: SheetPassages = { sections: new Map(), numbers: new Map(), cut: new Map() };
	let section: Fact[] = [];
	sheet.facts.forEach((fact, at) => {
		if (section[0]?.context !== fact.context) section = [];
		section.push(fact);
		known.sections.set(fact, section);
		known.numbers.set(fact, at + 1);
	});
	sheets.set(sheet, known);
	return known;
}

function* cutSection(sheet: FactSheet, facts: Fact[], { numbers, cut }: SheetPassages): Steps {
	const language = languageOfSheet(sheet);
	const cues = language && cuesFor(language);
	const layouts = facts.map((fact) => layoutOf(sheet, fact));
	yield;
	const tableOf = (cells: Cell[]): string => cells.map(({ column }) => column).join('\n');
	const rows = layouts.flatMap(({ cells }) => (cells ? [cells] : []));
	const tables = new Map<string, Cell[][]>();
	for (const cells of rows) {
		if (!tables.get(tableOf(cells))?.push(cells)) tables.set(tableOf(cells), [cells]);
	}
	const keys = new Map([...tables].map(([name, table]) => [name, keyColumns(table)]));

	const section: CutFact[] = [];
	for (const [at, fact] of facts.entries()) {
		const { cells } = layouts[at];
		const place = {
			number: numbers.get(fact) ?? 0,
			previous: facts[at - 1],
			keys: cells && keys.get(tableOf(cells)),
		};
		section.push(cutFact(fact, layouts[at], place, cues));
		yield;
	}
	yield* tie(section, cues);
	// Passages are compared by identity, so those that are in use stay.
	if (cut.has(facts[0])) return;
	for (const { fact, passages } of section) cut.set(fact, passages);
}

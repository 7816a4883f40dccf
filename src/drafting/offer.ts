import { findCited } from '../facts/citations';
import type { Fact, FactSheet } from '../facts/fact';
import type { OfferedRecord } from '../facts/records';
import { nearestFacts, rankSections } from '../facts/search';
import { FACT_BUDGET } from './limits';
import { contextOf, type Passage, shownText } from './passages/passage';
import { passagesOf } from './passages/sections';

const MAX_SINGLE_FACTS = 1000;

/** All that a plan for one mail may pick. */
export interface Offer {
	sheet: FactSheet;
	facts: Passage[];
	records: Passage[];
}

export function offerFor(
	sheet: FactSheet,
	records: OfferedRecord[],
	mail: { subject: string; text: string },
	budget: number = FACT_BUDGET,
): Offer {
	const facts = factsWithin(sheet, `${mail.subject}\n${mail.text}`, budget);
	return {
		sheet,
		facts: facts.flatMap((fact) => passagesOf(sheet, fact)),
		records: recordPassages(records),
	};
}

/** One line for each passage, under its headings. */
export function listPassages(passages: Passage[]): string {
	const lines = passages.map((passage, at) => {
		const context = contextOf(passage);
		const isNew = context !== (at ? contextOf(passages[at - 1]) : '');
		return `${isNew ? `### ${context || 'Other'}\n` : ''}[${passage.id}] ${shownText(passage)}`;
	});
	return lines.join('\n');
}

/** All facts if they fit, so that every prompt starts alike; else whole sections, the best first. */
function factsWithin(sheet: FactSheet, question: string, budget: number): Fact[] {
	const costOf = (facts: Fact[], room: number): number => {
		// A listing is never much shorter than its facts, so a large section need not be cut to be refused.
		if (facts.reduce((sum, { text }) => sum + text.length, 0) > 2 * room) return Infinity;
		return listPassages(facts.flatMap((fact) => passagesOf(sheet, fact))).length + 1;
	};
	if (costOf(sheet.facts, budget) <= budget) return sheet.facts;

	const sections = new Map<string, Fact[]>();
	for (const fact of sheet.facts) {
		if (!sections.get(fact.context)?.push(fact)) sections.set(fact.context, [fact]);
	}
	const chosen = new Set<Fact>();
	let room = budget;
	const add = (facts: Fact[]): void => {
		const cost = costOf(facts, room);
		if (cost > room) return;
		room -= cost;
		for (const fact of facts) chosen.add(fact);
	};
	let matches: Fact[] | undefined;
	for (const context of rankSections(sheet, question)) {
		const section = sections.get(context) ?? [];
		if (costOf(section, budget) <= budget) {
			add(section);
			continue;
		}
		// No prompt could hold this section, so its best facts stand for it, and leave others some room.
		matches ??= nearestFacts(sheet, question, MAX_SINGLE_FACTS);
		const reserve = sections.size > 1 ? room / 2 : 0;
		const best = new Set([
			...matches.filter((it) => it.context === context),
			...section.slice(0, MAX_SINGLE_FACTS),
		]);
		for (const fact of best) if (room > reserve) add([fact]);
	}
	return sheet.facts.filter((fact) => chosen.has(fact));
}

function recordPassages(records: OfferedRecord[]): Passage[] {
	let count = 0;
	return records.flatMap(({ subject, statements, labelled }) => {
		const name = subject.slice(subject.indexOf(': ') + 2);
		return statements.map((text): Passage => {
			const headings = subject
				? [{ text: subject, needed: !text.includes(name), isRecord: true }]
				: [];
			return {
				id: `R${++count}`,
				text,
				form: labelled ? 'line' : 'sentence',
				position: count,
				headings,
				brings: [],
			};
		});
	});
}

/**
 * What a plan's citation names, or nothing if it was not offered. Small models drop the letter or
 * add brackets, and a plan from another node may use a fact's lasting id or its whole text.
 */
export function resolveCitation({ sheet, facts, records }: Offer, citation: string): Passage[] {
	const [, kind, number, part] =
		/^\W{0,2}([fr]?)(\d{1,5})([a-z]{0,2})\W{0,2}$/i.exec(citation.trim()) ?? [];
	const all = [...facts, ...records];
	if (number) {
		const id = `${kind.toUpperCase() || 'F'}${number}${part.toLowerCase()}`;
		return all.filter((it) => it.id === id || (!part && it.id.replace(/[a-z]+$/, '') === id));
	}
	const fact = findCited(sheet, citation);
	if (fact) return facts.filter((it) => it.fact === fact);
	const same = all.filter((it) => shownText(it) === citation.trim());
	return same.length === 1 ? same : [];
}

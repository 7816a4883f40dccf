// Which facts a model is shown for one mail.
import { findCited } from '../facts/citations';
import type { Fact, FactSheet } from '../facts/fact';
import { searchFacts, searchSections } from '../facts/search';
import { fenced } from '../model/fence';
import { readModelJson } from '../model/json';
import { answerOrNothing, type Model } from '../model/model';
import { numbered } from '../model/ask-for-list';
import type { Inquiry } from './inquiry';
import { FACT_BUDGET, MAX_MAIL_LENGTH } from './limits';

/** All that a plan for one mail may cite, beside the records. */
export interface Offer {
	facts: Fact[];
	/** All the facts of the sheet, so that every prompt starts alike. */
	isWhole: boolean;
}

/** A script may read the offered facts from here, in place of the prompt. */
export type Drafter = Model<{ facts: Fact[] }>;

/** Once a model has named the pages, far fewer facts are enough. */
const CHOSEN_BUDGET = 7000;
const CHOSEN_SHARE = 0.8;
const MAX_PAGES = 3;
const TITLES_BUDGET = 16_000;
const MAX_CANDIDATES = 2000;

const CHOOSE = `An email came to a business whose facts are too many to read. Choose where its answer is likely to stand.

Give one JSON object and nothing else:
{"titles":[up to ${MAX_PAGES} numbers from the list, the likeliest first],"words":"about ten search words that the answering passages would have, in the language of the titles"}`;

const titleOf = (fact: Fact): string => fact.page ?? fact.context;

/** What stands above a fact that follows `before`: its page with the link, and its headings. */
function headingsOf({ page, context, link }: Fact, before?: Fact): string {
	const isSamePage = page === before?.page && link === before?.link;
	if (isSamePage && context === (before?.context ?? '')) return '';
	const title = [page, link && `(${link})`].filter(Boolean).join(' ');
	if (!page) return `### ${[context, title].filter(Boolean).join(' ') || 'Other'}\n`;
	return `${isSamePage ? '' : `### ${title}\n`}${context || isSamePage ? `#### ${context || 'Other'}\n` : ''}`;
}

const entryOf = (fact: Fact, before?: Fact): string =>
	`${headingsOf(fact, before)}[${fact.id}] ${fact.text}`;

const costOf = (fact: Fact, before?: Fact): number => entryOf(fact, before).length + 1;

export function listFacts(facts: Fact[]): string {
	return facts.map((fact, at) => entryOf(fact, facts[at - 1])).join('\n');
}

function fits(facts: Fact[], budget: number): boolean {
	let room = budget;
	return facts.every((fact, at) => (room -= costOf(fact, facts[at - 1])) >= 0);
}

/** Takes the facts in the given order while there is room. */
function take(chosen: Set<Fact>, facts: Fact[], budget: number): number {
	let [used, last] = [0, undefined as Fact | undefined];
	for (const fact of facts.slice(0, MAX_CANDIDATES)) {
		if (chosen.has(fact) || used + costOf(fact, last) > budget) continue;
		used += costOf(fact, last);
		chosen.add((last = fact));
	}
	return used;
}

/** Past the budget, `model` chooses from the titles. Without its help, word search alone decides. */
export async function offerFor(
	{ sheet, mail, settings }: Inquiry,
	model?: Drafter,
): Promise<Offer> {
	const budget = settings.factBudget ?? FACT_BUDGET;
	if (fits(sheet.facts, budget)) return { facts: sheet.facts, isWhole: true };

	const question = `${mail.subject}\n${mail.text}`.slice(0, MAX_MAIL_LENGTH);
	const sections = await searchSections(sheet, question);
	const choice = model && (await choose(model, sheet, sections, question));
	const chosen = new Set<Fact>();
	if (choice) {
		const matches = await searchFacts(sheet, `${choice.words}\n${question}`);
		const room = Math.min(budget, CHOSEN_BUDGET);
		const pages = choice.titles.map(
			(title) => sections.find(([it]) => titleOf(it) === title) ?? [],
		);
		let used = 0;
		for (const [at, page] of pages.entries()) {
			// The likeliest page gets most, and what it leaves goes to the next.
			const share = (room * CHOSEN_SHARE - used) * (at < pages.length - 1 ? 0.7 : 1);
			used += take(chosen, bestOf(page, matches, share), share);
		}
		take(chosen, matches, room - used);
	} else {
		let [room, matches] = [budget, undefined as Fact[] | undefined];
		for (const section of sections.slice(0, MAX_CANDIDATES)) {
			if (fits(section, room)) room -= take(chosen, section, room);
			else if (!fits(section, budget)) {
				// No prompt could hold it, so its best facts stand for it, and leave others some room.
				const share = sections.length > 1 ? room / 2 : room;
				matches ??= await searchFacts(sheet, question);
				room -= take(chosen, bestOf(section, matches, share), share);
			}
		}
	}
	return { facts: sheet.facts.filter((fact) => chosen.has(fact)), isWhole: false };
}

/** A section that is too long, by its best matches. Each brings what stands under the same heading. */
function bestOf(section: Fact[], matches: Fact[], budget: number): Fact[] {
	if (fits(section, budget)) return section;
	const own = new Set(section);
	const parts = new Map<string, Fact[]>();
	for (const fact of section)
		if (!parts.get(fact.context)?.push(fact)) parts.set(fact.context, [fact]);
	const best = matches.filter((fact) => own.has(fact)).slice(0, MAX_CANDIDATES);
	const withNeighbours = best.flatMap((fact) => {
		const part = parts.get(fact.context) as Fact[];
		return fits(part, budget / 2) ? part : fact;
	});
	return [...new Set([...withNeighbours, ...section])];
}

async function choose(
	model: Drafter,
	sheet: FactSheet,
	sections: Fact[][],
	question: string,
): Promise<{ titles: string[]; words: string } | null> {
	let room = TITLES_BUDGET;
	const best = new Set(
		sections.map(([first]) => titleOf(first)).filter((title) => (room -= title.length + 6) > 0),
	);
	// In the sheet's order, so that the prompt starts alike for every mail while all titles fit.
	const titles = [...new Set(sheet.facts.map(titleOf))].filter((title) => best.has(title));
	const start = `${CHOOSE}\n\n## Titles\n${titles.map((it, at) => `${at + 1} ${it || 'Other'}`).join('\n')}\n\n`;
	const prompt = `${start}## The mail\n${fenced('mail', question)}`;
	const stable = room > 0 ? start.length : 0;
	const answer = await answerOrNothing(model, { prompt, stable, facts: [] });
	return readModelJson(answer, ({ titles: numbers, words }) => {
		const picked = numbered(numbers, titles).slice(0, MAX_PAGES);
		const text = [words ?? []].flat().join(' ');
		return picked.length || text ? { titles: picked, words: text } : null;
	});
}

/** The fact or record that a citation names, by its id or its whole text, if it was offered. */
export function resolveCitation(
	{ sheet, records }: Inquiry,
	offer: Offer,
	citation: string,
): Fact | undefined {
	const id = citation.replace(/^\W+|\W+$/g, '').toLowerCase();
	const [record, ...others] = records.filter(
		(it) => it.id.toLowerCase() === id || it.text === citation.trim(),
	);
	if (record) return others.every((it) => it.id === record.id) ? record : undefined;
	const fact = findCited(sheet, citation);
	return fact && (offer.isWhole || offer.facts.includes(fact)) ? fact : undefined;
}

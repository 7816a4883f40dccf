import { createHash } from 'node:crypto';
import { type Fact, type FactSheet, freeId } from '../facts/fact';
import { inOrder, type KeptFacts, stateOf } from './kept-fact';
import { eachInTurns } from '../turns';
import type { Wording } from './wording';

function isValid({ validFrom = '', validUntil }: Wording, today: string): boolean {
	return validFrom <= today && today <= (validUntil ?? today);
}

/** The active facts that are valid on the day. Those with the same text are one. */
export async function sheetOf(all: KeptFacts, today: string): Promise<FactSheet> {
	const facts = new Map<string, Fact>();
	const hash = createHash('sha256');
	await eachInTurns(inOrder([...all.values()].filter((it) => it.state === 'active')), (kept) => {
		const original = all.get(kept.translates?.id ?? '') ?? kept;
		if (stateOf(kept, all) !== 'active') return;
		if (!isValid(kept, today) || !isValid(original, today)) return;
		const { text, topic, language, link = original.link } = kept;
		const id = freeId(text, facts);
		if (facts.has(id)) return;
		const fact: Fact = { id, text, context: topic, line: facts.size + 1, standsAlone: true };
		if (link) fact.link = link;
		if (language) fact.language = language;
		facts.set(id, fact);
		hash.update(JSON.stringify(fact));
	});
	const digest = hash.digest('hex');
	return { title: null, digest, facts: [...facts.values()], withheld: [], warnings: [] };
}

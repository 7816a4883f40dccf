import type { CsvFact } from './facts-csv';
import type { KeptFact, KeptFacts } from './kept-fact';
import { eachInTurns } from '../turns';
import { wordingOf } from './wording';

/** A proposal for each row of an export that the mailbox lacks, or has in other words. */
export async function csvProposals(
	rows: CsvFact[],
	all: KeptFacts,
	newId: () => string,
): Promise<Omit<KeptFact, 'source' | 'state'>[]> {
	const approved = [...all.values()].filter(({ state }) => state === 'active' || state === 'stale');
	const known = new Map<string, KeptFact>();
	await eachInTurns(approved, (fact) => known.set(fact.id, fact).set(fact.text, fact));

	const originals = new Map<string, { id: string; text: string }>();
	const matched: { row: CsvFact; id: string; old?: KeptFact }[] = [];
	await eachInTurns(rows, (row) => {
		// A row that was copied to make a new fact has the id of the row above.
		const isCopy = originals.has(row.id);
		const [id, old] = [newId(), (isCopy ? undefined : known.get(row.id)) ?? known.get(row.text)];
		if (row.id && !isCopy) originals.set(row.id, { id: old?.id ?? id, text: row.text });
		matched.push({ row, id, old });
	});

	const proposals: Omit<KeptFact, 'source' | 'state'>[] = [];
	await eachInTurns(matched.entries(), ([position, { row, id, old }]) => {
		const wording = wordingOf(row);
		if (old && JSON.stringify(wording) === JSON.stringify(wordingOf(old))) return;
		const translates = originals.get(row.translationOf);
		proposals.push({ ...wording, id, position, lines: [], replaces: old?.id, translates });
	});
	return proposals;
}

import type { FactSheet } from '../facts/fact';
import { indexing } from '../facts/search';
import { finishInTurns } from '../steps';
import { FACT_BUDGET } from './limits';
import { cutting } from './passages/sections';

const prepared = new WeakMap<FactSheet, Promise<void>>();

/** Indexes and cuts a large sheet in turns. On first need, that would stall n8n for seconds. */
export async function prepareSheet(sheet: FactSheet): Promise<FactSheet> {
	if (!prepared.has(sheet)) prepared.set(sheet, prepare(sheet));
	await prepared.get(sheet);
	return sheet;
}

async function prepare(sheet: FactSheet): Promise<void> {
	if (sheet.facts.reduce((sum, { text }) => sum + text.length, 0) < FACT_BUDGET / 2) return;
	await finishInTurns(indexing(sheet));
	await finishInTurns(cutting(sheet));
}

import type { Transaction } from '../../store/store';
import { findSetting, keepSetting } from '../../store/mailbox-settings';
import { noteCondition, clearConditions } from '../../ledger/conditions';
import type { FactSheet } from '../../facts/fact';
import { DAY } from '../../duration';
import type { Run } from '../run';

/** Fewer facts than this say nothing by changing. */
const LEAST_WATCHED = 3;
const SAMPLE = 200;

/** What a source had when it was last believed. */
interface Baseline {
	count: number;
	sample: string[];
	/** Since when it has had much less. */
	shrankAt?: number;
}

/** A login page or half a table reads like any other source, so only the change tells. */
export async function watchSource(
	tx: Transaction,
	{ actor }: Run,
	mailbox: string,
	sheetId: string,
	{ facts }: FactSheet,
	isFetched: boolean,
): Promise<void> {
	const last = await findSetting<{ sheetId: string }>(tx, mailbox, 'sheet');
	if (last?.sheetId === sheetId) return;
	await keepSetting(tx, mailbox, 'sheet', { sheetId });
	if (!isFetched) return;

	const name = `source ${tx.keys.keyFor('source', actor.workflow, actor.node)}`;
	const before = await findSetting<Baseline>(tx, mailbox, name);
	const ids = new Set(facts.map(({ id }) => id));
	if (before && before.count >= LEAST_WATCHED && tx.now - (before.shrankAt ?? tx.now) < DAY) {
		const share = before.sample.filter((id) => ids.has(id)).length / before.sample.length;
		// New prices change every fact and keep their number.
		if (facts.length <= 0.6 * before.count || (share === 0 && facts.length !== before.count)) {
			const detail = `It had ${before.count} facts, and now has ${facts.length}, with ${Math.round(100 * share)}% of the earlier ones.`;
			await noteCondition(tx, mailbox, 'sourceShrank', detail);
			return await keepSetting(tx, mailbox, name, { shrankAt: tx.now, ...before });
		}
	}
	if (before?.shrankAt) await clearConditions(tx, mailbox, ['sourceShrank']);
	await keepSetting(tx, mailbox, name, {
		count: facts.length,
		sample: [...ids].sort().slice(0, SAMPLE),
	});
}

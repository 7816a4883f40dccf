import { DAY, MINUTE } from '../duration';
import { aboutReply, changeReply, type ReplyRow } from './replies';
import type { Store } from './store';

/** Longer than any submission may take, so a claim this old belongs to a process that died. */
export const CLAIM_SILENCE = 5 * MINUTE;

/** An expired decision keeps its row this long, so that a late send is told why it is refused. */
const EXPIRED_DECISIONS_KEPT = 30 * DAY;

/** Deletes text that no reply needs any more, and shows abandoned claims as uncertain. */
export async function upkeep(store: Store): Promise<void> {
	await store.transaction({}, async ({ sql, now, audit }) => {
		await sql.run(
			'UPDATE decisions SET sealed = NULL WHERE expires_at <= ? AND sealed IS NOT NULL',
			[now],
		);
		await sql.run('DELETE FROM decisions WHERE expires_at <= ?', [now - EXPIRED_DECISIONS_KEPT]);
		await sql.run('UPDATE replies SET sealed = NULL, sealed_until = NULL WHERE sealed_until <= ?', [
			now,
		]);
		await sql.run('DELETE FROM fact_sheets WHERE expires_at <= ?', [now]);
		await sql.run('DELETE FROM records WHERE expires_at <= ?', [now]);

		const abandoned = await sql.all<ReplyRow>(
			`SELECT * FROM replies WHERE state = 'claimed' AND claimed_at <= ?`,
			[now - CLAIM_SILENCE],
		);
		for (const reply of abandoned) {
			await changeReply(sql, reply.id, { state: 'uncertain' });
			const details = { reason: 'interrupted' };
			audit({ event: 'send', outcome: 'uncertain', details, about: aboutReply(reply) });
		}
	});
}

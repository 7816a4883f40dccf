import { DAY } from '../duration';
import { insert, type Sql } from '../store/database';
import type { Reader, Transaction } from '../store/store';
import { type Cause, CAUSES } from './causes';
import { type Concern, concernsOf, countPaused } from './concerns';

/** The ways to the owner: a report from a trigger, and a note in the mailbox. */
export type Channel = 'reported' | 'noted';

/** A cause that is present, and by which channels the owner has heard of it. */
interface AlarmRow extends Record<Channel, number> {
	mailbox: string;
	cause: Cause;
	since: number;
}

export interface Alarm {
	concern: Concern;
	channel: Channel;
}

function alarmsOf(sql: Sql, mailbox: string): Promise<AlarmRow[]> {
	return sql.all<AlarmRow>('SELECT * FROM alarms WHERE mailbox = ?', [mailbox]);
}

/** The owner knows of their own pause. It is news once mail waits for it. */
async function alarming(reader: Reader, mailbox: string): Promise<Concern[]> {
	const concerns = await concernsOf(reader, mailbox, reader.now - DAY);
	if (!concerns.some(({ cause }) => cause === 'paused')) return concerns;
	const stopsMail = (await countPaused(reader, mailbox)) > 0;
	return concerns.filter(({ cause }) => cause !== 'paused' || stopsMail);
}

/** Claims each alarm that is due, so that of several triggers one gives it, and forgets causes that have passed. */
export async function claimAlarms(
	tx: Transaction,
	mailbox: string,
	channels: Channel[],
): Promise<Alarm[]> {
	const concerns = await alarming(tx, mailbox);
	const rows = await alarmsOf(tx.sql, mailbox);
	const about = { mailbox };
	for (const { cause, reported } of rows) {
		if (concerns.some((concern) => concern.cause === cause)) continue;
		await tx.sql.run('DELETE FROM alarms WHERE mailbox = ? AND cause = ?', [mailbox, cause]);
		if (reported) tx.audit({ event: 'alarm', outcome: 'cleared', details: { cause }, about });
	}

	const claimed: Alarm[] = [];
	for (const concern of concerns) {
		const { cause } = concern;
		const known = rows.find((row) => row.cause === cause);
		const row = known ?? { mailbox, cause, since: tx.now, reported: 0, noted: 0 };
		if (!known) await insert(tx.sql, 'alarms', [row]);
		if (Math.abs(tx.now - row.since) < CAUSES[cause].alarmAfter) continue;
		if (!row.reported) tx.audit({ event: 'alarm', outcome: 'raised', details: { cause }, about });
		for (const channel of channels.filter((it) => !row[it])) {
			await markAlarm(tx, mailbox, { concern, channel }, true);
			claimed.push({ concern, channel });
		}
	}
	return claimed;
}

export async function markAlarm(
	{ sql }: Transaction,
	mailbox: string,
	{ concern, channel }: Alarm,
	given: boolean,
): Promise<void> {
	const statement = `UPDATE alarms SET ${channel} = ? WHERE mailbox = ? AND cause = ?`;
	await sql.run(statement, [Number(given), mailbox, concern.cause]);
}

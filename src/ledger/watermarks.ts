import { insert, marks, one, type Sql, update } from '../store/database';

export interface Watermark {
	/** Stands for the mailbox, the folder and the trigger together. */
	id: string;
	mailbox: string;
	workflow: string;
	node: string;
	folder: string;
	/** Rises with each change, so that of two instances of a trigger only one wins. */
	version: number;
	uid_validity: string;
	/** Rises with each renumbering, which makes every earlier position void. */
	numbering: number;
	last_uid: number;
	/** The Start From setting that was last applied. */
	start_choice: string;
	started_at: number;
	/** Mail up to this UID was left behind; with `start_date`, only what arrived before that. */
	start_uid: number;
	start_date: number | null;
	/** Mail up to this UID was in the folder at the start or the last renumbering, and was not moved in. */
	present_uid: number;
	/** Mail that was left behind is noted in `left_behind` up to this UID. */
	indexed_uid: number;
	/** Up to this UID a message may be one that we know from an earlier place. */
	rescan_uid: number;
	/** When the folder was last found to be renumbered. */
	reset_at: number | null;
	/** In a rescan, mail that arrived before this stays behind. Set when `left_behind` is incomplete. */
	behind_before: number | null;
	/** In a rescan, unknown mail that arrived before this is old mail that only looks new. */
	suspect_before: number | null;
	/** Up to this UID a rescan holds too much unknown mail for it to be new. */
	surge_uid: number;
	/** The last sweep that found nothing waiting, and the last of any kind. */
	swept_at: number;
	seen_at: number;
	sweep_every: number;
	/** 1 from a deactivation until the next sweep. */
	stopped: number;
	/** 1 when the trigger is not expected back. */
	retired: number;
	/** JSON of a report that has not left by Notices yet. */
	report: string | null;
}

/** The size of a sighting that stands for a message whose row retention has deleted. */
export const ANY_SIZE = -1;

export interface Sighting {
	header_key: string;
	size: number;
}

export function findWatermark(sql: Sql, id: string): Promise<Watermark | null> {
	return one<Watermark>(sql, 'SELECT * FROM watermarks WHERE id = ?', [id]);
}

export function watermarksOf(sql: Sql, mailbox: string): Promise<Watermark[]> {
	return sql.all<Watermark>('SELECT * FROM watermarks WHERE mailbox = ? ORDER BY started_at', [
		mailbox,
	]);
}

export function watermarksIn(sql: Sql, workflow: string): Promise<Watermark[]> {
	return sql.all<Watermark>('SELECT * FROM watermarks WHERE workflow = ? ORDER BY seen_at DESC', [
		workflow,
	]);
}

/** False when another instance of the trigger was first. */
export async function addWatermark(sql: Sql, watermark: Watermark): Promise<boolean> {
	if (await findWatermark(sql, watermark.id)) return false;
	await insert(sql, 'watermarks', [watermark]);
	return true;
}

/** Null when someone else has changed it since it was read. */
export async function moveWatermark(
	sql: Sql,
	watermark: Watermark,
	changes: Partial<Watermark>,
): Promise<Watermark | null> {
	const current = await findWatermark(sql, watermark.id);
	if (current?.version !== watermark.version) return null;
	const next = { ...changes, version: watermark.version + 1 };
	await update(sql, 'watermarks', watermark.id, next);
	return { ...current, ...next };
}

export async function noteLeftBehind(sql: Sql, watermark: string, seen: Sighting[]): Promise<void> {
	const rows = seen.map(({ header_key, size }) => ({ watermark, header_key, size }));
	await insert(sql, 'left_behind', rows, 'ON CONFLICT DO NOTHING');
}

export async function forgetLeftBehind(sql: Sql, watermark: string): Promise<void> {
	await sql.run('DELETE FROM left_behind WHERE watermark = ?', [watermark]);
}

export async function leftBehindAmong(
	sql: Sql,
	watermark: string,
	headerKeys: string[],
): Promise<Sighting[]> {
	if (!headerKeys.length) return [];
	return await sql.all<Sighting>(
		`SELECT header_key, size FROM left_behind
		WHERE watermark = ? AND header_key IN (${marks(headerKeys)})`,
		[watermark, ...headerKeys],
	);
}

import { createHmac } from 'node:crypto';

export const AUDIT_FORMAT = 1;

export interface AuditRow {
	seq: number;
	format: number;
	key_id: number;
	/** Milliseconds since 1970. It never runs backwards. */
	at: number;
	event: string;
	outcome: string;
	workflow: string | null;
	node: string | null;
	execution: string | null;
	mailbox: string | null;
	message: string | null;
	correspondent: string | null;
	/** JSON within the event's schema. */
	details: string;
	/** Masked text, encrypted under the correspondent's key. */
	sealed: string | null;
	mac: string;
}

/** The chain's keys by id. */
export type ChainKeys = ReadonlyMap<number, Buffer>;

export function sign(key: Buffer, values: unknown[]): string {
	return createHmac('sha256', key).update(JSON.stringify(values)).digest('base64url');
}

export function macOf(key: Buffer, previous: string, row: Omit<AuditRow, 'mac'>): string {
	return sign(key, [
		previous,
		row.seq,
		row.format,
		row.key_id,
		row.at,
		row.event,
		row.outcome,
		row.workflow,
		row.node,
		row.execution,
		row.mailbox,
		row.message,
		row.correspondent,
		row.details,
		row.sealed,
	]);
}

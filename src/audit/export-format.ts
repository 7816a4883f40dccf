import { type AuditRow, type ChainKeys, sign } from './chain';

/** What a row's `sealed` text holds. All of it is masked before it is encrypted. */
export interface Label {
	address?: string;
	subject?: string;
	fields?: Record<string, unknown>;
}

/** A row as people read it. */
export interface AuditRecord {
	seq: number;
	at: string;
	event: string;
	outcome: string;
	workflow: string | null;
	node: string | null;
	execution: string | null;
	mailbox: string | null;
	message: string | null;
	correspondent: string | null;
	address: string | null;
	subject: string | null;
	fields: Record<string, unknown> | null;
	details: Record<string, unknown>;
}

/** A line of a JSON Lines export: the record, and what it takes to check it. */
interface ExportLine extends AuditRecord {
	proof: { format: number; keyId: number; sealed: string | null; mac: string; copyMac: string };
}

export const CSV_COLUMNS = [
	'seq',
	'at',
	'event',
	'outcome',
	'workflow',
	'node',
	'execution',
	'mailbox',
	'message',
	'correspondent',
	'address',
	'subject',
	'fields',
	'details',
] as const satisfies (keyof AuditRecord)[];

export function recordOf(row: AuditRow, label: Label | null): AuditRecord {
	const { seq, event, outcome, workflow, node, execution, mailbox, message, correspondent } = row;
	return {
		seq,
		at: new Date(row.at).toJSON() ?? '',
		event,
		outcome,
		workflow,
		node,
		execution,
		mailbox,
		message,
		correspondent,
		address: label?.address ?? null,
		subject: label?.subject ?? null,
		fields: label?.fields ?? null,
		details: detailsIn(row),
	};
}

function detailsIn({ details }: AuditRow): Record<string, unknown> {
	try {
		return JSON.parse(details) as Record<string, unknown>;
	} catch {
		return { unreadable: details };
	}
}

/** A tool such as `jq` may put the keys of a line in another order, which changes nothing. */
function withSortedKeys(value: unknown): unknown {
	if (typeof value !== 'object' || value === null) return value;
	if (Array.isArray(value)) return value.map(withSortedKeys);
	const entries = Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1));
	return Object.fromEntries(entries.map(([key, inner]) => [key, withSortedKeys(inner)]));
}

/** The chain covers only the ciphertext, so the readable copy is signed on its way out. */
function copyMacOf(keys: ChainKeys, keyId: number, mac: string, record: AuditRecord): string {
	const key = keys.get(keyId);
	return key ? sign(key, ['copy', mac, withSortedKeys(record)]) : '';
}

export function jsonLine(keys: ChainKeys, row: AuditRow, record: AuditRecord): string {
	const { format, key_id: keyId, sealed, mac } = row;
	const copyMac = copyMacOf(keys, keyId, mac, record);
	const line: ExportLine = { ...record, proof: { format, keyId, sealed, mac, copyMac } };
	return JSON.stringify(line);
}

/** Null when the line is not as it was exported. */
export function rowOfLine(keys: ChainKeys, line: string): AuditRow | null {
	try {
		const { proof, ...record } = JSON.parse(line) as ExportLine;
		if (copyMacOf(keys, proof.keyId, proof.mac, record) !== proof.copyMac) return null;
		return {
			...record,
			at: Date.parse(record.at),
			details: JSON.stringify(withSortedKeys(record.details)),
			format: proof.format,
			key_id: proof.keyId,
			sealed: proof.sealed,
			mac: proof.mac,
		};
	} catch {
		return null;
	}
}

export function csvLine(record: AuditRecord): string {
	return CSV_COLUMNS.map((column) => csvCell(record[column])).join(',');
}

/**
 * A spreadsheet runs a cell that starts like a formula, whether quoted or not. Where the list
 * separator is a semicolon, it also starts a cell after each one.
 */
const FORMULA_START = /(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

function csvCell(value: unknown): string {
	if (value === null) return '';
	if (typeof value === 'number') return String(value);
	const text = typeof value === 'string' ? value : JSON.stringify(value);
	return `"${text.replace(FORMULA_START, "'").replaceAll('"', '""')}"`;
}

import { writeAnchor } from '../../audit/anchor';
import { AUDIT_FORMAT, type AuditRow } from '../../audit/chain';
import {
	type AuditRecord,
	CSV_COLUMNS,
	csvLine,
	jsonLine,
	type Label,
	recordOf,
} from '../../audit/export-format';
import { unseal } from '../../store/cipher';
import { keysOf } from '../../store/correspondents';
import { type WrappedKey, wrappedKeys } from '../../store/keyring';
import type { Store } from '../../store/store';
import { matchingRows, type TrailFilter, trailHead } from '../../store/trail';

export type ExportFormat = 'jsonl' | 'csv';

/** The first line of a full JSON Lines export. With the store's secret it is enough to verify it. */
export interface ExportHeader {
	safeReplyAudit: number;
	store: string;
	keys: WrappedKey[];
	anchor: string | null;
}

async function* pages(
	store: Store,
	filter: TrailFilter,
	lastSeq: number,
): AsyncGenerator<[AuditRow, AuditRecord][]> {
	for await (const rows of matchingRows(store.sql, filter, lastSeq)) {
		const keys = await keysOf(
			store,
			rows.map((row) => row.correspondent),
		);
		yield rows.map((row) => [row, recordOf(row, labelOf(row, keys))]);
	}
}

/** An edited row is still exported, as evidence; Verify is what reports it. */
function labelOf({ correspondent, sealed }: AuditRow, keys: Map<string, Buffer>): Label | null {
	const key = keys.get(correspondent ?? '');
	try {
		return key && sealed ? unseal<Label>(key, sealed) : null;
	} catch {
		return null;
	}
}

export async function* auditRecords(
	store: Store,
	filter: TrailFilter,
): AsyncGenerator<AuditRecord> {
	const head = await trailHead(store.sql);
	for await (const page of pages(store, filter, head?.seq ?? 0)) {
		for (const [, record] of page) yield record;
	}
}

/** The export in pieces of whole lines. Only an unfiltered one has a header, and can be verified. */
export async function* exportText(
	store: Store,
	filter: TrailFilter,
	format: ExportFormat,
	counted: (rows: number) => void = (): void => {},
): AsyncGenerator<string> {
	const head = await trailHead(store.sql);
	await store.refreshKeys();
	const { chain } = store.keys;
	// The byte order mark makes spreadsheets read UTF-8.
	if (format === 'csv') yield `\uFEFF${CSV_COLUMNS.join(',')}\r\n`;
	else if (Object.values(filter).every((value) => value === undefined)) {
		const header: ExportHeader = {
			safeReplyAudit: AUDIT_FORMAT,
			store: store.id,
			keys: (await wrappedKeys(store.sql)).filter(({ id }) => id.startsWith('chain-')),
			anchor: head && writeAnchor(chain, head),
		};
		yield `${JSON.stringify(header)}\n`;
	}
	for await (const page of pages(store, filter, head?.seq ?? 0)) {
		counted(page.length);
		const lines = page.map(([row, record]) =>
			format === 'csv' ? `${csvLine(record)}\r\n` : `${jsonLine(chain, row, record)}\n`,
		);
		if (lines.length) yield lines.join('');
	}
}

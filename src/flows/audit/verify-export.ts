import { readAnchor } from '../../audit/anchor';
import { AUDIT_FORMAT } from '../../audit/chain';
import { rowOfLine } from '../../audit/export-format';
import { type Verification, Verifier } from '../../audit/verifier';
import { Problem } from '../../problem';
import { chainKeysOf, rootKey } from '../../store/keyring';
import type { ExportHeader } from './export';

function headerOf(line: string | undefined): ExportHeader {
	let header: Partial<ExportHeader> | null = null;
	try {
		header = JSON.parse(line ?? '') as Partial<ExportHeader>;
	} catch {
		// Reported below, with the other files that are no export.
	}
	if (!header?.safeReplyAudit || !Array.isArray(header.keys)) {
		throw new Problem(
			'notFullExport',
			'Only a full JSON Lines export can be verified. Make one with: safe-reply audit export',
		);
	}
	if (header.safeReplyAudit > AUDIT_FORMAT) {
		throw new Problem(
			'exportTooNew',
			`The export has format ${header.safeReplyAudit}, and this release reads up to ${AUDIT_FORMAT}. Update n8n-nodes-safe-reply.`,
		);
	}
	return header as ExportHeader;
}

/** The file's own anchor shows that it is complete; only one kept elsewhere vouches for its tail. */
export async function verifyExport(
	lines: AsyncIterable<string>,
	secret: string,
	anchor?: string,
): Promise<Verification> {
	let state: { verifier: Verifier; keys: ReturnType<typeof chainKeysOf> } | undefined;
	for await (const untrimmed of lines) {
		const line = untrimmed.trim();
		if (!line) continue;
		if (!state) {
			const header = headerOf(line);
			const keys = chainKeysOf(await rootKey(secret, header.store), header.keys);
			const reach = header.anchor ? readAnchor(keys, header.anchor).seq : 0;
			state = { keys, verifier: new Verifier(keys, anchor, reach) };
			continue;
		}
		const row = rowOfLine(state.keys, line);
		if (row) state.verifier.add(row);
		else state.verifier.addEdited();
		if (state.verifier.finished) break;
	}
	if (!state) headerOf(undefined);
	return (state as NonNullable<typeof state>).verifier.result();
}

import { readAnchor } from '../../audit/anchor';
import { AUDIT_FORMAT, type ChainKeys } from '../../audit/chain';
import { rowOfLine } from '../../audit/export-format';
import { type Verification, Verifier } from '../../audit/verifier';
import { Problem } from '../../problem';
import { chainKeysOf, rootKey } from '../../store/keyring';
import type { ExportHeader } from './export';

interface Check {
	keys: ChainKeys;
	verifier: Verifier;
}

function notFullExport(): Problem {
	return new Problem(
		'notFullExport',
		'Only a full JSON Lines export can be verified. Make one with: safe-reply audit export',
	);
}

function headerOf(line: string): ExportHeader {
	let header: Partial<ExportHeader> | null = null;
	try {
		header = JSON.parse(line) as Partial<ExportHeader>;
	} catch {
		// Reported below, with the other files that are no export.
	}
	const hasKeys = Array.isArray(header?.keys) && header.keys.every((key) => key?.id && key.wrapped);
	if (!header?.safeReplyAudit || !hasKeys) throw notFullExport();
	if (header.safeReplyAudit > AUDIT_FORMAT) {
		throw new Problem(
			'exportTooNew',
			`The export has format ${header.safeReplyAudit}, and this release reads up to ${AUDIT_FORMAT}. Update n8n-nodes-safe-reply.`,
		);
	}
	return header as ExportHeader;
}

async function startCheck(header: ExportHeader, secret: string, anchor?: string): Promise<Check> {
	const root = await rootKey(secret, header.store);
	let keys: ChainKeys;
	try {
		keys = chainKeysOf(root, header.keys);
	} catch {
		throw new Problem(
			'wrongSecret',
			'The secret does not fit this export. Set SAFE_REPLY_SECRET to the one that the store had when the export was made.',
		);
	}
	if (typeof header.anchor !== 'string' || !header.anchor) {
		throw new Problem(
			'noExportAnchor',
			"The export's first line has no anchor, so rows may have been cut from its end. Either the anchor was removed, or the trail was empty. Make a new export.",
		);
	}
	const reach = readAnchor(keys, header.anchor).seq;
	return { keys, verifier: new Verifier(keys, anchor, reach) };
}

/** The file's own anchor shows that it is complete; only one kept elsewhere vouches for its tail. */
export async function verifyExport(
	lines: AsyncIterable<string>,
	secret: string,
	anchor?: string,
): Promise<Verification> {
	let check: Check | undefined;
	for await (const untrimmed of lines) {
		const line = untrimmed.trim();
		if (!line) continue;
		if (!check) {
			check = await startCheck(headerOf(line), secret, anchor);
			continue;
		}
		const row = rowOfLine(check.keys, line);
		if (row) check.verifier.add(row);
		else check.verifier.addEdited();
		if (check.verifier.finished) break;
	}
	if (!check) throw notFullExport();
	return check.verifier.result();
}

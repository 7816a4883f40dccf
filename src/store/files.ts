import { DAY } from '../duration';
import type { ReplyFile } from '../outgoing/reply';
import { digestOf, type OwnerFile } from '../outgoing/files';
import { Problem } from '../problem';
import { seal, unseal } from './cipher';
import { insert, one, update } from './database';
import type { Reader, Transaction } from './store';

/** Longer than any approval, and than a mail waits for a person. */
const KEPT = 60 * DAY;

/** Each of the owner's files is stored once, however many replies carry it. */
export async function keepFile(tx: Transaction, { digest, content }: OwnerFile): Promise<void> {
	const expires_at = tx.now + KEPT;
	const row = await one<{ expires_at: number }>(
		tx.sql,
		'SELECT expires_at FROM files WHERE id = ?',
		[digest],
	);
	if (!row) {
		const sealed = seal(tx.keys.data, { base64: content.toString('base64') });
		await insert(tx.sql, 'files', [{ id: digest, sealed, expires_at }]);
	} else if (row.expires_at < expires_at - DAY)
		await update(tx.sql, 'files', digest, { expires_at });
}

/** The bytes that were approved, whatever has become of the files on disk. */
export async function findFiles(
	{ sql, keys }: Reader,
	files: ReplyFile[] = [],
): Promise<OwnerFile[]> {
	const found: OwnerFile[] = [];
	for (const file of files) {
		const row = await one<{ sealed: string }>(sql, 'SELECT sealed FROM files WHERE id = ?', [
			file.digest,
		]);
		const content =
			row && Buffer.from(unseal<{ base64: string }>(keys.data, row.sealed).base64, 'base64');
		if (!content || digestOf(content) !== file.digest) {
			throw new Problem(
				'fileGone',
				'The store no longer has a file of this reply. Replay the message in the Reply Ledger to draft it again.',
			);
		}
		found.push({ ...file, content });
	}
	return found;
}

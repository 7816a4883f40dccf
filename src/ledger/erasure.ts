import { newId } from '../store/cipher';
import type { Transaction } from '../store/store';
import { type MessageState, OPEN } from './lifecycle';

/**
 * Fingerprints stay, so that their mail is not answered again, but lose the ids that the trail has.
 * Resolves to the number of their messages that are still to be handled.
 */
export async function eraseCorrespondent({ sql }: Transaction, id: string): Promise<number> {
	const messages = await sql.all<{ id: string; state: MessageState }>(
		'SELECT id, state FROM messages WHERE correspondent = ?',
		[id],
	);
	for (const message of messages) {
		const ids = [newId(), message.id];
		await sql.run(
			`UPDATE messages SET id = ?, correspondent = NULL, label = NULL, envelope_key = NULL,
			message_id_key = NULL, decision = NULL, approval = NULL, handoff = NULL,
			waiting_since = NULL WHERE id = ?`,
			ids,
		);
		await sql.run('UPDATE positions SET message = ? WHERE message = ?', ids);
	}
	await sql.run(
		`UPDATE replies SET message = NULL, correspondent = NULL, label = NULL, recipient_key = NULL,
		sealed = NULL, sealed_until = NULL WHERE correspondent = ?`,
		[id],
	);
	await sql.run('DELETE FROM decisions WHERE correspondent = ?', [id]);
	await sql.run('DELETE FROM questions WHERE correspondent = ?', [id]);
	await sql.run('DELETE FROM records WHERE correspondent = ?', [id]);
	await sql.run('DELETE FROM correspondents WHERE id = ?', [id]);
	return messages.filter(({ state }) => OPEN.some((open) => open === state)).length;
}

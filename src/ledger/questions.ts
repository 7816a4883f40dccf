// What customers asked that no fact covers, in the model's few words.
import { DAY } from '../duration';
import { seal } from '../store/cipher';
import type { Correspondent } from '../store/correspondents';
import { insert } from '../store/database';
import type { Transaction } from '../store/store';
import { wordsOf } from '../text/words';
import type { Message } from './messages';

export const QUESTIONS_KEPT = 90 * DAY;

/** Replaces those of the message. They are sealed under its correspondent's key, which erasure deletes. */
export async function noteQuestions(
	{ sql, keys, now }: Transaction,
	{ id, mailbox, route }: Message,
	correspondent: Correspondent,
	asks: string[],
): Promise<void> {
	if (route !== null) await sql.run('DELETE FROM questions WHERE message = ?', [id]);
	const rows = asks.filter(Boolean).map((ask) => ({
		message: id,
		topic_key: keys.keyFor('topic', wordsOf(ask).sort()),
		mailbox,
		correspondent: correspondent.id,
		sealed: seal(correspondent.key, { ask }),
		asked_at: now,
	}));
	await insert(sql, 'questions', rows, 'ON CONFLICT DO NOTHING');
}

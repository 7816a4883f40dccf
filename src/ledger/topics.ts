// The questions that no fact covers, by their topic.
import { openSealed } from '../store/correspondents';
import type { Reader, Transaction } from '../store/store';

export interface Topic {
	key: string;
	/** In the model's few words. */
	ask: string;
	mails: number;
	askedAt: number;
	/** The latest mail that asked it. */
	message: string;
}

/** The most frequent first. */
export async function askedTopics(
	reader: Reader,
	mailbox: string,
	limit: number,
): Promise<Topic[]> {
	type Row = Record<'topic_key' | 'message' | 'correspondent' | 'sealed', string> &
		Record<'mails' | 'asked_at', number>;
	const rows = await reader.sql.all<Row>(
		`SELECT * FROM (
			SELECT topic_key, message, correspondent, sealed, asked_at,
				count(*) OVER (PARTITION BY topic_key) AS mails,
				row_number() OVER (PARTITION BY topic_key ORDER BY asked_at DESC) AS place
			FROM questions WHERE mailbox = ?) asked
		WHERE place = 1 ORDER BY mails DESC, asked_at DESC LIMIT ?`,
		[mailbox, limit],
	);
	const texts = await openSealed<{ ask: string }>(reader, rows);
	return rows.map(({ topic_key: key, message, mails, asked_at: askedAt }, at) => {
		return { key, ask: texts[at]?.ask ?? '', mails, askedAt, message };
	});
}

/** It is listed again when it is asked again. */
export async function dropTopic({ sql }: Transaction, mailbox: string, key: string): Promise<void> {
	await sql.run('DELETE FROM questions WHERE mailbox = ? AND topic_key = ?', [mailbox, key]);
}

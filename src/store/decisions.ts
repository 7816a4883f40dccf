import type { Reply } from '../mail/compose';
import type { Held } from '../mail/review-note';
import { newId, seal } from './cipher';
import { type Correspondent, openSealed } from './correspondents';
import { insert, one } from './database';
import { findMessage, type Message } from './messages';
import type { Reader, Transaction } from './store';

/** The gate's word on one draft. An approved one is an approval; a held one can only become a draft. */
export interface DecisionText {
	/** What may be sent; for a held draft, the repaired text or an empty reply. */
	reply: Reply;
	/** The approved text and the draft as they are on the gate's item, to notice a later edit. */
	approved: string | null;
	draft: string | null;
	/** For the owner's note on a held draft. */
	held?: Held;
}

export interface Decision {
	id: string;
	approved: boolean;
	/** Null for the item of a manual test. */
	message: Message | null;
	correspondent: string;
	/** Null once it has expired. */
	text: DecisionText | null;
}

interface DecisionRow {
	id: string;
	approved: number;
	message: string | null;
	correspondent: string;
	sealed: string | null;
	expires_at: number;
}

export async function addDecision(
	{ sql }: Transaction,
	decision: {
		approved: boolean;
		message: string | null;
		correspondent: Correspondent;
		text: DecisionText;
		expiresAt: number;
	},
): Promise<string> {
	const row: DecisionRow = {
		id: newId(),
		approved: Number(decision.approved),
		message: decision.message,
		correspondent: decision.correspondent.id,
		sealed: seal(decision.correspondent.key, decision.text),
		expires_at: decision.expiresAt,
	};
	await insert(sql, 'decisions', [row]);
	return row.id;
}

export async function findDecision(reader: Reader, id: string): Promise<Decision | null> {
	const row = await one<DecisionRow>(reader.sql, 'SELECT * FROM decisions WHERE id = ?', [id]);
	if (!row) return null;
	const [text] = row.expires_at > reader.now ? await openSealed<DecisionText>(reader, [row]) : [];
	return {
		id,
		approved: row.approved === 1,
		message: row.message ? await findMessage(reader.sql, row.message) : null,
		correspondent: row.correspondent,
		text: text ?? null,
	};
}

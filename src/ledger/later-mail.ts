// An automatic reply answers only a customer's last word, and the same question only once.
import { openSealed } from '../store/correspondents';
import type { Reader } from '../store/store';
import type { Decision } from './decisions';
import { type Message, messagesWhere } from './messages';
import type { ReplyRow, SentText } from './replies';

/** More than this is a loop, which the cap for one correspondent ends. */
const MAX_OTHERS = 50;

/** What the same customer's other mail has against this reply, if anything. */
export async function otherMailAgainst(
	reader: Reader,
	message: Message,
	decision: Decision,
): Promise<{ reason: 'laterMail' | 'laterForPerson' | 'repeated'; wait?: number } | null> {
	const later = await laterMail(reader, message);
	// Replay is the owner's word that what they have dealt with stands in nobody's way.
	if (later.some((it) => isForPerson(it) && (it.waiting_since !== null || !message.replayed)))
		return { reason: 'laterForPerson' };

	// Another trigger's row may never be decided.
	const undecided = later.filter((it) => it.watermark === message.watermark && isUndecided(it));
	if (!undecided.length)
		return (await isRepeated(reader, message, decision)) ? { reason: 'repeated' } : null;
	const tries = undecided.map(({ state, due_at }) => (state === 'pending' && due_at) || reader.now);
	return { reason: 'laterMail', wait: Math.min(...tries) - reader.now };
}

async function laterMail({ sql }: Reader, message: Message): Promise<Message[]> {
	const { correspondent, fingerprint, copy_key, arrived_at, uid } = message;
	const rows = await messagesWhere(
		sql,
		`m.correspondent = ? AND (m.arrived_at > ? OR (m.arrived_at = ? AND p.uid > ?))
		ORDER BY m.arrived_at LIMIT ${MAX_OTHERS}`,
		[correspondent, arrived_at, arrived_at, uid],
	);
	const isCopy = (it: Message): boolean =>
		it.fingerprint === fingerprint || (copy_key !== null && it.copy_key === copy_key);
	return rows.filter((it) => !isCopy(it) && it.hold !== 'oldMail');
}

function isUndecided({ notice, outcome, state }: Message): boolean {
	return !notice && outcome === null && (state === 'running' || state === 'pending');
}

/** Also once a person has dealt with it, since the customer's earlier mail is then theirs too. */
function isForPerson(message: Message): boolean {
	const { notice, outcome, route, waiting_since } = message;
	if (isUndecided(message)) return false;
	if (outcome === 'answered' || (route === 'person' && !notice)) return true;
	return (
		waiting_since !== null && route !== 'partial' && (route !== 'answer' || outcome !== 'approved')
	);
}

/** Whether this reply, or one to the same words, has gone to the customer since this mail was received. */
async function isRepeated(reader: Reader, message: Message, { text }: Decision): Promise<boolean> {
	const replies = await reader.sql.all<ReplyRow>(
		`SELECT * FROM replies WHERE correspondent = ? AND claimed_at >= ? AND fingerprint <> ?
		AND author IN ('gate', 'rest') AND state <> 'rejected' LIMIT ${MAX_OTHERS}`,
		[message.correspondent, message.received_at, message.fingerprint],
	);
	return (await openSealed<SentText>(reader, replies)).some(
		(sent) =>
			sent && (sent.reply.body === text?.reply.body || (sent.asked && sent.asked === text?.asked)),
	);
}

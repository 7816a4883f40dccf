// An automatic reply answers only a customer's last word.
import type { Reader } from '../store/store';
import { type Decision, findDecision, isApproval } from './decisions';
import { type Message, messagesWhere } from './messages';

/** More than this is a loop, which the cap for one correspondent ends. */
const MAX_LATER = 20;

/** What the same customer's later mail has against this reply, if anything. */
export async function laterMailAgainst(
	reader: Reader,
	message: Message,
	{ text }: Decision,
): Promise<'laterMail' | 'laterForPerson' | 'repeated' | null> {
	const { correspondent, watermark, fingerprint, arrived_at, uid } = message;
	// In the WHERE clause, the watermark would make SQLite walk all of its messages.
	const rows = await messagesWhere(
		reader.sql,
		`m.correspondent = ? AND (m.arrived_at > ? OR (m.arrived_at = ? AND p.uid > ?))
		ORDER BY m.arrived_at LIMIT ${MAX_LATER}`,
		[correspondent, arrived_at, arrived_at, uid],
	);
	const later = rows.filter(
		(it) => it.watermark === watermark && it.fingerprint !== fingerprint && !it.notice,
	);
	const isUndecided = (it: Message): boolean =>
		it.outcome === null && (it.state === 'running' || it.state === 'pending');
	const isForPerson = (it: Message): boolean =>
		it.waiting_since !== null && !isUndecided(it) && !isApproval(it.route ?? 'person');
	if (later.some(isForPerson)) return 'laterForPerson';
	if (later.some(isUndecided)) return 'laterMail';

	for (const { decision, outcome } of later) {
		const other = decision && outcome === 'approved' ? await findDecision(reader, decision) : null;
		if (!other?.approved || !other.text || !text) continue;
		if (other.text.reply.body === text.reply.body) return 'repeated';
		if (text.asked && other.text.asked === text.asked) return 'repeated';
	}
	return null;
}

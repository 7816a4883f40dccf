import { Outage } from '../../account/connection-problem';
import { fetchSources } from '../../imap/fetch';
import { searchUids } from '../../imap/search';
import type { ImapSession } from '../../imap/session';
import { giveUp, redeliver, retryLater } from '../../ledger/deliveries';
import { type Reason, RETRY_DELAYS, type Setback } from '../../ledger/lifecycle';
import { findMessage, type Message } from '../../ledger/messages';
import { Problem } from '../../problem';
import { newId } from '../../store/cipher';
import type { Transaction } from '../../store/store';
import type { Watermark } from '../../ledger/watermarks';
import type { Batch, Inbox, Outlet } from './inbox';
import { read, type ReadMessage } from './reading';
import { contentsOf } from './record';
import { markRepeats } from './repeats';
import { sendableReply } from '../send/deferred';

/** By this attempt the server has kept a message back for some minutes. */
const LONG_WITHHELD = 3;

/** The connection works in between, so a server that hands over nothing would look healthy for hours. */
export function withheld({ settings }: Inbox, due: Message): Problem | null {
	if (due.reason !== 'unread' || due.attempt < LONG_WITHHELD) return null;
	return new Problem(
		'messageWithheld',
		`The IMAP server lists UID ${due.uid} in "${settings.folder}", but has failed to hand it over in ${due.attempt} attempts. Check the account for a download limit, and the message in a mail program.`,
	);
}

/** Fetches a message that is due. Null when it cannot be brought this time, which is then recorded. */
export async function fetchAgain(
	session: ImapSession,
	inbox: Inbox,
	outlet: Outlet,
	due: Message,
): Promise<ReadMessage | null> {
	if (due.attempt > RETRY_DELAYS.length)
		return await fail(inbox, outlet, due, due.reason ?? 'interrupted');
	// After a reset, a migration may still be on its way with it.
	if (due.uid_validity === null) return await postpone(inbox, due, 'gone');

	try {
		const [source] = await fetchSources(session, [due.uid]);
		if (source) return await read(inbox, due.uid_validity, source);
	} catch (error) {
		// A throttle is not the message's fault.
		if (!(error instanceof Outage && error.wait)) await postpone(inbox, due, 'unread');
		throw error;
	}
	const listed = await searchUids(session, { uid: String(due.uid) });
	return await (listed.length ? postpone(inbox, due, 'unread') : fail(inbox, outlet, due, 'gone'));
}

/** Commits the message as running, alone. */
export function retry(
	inbox: Inbox,
	watermark: Watermark,
	due: Message,
	reading: ReadMessage,
): Promise<Batch | null> {
	return ifStillDue(inbox, due, async (tx, row) => {
		const { fingerprint, hold, arrived_at: arrivedAt } = row;
		// It is the same message, though a server may not give the same bytes twice.
		if (fingerprint) Object.assign(reading, { fingerprint, hold, arrivedAt });
		else await markRepeats(tx, watermark, [reading]);
		const [attempt, delivery] = [row.attempt + 1, newId()];
		const waits = row.waiting_since !== null;
		const [received] = await contentsOf(tx, inbox, [{ id: row.id, attempt, reading, waits }]);
		await redeliver(tx, row, delivery, received);
		return { delivery, attempt, arrivals: [reading] };
	});
}

/** Commits the message as running, if all that it needs is a person's reply which this trigger may send. */
export async function retryReply(inbox: Inbox, due: Message): Promise<Batch | null> {
	if (!(await sendableReply(inbox.store, inbox, due))) return null;
	return await ifStillDue(inbox, due, async (tx, row) => {
		const delivery = newId();
		await redeliver(tx, row, delivery);
		return { delivery, attempt: row.attempt + 1, arrivals: [], replyOf: row.id };
	});
}

/** Another instance of the trigger, or an execution that has just ended, may have been first. */
function ifStillDue<T>(
	{ store, actor }: Inbox,
	due: Message,
	work: (tx: Transaction, row: Message) => Promise<T>,
): Promise<T | null> {
	return store.transaction(actor, async (tx) => {
		const row = await findMessage(tx.sql, due.id);
		const unchanged = row?.attempt === due.attempt && row.due_at === due.due_at;
		return unchanged ? await work(tx, row) : null;
	});
}

function postpone(inbox: Inbox, due: Message, reason: Setback): Promise<null> {
	return ifStillDue(inbox, due, async (tx, row) => {
		await retryLater(tx, row, reason, row.attempt + 1);
		return null;
	});
}

async function fail(inbox: Inbox, outlet: Outlet, due: Message, reason: Reason): Promise<null> {
	const failed = await ifStillDue(inbox, due, (tx, row) => giveUp(tx, row, reason));
	if (!failed) return null;
	const which = `Message ${due.id} (UID ${due.uid} in "${inbox.settings.folder}")`;
	const text =
		reason === 'gone'
			? `${which} left the folder before it was handled. Move it back to have it arrive again, or use Dismiss in the Reply Ledger.`
			: `${which} is still not handled after ${due.attempt} attempts (${reason}). ${due.fault ?? ''} Fix the cause, then press Try Again on the Desk or use Replay in the Reply Ledger.`;
	outlet.fail(new Problem('messageFailed', text));
	return null;
}

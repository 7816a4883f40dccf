import { fetchSources } from '../../imap/fetch';
import { searchUids } from '../../imap/search';
import type { ImapSession } from '../../imap/session';
import { Problem } from '../../problem';
import { newId } from '../../store/cipher';
import {
	aboutMessage,
	changeMessage,
	comeAgain,
	findMessage,
	type Message,
	RETRY_DELAYS,
} from '../../store/messages';
import { mayHaveLeft, repliesTo } from '../../store/replies';
import type { Transaction } from '../../store/store';
import type { Batch, Inbox, Outlet } from './inbox';
import { read, type Reading } from './reading';
import { startRunning } from './record';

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

/** Brings one due message again, alone. Null when it could not be brought this time. */
export async function retry(
	session: ImapSession,
	inbox: Inbox,
	outlet: Outlet,
	due: Message,
): Promise<Batch | null> {
	if (due.attempt > RETRY_DELAYS.length) return await giveUp(inbox, outlet, due, 'attemptsUsedUp');
	// After a reset, a migration may still be on its way with it.
	if (due.uid_validity === null) return await postpone(inbox, due, 'gone');

	let reading: Reading | null;
	try {
		const [source] = await fetchSources(session, [due.uid]);
		reading = source && (await read(inbox, due.uid_validity, source));
	} catch (error) {
		await postpone(inbox, due, 'unread');
		throw error;
	}
	if (!reading) {
		const listed = await searchUids(session, { uid: String(due.uid) });
		return await (listed.length
			? postpone(inbox, due, 'unread')
			: giveUp(inbox, outlet, due, 'gone'));
	}

	const fetched = reading;
	return await ifStillDue(inbox, due, async (tx, row) => {
		const attempt = row.attempt + 1;
		const entry = { row: { ...row, attempt }, reading: fetched };
		const delivery = newId();
		const [running] = await startRunning(tx, inbox, [entry], delivery);
		await changeMessage(tx.sql, row.id, running);
		return { delivery, attempt, arrivals: [fetched] };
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

function postpone(inbox: Inbox, due: Message, reason: string): Promise<null> {
	return ifStillDue(inbox, due, async (tx, row) => {
		const attempt = row.attempt + 1;
		await changeMessage(tx.sql, row.id, { attempt });
		await comeAgain(tx, { ...row, attempt }, reason);
		tx.audit({ event: 'handled', outcome: 'again', details: { reason }, about: aboutMessage(row) });
		return null;
	});
}

async function giveUp(
	inbox: Inbox,
	outlet: Outlet,
	due: Message,
	cause: 'attemptsUsedUp' | 'gone',
): Promise<null> {
	const reason = cause === 'gone' ? cause : (due.reason ?? 'interrupted');
	const failed = await ifStillDue(inbox, due, async (tx, row) => {
		const answered = (await repliesTo(tx.sql, row.mailbox, [row.fingerprint])).some(mayHaveLeft);
		const state = answered ? 'settled' : 'failed';
		await changeMessage(tx.sql, row.id, { state, due_at: null, reason });
		tx.audit({ event: 'handled', outcome: state, details: { reason }, about: aboutMessage(row) });
		return !answered;
	});
	if (!failed) return null;
	const which = `Message ${due.id} (UID ${due.uid} in "${inbox.settings.folder}")`;
	const text =
		reason === 'gone'
			? `${which} left the folder before it was handled. Move it back to have it arrive again.`
			: `${which} is still not handled after ${due.attempt} attempts (${reason}). Fix the cause, then use Replay in the Reply Ledger.`;
	outlet.fail(new Problem('messageFailed', text));
	return null;
}

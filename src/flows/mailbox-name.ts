// A mailbox is named by its host and user, and either can change while the mailbox stays the same.

import type { Account } from '../account/account';
import { denial } from '../account/grants';
import { fetchHeaders } from '../imap/fetch';
import { type FolderState, openFolder } from '../imap/folders';
import { type ImapSession, Refusal } from '../imap/session';
import { withImap } from '../imap/shared-session';
import { addAlias, mailboxesWithLogin, mailboxNamed } from '../ledger/mailboxes';
import { messagesWithHeaders, newestMessages } from '../ledger/messages';
import { IDENTITY_HEADERS } from '../mail/identity';
import type { Reader } from '../store/store';
import { leftBehindAmong, type Watermark, watermarksOf } from '../ledger/watermarks';
import { keysOfMessage } from './mail-keys';
import type { MailboxRun } from './run';

/** How a folder compares with the one that a watermark was made for. */
export type Likeness = 'same' | 'unclear' | 'other';

const SAMPLE = 200;

/** Without its domain, which some servers let a login leave out. */
export function loginKey({ keys }: Reader, { identity }: Account): string {
	return keys.keyFor('login', identity.split('\n')[1].replace(/@[^@]*$/, ''));
}

/** UIDVALIDITY alone proves nothing, as many mailboxes share one. Known mail at its known UIDs does. */
export async function likenessTo(run: MailboxRun, watermark: Watermark): Promise<Likeness> {
	if (denial(run.account.permissions, 'inboxTrigger.receive', watermark)) return 'unclear';
	return await withImap(run.account, async (session) => {
		const folder = await openFolder(session, watermark.folder).catch((error: unknown) => {
			if (error instanceof Refusal && error.code === 'folderMissing') return null;
			throw error;
		});
		if (!folder) return 'other';
		if (folder.uidValidity === watermark.uid_validity) {
			const matches = await matchesInPlace(session, run.store, watermark);
			if (matches.length && !matches.includes(false)) return 'same';
			if (!matches.length) {
				return (await holdsKnownMail(session, run.store, watermark, folder)) ? 'same' : 'unclear';
			}
		}
		return (await holdsKnownMail(session, run.store, watermark, folder)) ? 'unclear' : 'other';
	});
}

/** For each recent message whose UID is in use: whether that is the message. */
async function matchesInPlace(
	session: ImapSession,
	reader: Reader,
	{ id, mailbox }: Watermark,
): Promise<boolean[]> {
	const known = new Map(
		(await newestMessages(reader.sql, mailbox, SAMPLE))
			.filter((it) => it.watermark === id && it.uid_validity !== null && it.header_key !== null)
			.map((it) => [it.uid, it.header_key]),
	);
	const uids = [...known.keys()].sort((one, other) => one - other);
	const found = await fetchHeaders(session, { uids }, IDENTITY_HEADERS);
	return found.map(({ uid, raw }) => known.get(uid) === keysOfMessage(reader, raw).headerKey);
}

async function holdsKnownMail(
	session: ImapSession,
	reader: Reader,
	{ id }: Watermark,
	{ messages }: FolderState,
): Promise<boolean> {
	const newest = { first: Math.max(1, messages - SAMPLE + 1), last: messages };
	const found = messages ? await fetchHeaders(session, newest, IDENTITY_HEADERS) : [];
	const keys = found.map(({ raw }) => keysOfMessage(reader, raw).headerKey);
	const received = await messagesWithHeaders(reader.sql, id, keys);
	return received.length + (await leftBehindAmong(reader.sql, id, keys)).length > 0;
}

export async function carryOver(run: MailboxRun, mailbox: string): Promise<MailboxRun> {
	const { store, actor } = run;
	await store.transaction(actor, (tx) => addAlias(tx, run.mailbox, mailbox));
	return { ...run, mailbox: await mailboxNamed(store.sql, run.mailbox) };
}

/** Ties a name that no trigger has read to the known mailbox that it leads to, if there is one. */
export async function recogniseMailbox(run: MailboxRun): Promise<MailboxRun> {
	const { store, account } = run;
	const known = await mailboxNamed(store.sql, run.mailbox);
	if ((await watermarksOf(store.sql, known)).length) return { ...run, mailbox: known };
	for (const mailbox of await mailboxesWithLogin(store.sql, loginKey(store, account))) {
		for (const watermark of await watermarksOf(store.sql, mailbox)) {
			if ((await likenessTo(run, watermark)) === 'same') return await carryOver(run, mailbox);
		}
	}
	return run;
}

/** For a node whose credential has been edited, or differs from that of the trigger which read `message`. */
export async function onMailboxOf(
	run: MailboxRun,
	message?: { mailbox: string } | null,
): Promise<MailboxRun> {
	return message && message.mailbox !== run.mailbox ? await recogniseMailbox(run) : run;
}

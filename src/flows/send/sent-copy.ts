import { setTimeout as sleep } from 'node:timers/promises';
import type { Account } from '../../account/account';
import { Outage } from '../../account/connection-problem';
import { describeFault } from '../../audit/describe-fault';
import { DAY, SECOND } from '../../duration';
import { appendMessage } from '../../imap/change';
import { findCopies } from '../../imap/find-copies';
import { folderStatus, openFolder, specialFolder } from '../../imap/folders';
import { type ImapSession, Refusal } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import { mailboxState, noteProviderCopy } from '../../ledger/mailboxes';
import type { SentText } from '../../ledger/replies';
import { announceOwnCopy } from '../../ledger/sending';
import { Problem } from '../../problem';
import type { About } from '../../store/trail';
import type { MailboxRun } from '../run';
import type { SendResult, SendSettings, SentCopy } from './result';

/** An IMAP keyword, so that the copy itself stays the very bytes that were sent. */
export const OWN_COPY_FLAG = '$SafeReplyCopy';

const COPY_WAIT = 8 * SECOND;
const NOTE_KEPT = SECOND;

/** `findOut` waits to see whether the provider files a copy. */
export type CopyPlan = SentCopy | 'findOut';

interface Sent {
	id: string;
	raw: Buffer;
	text: SentText;
	about: About;
}

/** An earlier state of the folder bounds the search for a copy too, so a burst of replies shares one. */
const notes = new WeakMap<ImapSession, { at: number; folder: SentText['sentFolder'] }>();

/** Also proves that the credential can log in to the mailbox. A missing Sent folder stops no reply. */
export function noteSentFolder(account: Account): Promise<SentText['sentFolder']> {
	return withImap(account, async (session) => {
		const note = notes.get(session);
		if (note && performance.now() - note.at < NOTE_KEPT) return note.folder;
		try {
			const folder = await folderStatus(session, await specialFolder(session, account, 'sent'));
			notes.set(session, { at: performance.now(), folder });
			return folder;
		} catch (error) {
			if (error instanceof Outage) throw error;
			return undefined;
		}
	});
}

/** What was last seen of the provider is believed for a day. */
export async function planSentCopy(
	{ store, account, mailbox }: MailboxRun,
	{ sentCopy }: SendSettings,
): Promise<CopyPlan> {
	if (sentCopy === 'always') return 'own';
	if (account.filesSentCopy) return 'provider';
	if (sentCopy === 'never') return 'none';
	const { files_copy, files_copy_at } = await mailboxState(store.sql, mailbox);
	if (files_copy_at === null || files_copy_at <= store.now - DAY) return 'findOut';
	return files_copy ? 'provider' : 'own';
}

/** Never throws: the reply has left, and the item must say so. A plan of `own` is announced already. */
export async function fileSentCopy(
	run: MailboxRun,
	sent: Sent,
	plan: CopyPlan,
	{ copyWait = COPY_WAIT }: SendSettings,
): Promise<Pick<SendResult, 'copy' | 'detail'>> {
	const { store, actor, account } = run;
	const { about } = sent;
	if (plan === 'provider' || plan === 'none') return { copy: plan };
	try {
		const folder =
			sent.text.sentFolder?.path ??
			(await withImap(account, (session) => specialFolder(session, account, 'sent')));
		if (plan === 'findOut' && (await providerFiles(run, folder, sent, copyWait))) {
			return { copy: 'provider' };
		}
		await withImap(account, (session) => appendOwnCopy(session, folder, sent.raw));
		return { copy: 'own' };
	} catch (error) {
		const details = { reason: error instanceof Problem ? error.code : undefined };
		await store
			.audit(actor, { event: 'sentCopy', outcome: 'failed', details, about })
			.catch(() => undefined);
		const cause = error instanceof Problem ? error.message : describeFault(error);
		const detail = `The reply was sent, but no copy was filed. ${cause}`;
		return { copy: 'none', detail };
	}
}

async function appendOwnCopy(session: ImapSession, folder: string, raw: Buffer): Promise<void> {
	try {
		await appendMessage(session, folder, raw, ['\\Seen', OWN_COPY_FLAG]);
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
		// A server that has no keywords may refuse the message for it.
		await appendMessage(session, folder, raw, ['\\Seen']);
	}
}

/** Waits for the provider's copy, which may come late. If none does, ours is announced. */
async function providerFiles(
	{ store, actor, account, mailbox }: MailboxRun,
	folder: string,
	{ id, text, about }: Sent,
	wait: number,
): Promise<boolean> {
	const sought = { ids: [id, ...text.messageIds], sentAt: store.now, before: text.sentFolder };
	let found: boolean;
	for (const deadline = performance.now() + wait; ; await sleep(SECOND / 4)) {
		const [copies] = await withImap(account, async (session) =>
			findCopies(session, await openFolder(session, folder), [sought]),
		);
		found = copies.length > 0;
		if (found || performance.now() >= deadline) break;
	}
	await store.transaction(actor, async (tx) => {
		await noteProviderCopy(tx, mailbox, found);
		if (!found) await announceOwnCopy(tx, id, about);
	});
	return found;
}

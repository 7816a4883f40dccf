import { setTimeout as sleep } from 'node:timers/promises';
import type { Account } from '../../account/account';
import { Outage } from '../../account/connection-problem';
import { DAY, SECOND } from '../../duration';
import { appendMessage } from '../../imap/change';
import { findCopies } from '../../imap/find-copies';
import { folderStatus, openFolder, specialFolder } from '../../imap/folders';
import { withImap } from '../../imap/shared-session';
import { Problem } from '../../problem';
import { changeMailbox, mailboxState } from '../../store/mailboxes';
import { changeReply, type SentText } from '../../store/replies';
import type { About } from '../../store/trail';
import type { MailboxRun } from '../run';
import type { SendResult, SendSettings } from './result';

/** An IMAP keyword, so that the copy itself stays the very bytes that were sent. */
export const OWN_COPY_FLAG = '$SafeReplyCopy';

const COPY_WAIT = 8 * SECOND;

interface Sent {
	id: string;
	raw: Buffer;
	text: SentText;
	about: About;
}

/** Also proves that the credential can log in to the mailbox. A missing Sent folder stops no reply. */
export function noteSentFolder(account: Account): Promise<SentText['sentFolder']> {
	return withImap(account, async (session) => {
		try {
			return await folderStatus(session, await specialFolder(session, account, 'sent'));
		} catch (error) {
			if (error instanceof Outage) throw error;
			return undefined;
		}
	});
}

/** Never throws: the reply has left, and the item must say so. */
export async function fileSentCopy(
	run: MailboxRun,
	sent: Sent,
	settings: SendSettings,
): Promise<Pick<SendResult, 'copy' | 'detail'>> {
	const { store, actor, account } = run;
	const { id, about } = sent;
	if (account.filesSentCopy) return { copy: 'provider' };
	if (settings.sentCopy === 'never') return { copy: 'none' };
	try {
		const folder =
			sent.text.sentFolder?.path ??
			(await withImap(account, (session) => specialFolder(session, account, 'sent')));
		if (settings.sentCopy === 'auto' && (await providerFiles(run, folder, sent, settings))) {
			return { copy: 'provider' };
		}
		// Noted first: after a crash, a copy of ours must not pass for the provider's.
		await store.transaction(actor, async (tx) => {
			await changeReply(tx.sql, id, { own_copy: 1 });
			tx.audit({ event: 'sentCopy', outcome: 'appending', about });
		});
		const own_copy_place = await withImap(account, (session) =>
			appendMessage(session, folder, sent.raw, ['\\Seen', OWN_COPY_FLAG]),
		);
		await store.transaction(actor, ({ sql }) => changeReply(sql, id, { own_copy_place }));
		return { copy: 'own' };
	} catch (error) {
		const details = { reason: error instanceof Problem ? error.code : undefined };
		await store
			.audit(actor, { event: 'sentCopy', outcome: 'failed', details, about })
			.catch(() => undefined);
		const detail = `The reply was sent, but no copy was filed. ${(error as Error).message}`;
		return { copy: 'none', detail };
	}
}

/** Found out by waiting for one reply's copy, which may come late, and remembered for a day. */
async function providerFiles(
	{ store, actor, account, mailbox }: MailboxRun,
	folder: string,
	{ id, text }: Sent,
	{ copyWait = COPY_WAIT }: SendSettings,
): Promise<boolean> {
	const { files_copy, files_copy_at } = await mailboxState(store.sql, mailbox);
	if (files_copy_at !== null && files_copy_at > store.now - DAY) return files_copy === 1;

	const sought = { ids: [id, ...text.messageIds], sentAt: store.now, before: text.sentFolder };
	let found: boolean;
	for (const deadline = Date.now() + copyWait; ; await sleep(SECOND / 4)) {
		const [copies] = await withImap(account, async (session) =>
			findCopies(session, await openFolder(session, folder), [sought]),
		);
		found = copies.length > 0;
		if (found || Date.now() >= deadline) break;
	}
	await store.transaction(actor, ({ sql, now }) =>
		changeMailbox(sql, mailbox, { files_copy: Number(found), files_copy_at: now }),
	);
	return found;
}

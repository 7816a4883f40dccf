import { assertAllowed } from '../../account/grants';
import { type AttachmentPart, downloadPart, listAttachments } from '../../imap/attachments';
import { fetchSources, type Source } from '../../imap/fetch';
import { handleOf, messageGone, openPlace, type Place } from '../../imap/handle';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import type { Mail } from '../../mail/message';
import { readMail } from '../../mail/read-mail';
import { Problem } from '../../problem';
import { correspondentsFor, labelFor } from '../../store/correspondents';
import type { Transaction } from '../../store/store';
import type { About } from '../../store/trail';
import type { MailboxRun } from '../run';

export interface ReadResult extends Mail {
	handle: string;
	receivedAt: string;
	attachments: AttachmentPart[];
}

export async function fetchAt(session: ImapSession, place: Place): Promise<Source> {
	await openPlace(session, place);
	const [source] = await fetchSources(session, [place.uid]);
	if (!source) throw messageGone();
	return source;
}

/** A run from the editor names nobody, since its mail may be that of someone who was erased. */
export async function aboutMail(
	tx: Transaction,
	{ actor, mailbox }: MailboxRun,
	mail: Mail,
): Promise<About> {
	if (actor.manual) return { mailbox };
	const [correspondent] = await correspondentsFor(tx, mailbox, [mail]);
	return { mailbox, correspondent: correspondent.id, label: labelFor(correspondent, mail) };
}

export async function readMessage(run: MailboxRun, place: Place): Promise<ReadResult> {
	const { store, actor, account } = run;
	const operation = 'mailbox.read';
	assertAllowed(account.permissions, operation, { folder: place.folder });
	const [source, attachments] = await withImap(
		account,
		async (session) =>
			[await fetchAt(session, place), await listAttachments(session, place.uid)] as const,
	);
	const ownAddresses = account.addresses.map(({ address }) => address);
	const mail = await readMail(source.raw, { ownAddresses });
	await store.transaction(actor, async (tx) => {
		const about = await aboutMail(tx, run, mail);
		tx.audit({ event: 'operation', outcome: 'done', details: { operation }, about });
	});
	return {
		handle: handleOf(place),
		receivedAt: new Date(source.arrivedAt).toISOString(),
		...mail,
		notice: source.tooLarge ? { reason: 'tooLarge' } : mail.notice,
		attachments: attachments ?? [],
	};
}

/** `which` is an attachment's name or part; empty takes the first. */
export async function getAttachment(
	{ store, actor, account, mailbox }: MailboxRun,
	place: Place,
	which: string,
	maxBytes: number,
): Promise<AttachmentPart & { content: Buffer }> {
	const operation = 'mailbox.getAttachment';
	assertAllowed(account.permissions, operation, { folder: place.folder });
	const tooLarge = new Problem(
		'attachmentTooLarge',
		`The attachment is larger than the limit of ${maxBytes} bytes. Raise Max Size to fetch it.`,
	);
	const attachment = await withImap(account, async (session) => {
		await openPlace(session, place);
		const all = await listAttachments(session, place.uid);
		if (!all) throw messageGone();
		const found = all.find(({ name, part }) => !which || which === name || which === part);
		if (!found) {
			throw new Problem(
				'noAttachment',
				'The message has no such attachment. Read the message to see the names of its attachments.',
			);
		}
		if (found.size > maxBytes) throw tooLarge;
		const content = await downloadPart(session, place.uid, found.part, maxBytes + 1);
		if (content.length > maxBytes) throw tooLarge;
		return { ...found, size: content.length, content };
	});
	await store.audit(actor, {
		event: 'operation',
		outcome: 'done',
		details: { operation },
		about: { mailbox },
	});
	return attachment;
}

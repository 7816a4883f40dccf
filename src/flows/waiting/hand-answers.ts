import { denial } from '../../account/grants';
import { fetchHeaders } from '../../imap/fetch';
import { openFolder } from '../../imap/folders';
import { sentMailSince, type SentMail } from '../../imap/sent-mail';
import { type ImapSession, Refusal } from '../../imap/session';
import { codesIn } from '../../ledger/decisions';
import type { Message } from '../../ledger/messages';
import { noteAnsweredByHand } from '../../ledger/waiting';
import { headerFields } from '../../mail/identity';
import { pseudonymsOf } from '../../store/correspondents';
import { messageIdKey } from '../mail-keys';
import type { MailboxRun } from '../run';
import { openSent, withOwnersWord } from '../sent-folder';

/** Finds the waiting mail that people have answered in a mail program. It reads each part of Sent once. */
export class HandAnswers {
	private read = { uidValidity: '', uidNext: 1, messages: new Set<string>() };

	/** Takes the answered ones off the waiting list. It leaves another folder open. */
	async note(run: MailboxRun, session: ImapSession, waiting: Message[]): Promise<void> {
		const answered = waiting.length ? await this.find(run, session, waiting) : [];
		if (answered.length) {
			await run.store.transaction(run.actor, async (tx) => {
				for (const message of answered) await noteAnsweredByHand(tx, message);
			});
		}
	}

	private async find(
		run: MailboxRun,
		session: ImapSession,
		waiting: Message[],
	): Promise<Message[]> {
		const originals = await lookAt(run, session, waiting);
		const answered = new Set(
			originals.filter(({ flagged }) => flagged).map(({ message }) => message),
		);
		const byKey = Map.groupBy(originals, ({ key }) => key);
		for (const sent of await this.newInSent(run, session, waiting)) {
			// A reply from Review Reply is in the ledger already, and answers only its own mail.
			if (sent.automatic || sent.marker) continue;
			const named = sent.references.flatMap((id) => byKey.get(messageIdKey(run.store, id)) ?? []);
			for (const { message } of named) if (await reaches(run, sent, message)) answered.add(message);
		}
		return [...answered];
	}

	private async newInSent(
		{ account }: MailboxRun,
		session: ImapSession,
		waiting: Message[],
	): Promise<SentMail[]> {
		const folder = await openSent(session, account);
		if (!folder?.messages) return [];
		const { uidValidity, uidNext } = folder;
		const known = this.read.uidValidity === uidValidity ? this.read : undefined;
		const unread = waiting.filter(({ id }) => !known?.messages.has(id));
		const since = unread.length
			? unread.reduce((first, it) => Math.min(first, it.arrived_at), Infinity)
			: undefined;
		const fromUid = known && known.uidNext < uidNext ? known.uidNext : undefined;
		const found = await sentMailSince(session, { since, fromUid });
		this.read = { uidValidity, uidNext, messages: new Set(waiting.map(({ id }) => id)) };
		return found.map((sent) => withOwnersWord(account, sent));
	}
}

interface Original {
	message: Message;
	/** Of its Message-ID. */
	key: string | null;
	flagged: boolean;
}

async function lookAt(
	{ store, account }: MailboxRun,
	session: ImapSession,
	waiting: Message[],
): Promise<Original[]> {
	const originals = waiting.map((message): Original => ({
		message,
		key: message.message_id_key,
		flagged: false,
	}));
	for (const [folder, inFolder] of Map.groupBy(originals, ({ message }) => message.folder)) {
		if (denial(account.permissions, 'replyLedger.list', { folder })) continue;
		const opened = await openFolder(session, folder).catch((error: unknown) => {
			if (error instanceof Refusal && error.code === 'folderMissing') return null;
			throw error;
		});
		const placed = inFolder.filter(({ message }) => message.uid_validity === opened?.uidValidity);
		const byUid = Map.groupBy(placed, ({ message }) => message.uid);
		const uids = [...byUid.keys()].sort((one, other) => one - other);
		// Rows from store format 1 have no key.
		const fields = placed.some(({ key }) => !key) && ['message-id'];
		for (const { uid, flags, raw } of await fetchHeaders(session, { uids }, fields)) {
			const id = fields && /<[^<>\s]+>/.exec(headerFields(raw, fields)[0]?.[1] ?? '')?.[0];
			for (const original of byUid.get(uid) ?? []) {
				original.flagged = flags.has('\\Answered');
				if (id) original.key ??= messageIdKey(store, id);
			}
		}
	}
	return originals;
}

/** A forward to a colleague names the mail too. Where the sender only passed it on, the writer's address is not known. */
async function reaches(
	{ store, mailbox }: MailboxRun,
	{ recipients }: SentMail,
	message: Message,
): Promise<boolean> {
	if (!message.correspondent || codesIn(message.reasons).includes('relayed')) return true;
	for (const address of recipients) {
		if ((await pseudonymsOf(store, [mailbox], address)).includes(message.correspondent))
			return true;
	}
	return false;
}

// Lists of mail. Who wrote and about what is read from the mailbox, since the store has it only masked.
import { denial } from '../../account/grants';
import type { Label } from '../../audit/export-format';
import { fetchHeaders } from '../../imap/fetch';
import { openFolder } from '../../imap/folders';
import { searchUids } from '../../imap/search';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import { type Decision, findDecision } from '../../ledger/decisions';
import { messagesById, setAsideMessages, waitingMails, withoutOwnerMail } from '../../ledger/lists';
import { type Message, messagesWhere } from '../../ledger/messages';
import { isStopped } from '../../ledger/triggers';
import { watermarksOf } from '../../ledger/watermarks';
import type { Address } from '../../mail/message';
import { readMail } from '../../mail/read-mail';
import { Problem } from '../../problem';
import { visitorOf } from '../../reply/check-mail';
import { openSealed, pseudonymsOf } from '../../store/correspondents';
import { noteHandAnswers } from '../ledger/views';
import type { MailboxRun } from '../run';

export interface Entry {
	message: Message;
	writer: Address;
	subject: string;
	/** The gate's. */
	decision: Decision | null;
	/** A mail program has marked it as answered. */
	isFlagged?: boolean;
}

export interface EntryPage {
	entries: Entry[];
	hasMore: boolean;
}

export const PAGE = 25;

/** What the mailbox cannot give just now is done without. */
export function unlessProblem(error: unknown): undefined {
	if (!(error instanceof Problem)) throw error;
}

export const mayRead = ({ account }: MailboxRun, { folder }: { folder: string }): boolean =>
	!denial(account.permissions, 'desk.view', { folder });

/** Opens each folder once, and gives `look` those of the messages that still have a place in it. */
async function inFolders(
	run: MailboxRun,
	messages: Message[],
	look: (session: ImapSession, placed: Message[]) => Promise<void>,
): Promise<void> {
	const readable = messages.filter((it) => mayRead(run, it));
	for (const [folder, some] of Map.groupBy(readable, (it) => it.folder)) {
		await withImap(run.account, async (session) => {
			const { uidValidity } = await openFolder(session, folder);
			await look(
				session,
				some.filter((it) => it.uid_validity === uidValidity),
			);
		}).catch(unlessProblem);
	}
}

/** From the store alone. */
export async function storedEntry(run: MailboxRun, message: Message): Promise<Entry> {
	const { store } = run;
	const id = mayRead(run, message) && message.decision;
	const decision = id ? await findDecision(store, id, 'kept') : null;
	const [label] = await openSealed<Label>(store, [{ ...message, sealed: message.label }]);
	const writer = { address: decision?.text?.reply.to || label?.address || '' };
	return { message, decision, writer, subject: label?.subject ?? '' };
}

export async function entriesOf(run: MailboxRun, messages: Message[]): Promise<Entry[]> {
	const entries = await Promise.all(messages.map((it) => storedEntry(run, it)));
	await inFolders(run, messages, async (session, placed) => {
		const uids = [...new Set(placed.map(({ uid }) => uid))].sort((one, other) => one - other);
		const fields = ['from', 'reply-to', 'subject'];
		for (const { uid, raw, flags } of await fetchHeaders(session, { uids }, fields)) {
			const mail = await readMail(raw);
			const writer = visitorOf(mail) ? mail.replyTo[0] : mail.from;
			const head = { writer, subject: mail.subject, isFlagged: flags.has('\\Answered') };
			for (const entry of entries.filter(
				({ message: it }) => it.uid === uid && placed.includes(it),
			))
				Object.assign(entry, head);
		}
	});
	return entries;
}

/** The waiting mail that is from this address, or has the words in its sender or subject. */
async function search(run: MailboxRun, words: string): Promise<Set<string | null>> {
	const { store, mailbox } = run;
	const all = await messagesWhere(store.sql, 'm.mailbox = ? AND waiting_since IS NOT NULL', [
		mailbox,
	]);
	const writers = await pseudonymsOf(store, [mailbox], words);
	const found = all.filter(({ correspondent }) => writers.includes(correspondent ?? ''));
	await inFolders(run, all, async (session, placed) => {
		const or = [{ from: words }, { subject: words }, { header: { 'reply-to': words } }];
		const criteria = { uid: '1:*', or };
		const uids = new Set(await searchUids(session, criteria));
		for (const message of placed) if (uids.has(message.uid)) found.push(message);
	});
	return new Set(found.map(({ fingerprint }) => fingerprint));
}

export async function listWaiting(
	run: MailboxRun,
	offset: number,
	words: string,
): Promise<EntryPage & { forPerson: number; drafts: number }> {
	const { store, mailbox } = run;
	const found = words && (await search(run, words));
	const list = async (): ReturnType<typeof listWaiting> => {
		const all = await waitingMails(store.sql, mailbox);
		const mails = found ? all.filter(({ fingerprint }) => found.has(fingerprint)) : all;
		const ids = mails.slice(offset, offset + PAGE).map(({ id }) => id);
		const drafts = mails.filter(({ isDraft }) => isDraft).length;
		return {
			entries: await entriesOf(run, await messagesById(store.sql, ids)),
			hasMore: mails.length > offset + PAGE,
			forPerson: mails.length - drafts,
			drafts,
		};
	};
	const page = await list();
	// A running trigger looks for answers in Sent at every sweep, which is too slow for every page.
	const isSwept = (await watermarksOf(store.sql, mailbox)).some((it) => !isStopped(store, it));
	if (isSwept && !page.entries.some(({ isFlagged }) => isFlagged)) return page;
	await noteHandAnswers(run).catch(unlessProblem);
	return await list();
}

export async function listSetAside(run: MailboxRun, offset: number): Promise<EntryPage> {
	const { store, mailbox } = run;
	const messages = await setAsideMessages(store.sql, mailbox, { offset, limit: PAGE + 1 });
	const shown = await withoutOwnerMail(store, messages.slice(0, PAGE));
	return { entries: await entriesOf(run, shown), hasMore: messages.length > PAGE };
}

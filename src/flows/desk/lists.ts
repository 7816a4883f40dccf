// Lists of mail. Who wrote and about what is read from the mailbox, since the store has it only masked.
import { denial } from '../../account/grants';
import type { Label } from '../../audit/export-format';
import { fetchHeaders } from '../../imap/fetch';
import { openFolder } from '../../imap/folders';
import { searchUids } from '../../imap/search';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import { type Decision, findDecision } from '../../ledger/decisions';
import {
	messagesById,
	setAsideMessages,
	type WaitingMail,
	waitingMails,
	waitingPlaces,
	withoutOwnerMail,
} from '../../ledger/lists';
import type { Message } from '../../ledger/messages';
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
const HEAD_FIELDS = ['from', 'reply-to', 'subject'];

/** What the mailbox cannot give just now is done without. */
export function unlessProblem(error: unknown): undefined {
	if (!(error instanceof Problem)) throw error;
}

export const mayRead = ({ account }: MailboxRun, { folder }: { folder: string }): boolean =>
	!denial(account.permissions, 'desk.view', { folder });

/** From the store alone. */
export async function storedEntry(run: MailboxRun, message: Message): Promise<Entry> {
	const { store } = run;
	const id = mayRead(run, message) && message.decision;
	const decision = id ? await findDecision(store, id, 'kept') : null;
	const [label] = await openSealed<Label>(store, [{ ...message, sealed: message.label }]);
	const writer = { address: decision?.text?.reply.to || label?.address || '' };
	return { message, decision, writer, subject: label?.subject ?? '' };
}

/** Opens the folder, and gives `look` its UIDVALIDITY. */
async function inFolder(
	run: MailboxRun,
	folder: string,
	look: (session: ImapSession, uidValidity: string) => Promise<void>,
): Promise<void> {
	if (!mayRead(run, { folder })) return;
	await withImap(run.account, async (session) =>
		look(session, (await openFolder(session, folder)).uidValidity),
	).catch(unlessProblem);
}

export async function entriesOf(run: MailboxRun, messages: Message[]): Promise<Entry[]> {
	const entries = await Promise.all(messages.map((it) => storedEntry(run, it)));
	for (const [folder, some] of Map.groupBy(entries, ({ message }) => message.folder)) {
		await inFolder(run, folder, async (session, uidValidity) => {
			const placed = some.filter(({ message }) => message.uid_validity === uidValidity);
			const byUid = Map.groupBy(placed, ({ message }) => message.uid);
			const uids = [...byUid.keys()].sort((one, other) => one - other);
			for (const { uid, raw, flags } of await fetchHeaders(session, { uids }, HEAD_FIELDS)) {
				const mail = await readMail(raw);
				const writer = visitorOf(mail) ? mail.replyTo[0] : mail.from;
				const head = { writer, subject: mail.subject, isFlagged: flags.has('\\Answered') };
				for (const entry of byUid.get(uid) ?? []) Object.assign(entry, head);
			}
		});
	}
	return entries;
}

/** The store knows a whole address. Only the mail server can look for a part, a name or a subject. */
async function matcherFor(run: MailboxRun, words: string): Promise<(mail: WaitingMail) => boolean> {
	const { store, mailbox } = run;
	const writers = await pseudonymsOf(store, [mailbox], words);
	if (writers.length) return ({ correspondent }) => writers.includes(correspondent);
	const found = new Set<string>();
	for (const watermark of await watermarksOf(store.sql, mailbox)) {
		await inFolder(run, watermark.folder, async (session, uidValidity) => {
			if (uidValidity !== watermark.uid_validity) return;
			const or = [{ from: words }, { subject: words }, { header: { 'reply-to': words } }];
			const criteria = { uid: '1:*', or };
			const uids = new Set(await searchUids(session, criteria));
			for (const { uid, fingerprint } of await waitingPlaces(store.sql, watermark))
				if (uids.has(uid)) found.add(fingerprint);
		});
	}
	return ({ fingerprint }) => found.has(fingerprint);
}

export async function listWaiting(
	run: MailboxRun,
	offset: number,
	words: string,
): Promise<EntryPage & { forPerson: number; drafts: number }> {
	const { store, mailbox } = run;
	const matches = words ? await matcherFor(run, words) : (): boolean => true;
	const list = async (): ReturnType<typeof listWaiting> => {
		const mails = (await waitingMails(store.sql, mailbox)).filter(matches);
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

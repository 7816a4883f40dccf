// One mail, with all that a person needs to answer it.
import { assertAllowed } from '../../account/grants';
import { findCited } from '../../facts/citations';
import { dayOf } from '../../facts/dates';
import type { FactSheet } from '../../facts/fact';
import { fetchSources, type Source } from '../../imap/fetch';
import { listFolders, openFolder } from '../../imap/folders';
import { searchUids } from '../../imap/search';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import { codesIn, type Decision, findDecision } from '../../ledger/decisions';
import { isWaiting } from '../../ledger/lists';
import { type Message, messagesWhere } from '../../ledger/messages';
import { mayHaveLeft, repliesTo, type ReplyRow, type SentText } from '../../ledger/replies';
import { unsentEdit } from '../../ledger/reviews';
import { isAcknowledged } from '../../ledger/waiting';
import type { MailFile } from '../../mail/files';
import type { Mail } from '../../mail/message';
import { withExtras } from '../../outgoing/extras';
import { buildReply, type Reply, threadOf } from '../../outgoing/reply';
import { stillStands } from '../../reply/basis';
import { checkMail, senderToAnswer, subjectToRepeat, visitorOf } from '../../reply/check-mail';
import { openSealed } from '../../store/correspondents';
import { type PersonsRow, rowsByPeople } from '../../store/people-trail';
import { withListedForms } from '../allow-lists';
import { findChain } from '../chain';
import { messageIn } from '../ledger/corrections';
import { keysOfMessage } from '../mail-keys';
import { pseudonymOf } from '../person';
import { readAs } from '../receive/reading';
import { currentSheet } from '../reply/facts';
import { lookForAnswer } from '../reply/review';
import type { MailboxRun } from '../run';
import { entriesOf, type Entry, mayRead, storedEntry, unlessProblem } from './lists';

export interface ReadMail extends Entry {
	/** Missing where the mailbox does not give it. */
	mail?: Mail;
	files: MailFile[];
	/** An empty reply to each address that can be answered, the likeliest first. */
	threads: Reply[];
	/** It may come from a web form that is not listed. */
	mayBeForm: boolean;
}

export interface SentReply {
	row: ReplyRow;
	/** Null once the store no longer keeps it. */
	text: SentText | null;
	/** Null for one that has changed since. */
	facts: (string | null)[];
}

export interface Proposed {
	text: string;
	/** A person's own words or an approved reply, which did not go; or a mere suggestion. */
	kind: 'own' | 'approved' | 'suggestion';
	isStale: boolean;
}

export interface OpenMail extends ReadMail {
	waits: boolean;
	/** They have had the gate's acknowledgement. */
	isAcknowledged: boolean;
	replies: SentReply[];
	proposed: Proposed | null;
	/** The same customer's other mail, the newest first. */
	others: Entry[];
	deeds: PersonsRow[];
}

const MAX_OTHERS = 5;
const MAX_FOLDERS = 30;

/** At its place, or else in the folder that Afterwards or a person has moved it to. */
async function findSource(
	run: MailboxRun,
	session: ImapSession,
	{ message, decision }: Entry,
): Promise<Source | null> {
	const { uidValidity } = await openFolder(session, message.folder);
	const [source] =
		uidValidity === message.uid_validity ? await fetchSources(session, [message.uid]) : [];
	const messageId = decision?.text?.reply.inReplyTo;
	if (source || !messageId) return source ?? null;

	const folders = (await listFolders(session)).filter((folder) => mayRead(run, { folder }));
	for (const folder of folders.slice(0, MAX_FOLDERS)) {
		if (!(await openFolder(session, folder)).messages) continue;
		const criteria = { uid: '1:*', header: { 'message-id': messageId } };
		const [uid] = await searchUids(session, criteria);
		const [moved] = uid ? await fetchSources(session, [uid]) : [];
		// Anyone can repeat a Message-ID.
		if (moved && keysOfMessage(run.store, moved.raw).headerKey === message.header_key) return moved;
	}
	return null;
}

export async function readStoredMail(run: MailboxRun, id: string): Promise<ReadMail> {
	const { store, account, mailbox } = run;
	const message = await messageIn(store, mailbox, id);
	assertAllowed(account.permissions, 'desk.view', message);
	const entry = await storedEntry(run, message);
	const source =
		message.correspondent &&
		(await withImap(account, (session) => findSource(run, session, entry)).catch(unlessProblem));
	if (!source) {
		const held = entry.decision?.text?.reply;
		// Only the mail itself has the Reply-To at which it wants its answer.
		const isSure = held?.to && !codesIn(message.reasons).includes('replyToDiffers');
		return { ...entry, files: [], threads: isSure ? [threadOf(held)] : [], mayBeForm: false };
	}

	const chain = await findChain(store, mailbox);
	const settings = await withListedForms(run, chain?.reply ?? {});
	const { mail, files } = await readAs(run, source.raw, chain?.reading ?? {});
	const { recipient } = checkMail(mail, settings);
	const visitor = visitorOf(mail);
	const addresses = recipient ? [recipient] : [visitor ?? '', senderToAnswer(mail)].filter(Boolean);
	const subject = subjectToRepeat(mail, settings);
	return {
		...entry,
		mail,
		files,
		writer: visitor ? mail.replyTo[0] : mail.from,
		subject: mail.subject,
		threads: addresses.map((to) => buildReply({ ...mail, subject }, to, '')),
		mayBeForm: !recipient && !!visitor,
	};
}

/** `cited` are the facts of each one's message, which are those of its latest automatic reply. */
export async function sentReplies(
	{ store }: MailboxRun,
	rows: (ReplyRow & Pick<Message, 'cited'>)[],
	sheet: FactSheet,
): Promise<SentReply[]> {
	const texts = await openSealed<SentText>(store, rows);
	return rows.map((row, at) => {
		const ids = row.author === 'person' ? [] : codesIn(row.cited);
		return { row, text: texts[at], facts: ids.map((id) => findCited(sheet, id)?.text ?? null) };
	});
}

/** Without what sending adds again. */
function wordsOf({ reply, extras }: NonNullable<Decision['text']>): string {
	const added = withExtras({ ...reply, body: '' }, extras).body;
	return reply.body.slice(0, reply.body.length - added.length);
}

async function proposedText(
	{ store }: MailboxRun,
	{ message, decision }: Entry,
	replies: SentReply[],
	standing: { sheet: FactSheet; today: string },
): Promise<Proposed | null> {
	const edit = (await unsentEdit(store, message))?.text?.edit;
	if (edit) return { text: edit, kind: 'own', isStale: false };
	if (!decision?.text) return null;

	const { approved, author, text } = decision;
	const hasLeft = replies.some(({ row }) => row.author === author && mayHaveLeft(row));
	const words = approved ? !hasLeft && wordsOf(text) : text.suggestion;
	if (!words) return null;
	// Records are not at hand here.
	const facts = Object.entries(text.basis?.facts ?? {}).filter(([id]) => !id.startsWith('R'));
	const basis = { ...text.basis, facts: Object.fromEntries(facts) };
	const isStale = !stillStands(basis, (id) => findCited(standing.sheet, id), standing.today);
	return { text: words, kind: approved ? 'approved' : 'suggestion', isStale };
}

export async function openMail(run: MailboxRun, id: string, timeZone: string): Promise<OpenMail> {
	const { store, mailbox } = run;
	await lookForAnswer(run, await messageIn(store, mailbox, id));
	const read = await readStoredMail(run, id);
	const { message } = read;
	const today = dayOf(new Date(store.now), timeZone);
	const sheet = await currentSheet(store, mailbox, today);
	const rows = (await repliesTo(store.sql, message)).map((row) => {
		return { ...row, cited: row.author === message.author ? message.cited : null };
	});
	rows.sort((one, other) => one.claimed_at - other.claimed_at);
	const replies = await sentReplies(run, rows, sheet);
	const others = await messagesWhere(
		store.sql,
		`m.correspondent = ? AND m.fingerprint <> ? ORDER BY m.arrived_at DESC LIMIT ${MAX_OTHERS}`,
		[message.correspondent, message.fingerprint],
	);
	return {
		...read,
		waits: await isWaiting(store.sql, message),
		isAcknowledged: await isAcknowledged(store.sql, message),
		replies,
		proposed: await proposedText(run, read, replies, { sheet, today }),
		others: await entriesOf(run, others),
		deeds: (await rowsByPeople(store.sql, mailbox, { message: message.id, limit: 10 })).rows,
	};
}

/** Whether that person has approved this very text, as before a second tap on Send. */
export async function isApproved(
	{ store, mailbox }: MailboxRun,
	id: string,
	{ text, person }: { text: string; person: string },
): Promise<boolean> {
	const { approval, outcome } = await messageIn(store, mailbox, id);
	const decision = approval && outcome === 'approved' ? await findDecision(store, approval) : null;
	return decision?.text?.edit === text && decision.text.reviewer === pseudonymOf(store, person);
}

// What has happened, and what needs the owner.
import { DAY } from '../../duration';
import { dayOf } from '../../facts/dates';
import { type Concern, concernsOf } from '../../ledger/concerns';
import { latestReplies, messagesById, uncertainReplies } from '../../ledger/lists';
import { changedReplies, type ReplyRow } from '../../ledger/replies';
import { currentSheet } from '../reply/facts';
import type { MailboxRun } from '../run';
import { entriesOf, type Entry, mayRead } from './lists';
import { sentReplies, type SentReply } from './mail';

export type ListedReply = SentReply & { entry: Entry };

export const REPLIES_PER_PAGE = 10;

/** Long enough for someone who looks once a week. */
const CONCERNS_SINCE = 7 * DAY;

export function concerns({ store, mailbox }: MailboxRun): Promise<Concern[]> {
	return concernsOf(store, mailbox, store.now - CONCERNS_SINCE);
}

async function withMail(
	run: MailboxRun,
	rows: ReplyRow[],
	timeZone: string,
): Promise<ListedReply[]> {
	const { store, mailbox } = run;
	const messages = await messagesById(
		store.sql,
		rows.flatMap(({ message }) => message ?? []),
	);
	const entries = await entriesOf(
		run,
		messages.filter((it) => mayRead(run, it)),
	);
	const found = rows.flatMap((row) => {
		const entry = entries.find(({ message }) => message.id === row.message);
		const cited = entry?.message.author === row.author ? entry.message.cited : null;
		return entry ? { ...row, entry, cited } : [];
	});
	if (!found.length) return [];
	const sheet = await currentSheet(store, mailbox, dayOf(new Date(store.now), timeZone));
	const replies = await sentReplies(run, found, sheet);
	return replies.map((reply, at) => ({ ...reply, entry: found[at].entry }));
}

export async function listReplies(
	run: MailboxRun,
	offset: number,
	timeZone: string,
): Promise<{ replies: ListedReply[]; hasMore: boolean }> {
	const rows = await latestReplies(run.store.sql, run.mailbox, {
		offset,
		limit: REPLIES_PER_PAGE + 1,
	});
	const replies = await withMail(run, rows.slice(0, REPLIES_PER_PAGE), timeZone);
	return { replies, hasMore: rows.length > REPLIES_PER_PAGE };
}

/** The replies that wait for a person's word. One stands for all that got the same footer. */
export async function troubledReplies(run: MailboxRun, timeZone: string): Promise<ListedReply[]> {
	const { store, mailbox } = run;
	const alike = Map.groupBy(
		await changedReplies(store, mailbox),
		({ reply, footers }) => footers.join('\n') || reply.id,
	);
	const changed = [...alike.values()].slice(0, REPLIES_PER_PAGE).map(([{ reply }]) => reply);
	const uncertain = await uncertainReplies(store.sql, mailbox, REPLIES_PER_PAGE);
	return await withMail(run, [...uncertain, ...changed], timeZone);
}

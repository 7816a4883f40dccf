// The one short mail that tells the owner that something waits or is wrong.
import { denial } from '../../account/grants';
import { DAY, HOUR, MINUTE } from '../../duration';
import { type Alarm, claimAlarms, markAlarm } from '../../ledger/alarms';
import { findingOf } from '../../ledger/concerns';
import { OWNER_SUBJECT, waitingMails } from '../../ledger/lists';
import { withImap } from '../../imap/shared-session';
import type { Reply } from '../../outgoing/reply';
import { REVIEW_FOLDER } from '../../outgoing/review-note';
import { Problem } from '../../problem';
import { counted } from '../../report/html';
import { composeMessage, envelopeAddress } from '../../smtp/mime';
import { withSmtp } from '../../smtp/submit';
import { newId } from '../../store/cipher';
import { one } from '../../store/database';
import { findSetting, keepSetting } from '../../store/mailbox-settings';
import type { Reader, Transaction } from '../../store/store';
import { type DeskAddress, ownerMailMark } from '../desk-address';
import { fileNote } from '../drafts/file-note';
import type { MailboxRun } from '../run';

/** When the owner last looked at the Desk, was told of waiting mail or an alarm, and could not be told. */
type Times = Record<'looked' | 'waiting' | 'alarm' | 'failed', number>;

/** A fault that comes and goes would else be news each time. */
const ALARM_GAP = HOUR;
const RETRY_AFTER = 15 * MINUTE;

async function timesOf(reader: Reader, mailbox: string): Promise<Times> {
	const kept = await findSetting<Times>(reader, mailbox, 'owner');
	return kept ?? { looked: 0, waiting: 0, alarm: 0, failed: 0 };
}

async function keepTimes(tx: Transaction, mailbox: string, times: Partial<Times>): Promise<void> {
	await keepSetting(tx, mailbox, 'owner', { ...(await timesOf(tx, mailbox)), ...times });
}

export function noteLook({ store, actor, mailbox }: MailboxRun): Promise<void> {
	return store.transaction(actor, (tx) => keepTimes(tx, mailbox, { looked: tx.now }));
}

/** How many mails wait, if that is news: one has come since the owner looked, or a day has passed. */
async function waitingNews(tx: Transaction, mailbox: string, times: Times): Promise<number> {
	const { looked, waiting: told } = times;
	const isNew = async (): Promise<unknown> =>
		await one(tx.sql, 'SELECT 1 FROM messages WHERE mailbox = ? AND waiting_since > ? LIMIT 1', [
			mailbox,
			looked,
		]);
	const isDue = tx.now - Math.max(told, looked) >= DAY || (looked >= told && (await isNew()));
	return isDue ? (await waitingMails(tx.sql, mailbox)).length : 0;
}

/** Claims all that is due in one transaction, so that of several triggers one writes. */
export async function tellOwner(
	run: MailboxRun,
	{ url, notify }: Required<DeskAddress>,
): Promise<void> {
	const { store, actor, mailbox } = run;
	const news = await store.transaction(actor, async (tx) => {
		const times = await timesOf(tx, mailbox);
		if (tx.now - times.failed < RETRY_AFTER) return null;
		const mayAlarm = times.looked >= times.alarm || tx.now - times.alarm >= ALARM_GAP;
		const alarms = mayAlarm ? await claimAlarms(tx, mailbox, ['noted']) : [];
		const waiting = await waitingNews(tx, mailbox, times);
		if (!alarms.length && !waiting) return null;
		await keepTimes(tx, mailbox, {
			...(waiting && { waiting: tx.now }),
			...(alarms.length && { alarm: tx.now }),
		});
		return { alarms, waiting, times };
	});
	if (!news) return;

	const mail = { ...wordsOf(news.alarms, news.waiting, url), to: notify };
	const { outcome, reason } = await deliver(run, { ...mail, inReplyTo: null, references: [] });
	await store.transaction(actor, async (tx) => {
		tx.audit({ event: 'ownerMail', outcome, details: { reason }, about: { mailbox } });
		if (outcome !== 'failed') return;
		const { waiting, alarm } = news.times;
		await keepTimes(tx, mailbox, { waiting, alarm, failed: tx.now });
		for (const each of news.alarms) await markAlarm(tx, mailbox, each, false);
	});
}

function wordsOf(alarms: Alarm[], waiting: number, url: string): Pick<Reply, 'subject' | 'body'> {
	const waits = `${counted(waiting, 'mail is', 'mails are')} waiting for you`;
	const paragraphs = [
		...alarms.map(({ concern }) => findingOf(concern)),
		...(waiting ? [`${waits}.`] : []),
		`Open the Desk:\n${url}${alarms.length ? '?view=activity' : ''}`,
		'This mail is automatic. A reply to it reaches no customer.',
	];
	return {
		subject: `${OWNER_SUBJECT}: ${alarms.length ? 'something needs your attention' : waits}`,
		body: paragraphs.join('\n\n'),
	};
}

/** By SMTP where that is allowed and works, and else as a note in the mailbox. */
async function deliver(
	run: MailboxRun,
	mail: Reply,
): Promise<{ outcome: 'sent' | 'filed' | 'failed'; reason?: string }> {
	const { permissions } = run.account;
	const failure = (error: unknown): string => {
		if (error instanceof Problem) return error.code;
		throw error;
	};
	const reason =
		denial(permissions, 'sendReply.live', { recipient: mail.to })?.code ??
		(await send(run, mail).catch(failure));
	if (!reason) return { outcome: 'sent' };

	const folder = ['INBOX', REVIEW_FOLDER].find(
		(it) => !denial(permissions, 'mailbox.saveDraft', { folder: it }),
	);
	const isFiled =
		folder &&
		!(await withImap(run.account, (session) => fileNote(run, session, folder, mail)).catch(
			failure,
		));
	return { outcome: isFiled ? 'filed' : 'failed', reason };
}

/** Resolves to why it did not go. One that may have gone is not sent again. */
async function send(
	{ store, account, mailbox }: MailboxRun,
	mail: Reply,
): Promise<string | undefined> {
	const mark = ownerMailMark(store, mailbox);
	const origin = {
		from: account.from,
		id: mark + newId(),
		date: new Date(store.now),
		automatic: true,
	};
	// With a thread of its own, its Reply-To is never taken for a web form's.
	const composed = await composeMessage(
		{ ...mail, references: [`<${mark}@safe-reply.invalid>`] },
		origin,
	);
	// The owner's reply then goes to themselves, and not to the mailbox that answers customers.
	const raw = Buffer.concat([
		Buffer.from(`Reply-To: <${envelopeAddress(mail.to)}>\r\n`),
		composed.raw,
	]);
	const { status } = await withSmtp(account, (submit) => submit({ ...composed, raw }));
	return status === 'rejected' ? status : undefined;
}

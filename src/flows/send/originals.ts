import type { Account } from '../../account/account';
import { SECOND } from '../../duration';
import { denial } from '../../account/grants';
import { addFlag } from '../../imap/change';
import { fetchHeaders } from '../../imap/fetch';
import { openFolder } from '../../imap/folders';
import type { Place } from '../../imap/handle';
import { searchUids } from '../../imap/search';
import type { SentMail } from '../../imap/sent-mail';
import { type ImapSession, Refusal } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import { type Message, placeOfMessage } from '../../ledger/messages';
import { movedByTrigger } from '../../ledger/positions';
import { findReply } from '../../ledger/replies';
import { isPlainAddress, type Reply } from '../../outgoing/reply';
import { Problem } from '../../problem';
import type { MailboxRun } from '../run';
import { belongsTo, searchSent, spelledInSent } from '../sent-folder';
import { obstacle } from './obstacles';
import type { Obstacle } from './result';
import { isStopped } from '../../ledger/triggers';
import { findWatermark } from '../../ledger/watermarks';

/** One look at the mailbox serves the replies of a batch that go within this time. */
const FRESH = SECOND / 4;
const LOOK_AHEAD = 25;

/** The mailbox as it was a moment ago. */
interface View {
	at: number;
	folder: string;
	/** Null for a message whose position is void. */
	uidValidity: string | null;
	/** By UID, for each one that was asked for. Null where there is no such message. */
	flags: Map<number, Set<string> | null>;
	recipients: string[];
	since: number;
	sent: SentMail[];
	/** Who has written mail that the trigger has not read yet. */
	unread: string[];
}

/** Sees what people have done with the mail that one run of Send Reply answers, and marks what it has answered. */
export class Originals {
	/** The recipients that the next items name, only so that one look can cover them. */
	upcoming: unknown[] = [];
	private view?: View;
	private answered: { account: Account; place: Place }[] = [];

	async obstacleTo(run: MailboxRun, message: Message, reply: Reply): Promise<Obstacle | null> {
		let { view } = this;
		try {
			if (!view || !covers(view, message, reply))
				view = this.view = await this.look(run, message, reply);
		} catch (error) {
			if (!(error instanceof Refusal)) throw error;
			return {
				reason: 'mailboxUnchecked',
				detail: `Whether a person has answered could not be checked. ${error.message}`,
			};
		}
		const flags = view.flags.get(message.uid);
		if (flags?.has('\\Answered')) return obstacle('answeredMeanwhile');
		const written = await writtenMeanwhile(run, view.sent, message, reply);
		if (written) return written;
		const gone =
			flags === null ? !(await movedByTrigger(run.store.sql, message)) : flags?.has('\\Deleted');
		if (gone) return obstacle('gone');
		return view.unread.includes(reply.to.toLowerCase()) ? obstacle('laterMail') : null;
	}

	noteAnswered(account: Account, message: Message): void {
		const place = placeOfMessage(message);
		if (place && !denial(account.permissions, 'mailbox.flag', place))
			this.answered.push({ account, place });
	}

	/** Never throws a Problem: the replies have left, and the ledger knows it with or without the flag. */
	async markAnswered(): Promise<void> {
		const folders = Map.groupBy(
			this.answered.splice(0),
			({ place }) => `${place.uidValidity} ${place.folder}`,
		);
		for (const marks of folders.values()) {
			const [{ account, place }] = marks;
			const uids = marks.map((mark) => mark.place.uid).sort((one, other) => one - other);
			await withImap(account, async (session) => {
				const { uidValidity } = await openFolder(session, place.folder, 'write');
				if (uidValidity === place.uidValidity) await addFlag(session, uids, '\\Answered');
			}).catch((error: unknown) => {
				if (!(error instanceof Problem)) throw error;
			});
		}
	}

	private async look(
		{ account, store }: MailboxRun,
		message: Message,
		reply: Reply,
	): Promise<View> {
		await this.markAnswered();
		const next = this.upcoming
			.slice(0, LOOK_AHEAD)
			.filter((to): to is string => typeof to === 'string' && isPlainAddress(to));
		const recipients = [reply.to, ...next];
		const since = message.arrived_at;
		const watermark = await findWatermark(store.sql, message.watermark);
		// A trigger that has stopped would never read it.
		const lastUid = watermark && !isStopped(store, watermark) ? watermark.last_uid : Infinity;
		return await withImap(account, async (session) => {
			const sent = await searchSent(session, account, [{ recipients, since }]);
			const { flags, uidValidity, uidNext } = await flagsFrom(
				session,
				message,
				reply,
				next.length ? 2 * LOOK_AHEAD : 1,
			);
			return {
				at: performance.now(),
				folder: message.folder,
				uidValidity,
				flags,
				recipients,
				since,
				sent,
				unread:
					uidValidity && uidNext > lastUid + 1
						? await writersAfter(session, lastUid, recipients)
						: [],
			};
		});
	}
}

function covers(view: View, message: Message, { to }: Reply): boolean {
	return (
		performance.now() - view.at < FRESH &&
		view.folder === message.folder &&
		view.uidValidity !== null &&
		view.uidValidity === message.uid_validity &&
		view.flags.has(message.uid) &&
		view.recipients.includes(to) &&
		view.since <= message.arrived_at
	);
}

async function flagsFrom(
	session: ImapSession,
	{ folder, uid_validity, uid }: Message,
	{ inReplyTo }: Reply,
	length: number,
): Promise<Pick<View, 'flags' | 'uidValidity'> & { uidNext: number }> {
	const { uidValidity, uidNext } = await openFolder(session, folder);
	if (uidValidity === uid_validity) {
		const uids = Array.from({ length: Math.min(length, 2 ** 32 - uid) }, (_, index) => uid + index);
		const flags: View['flags'] = new Map(uids.map((each) => [each, null]));
		for (const found of await fetchHeaders(session, { uids }, false))
			flags.set(found.uid, found.flags);
		return { flags, uidValidity, uidNext };
	}
	// Renumbered. A message that is not found may still be on its way, in a migration.
	const criteria = { uid: '1:*', header: { 'message-id': inReplyTo ?? '' } };
	const uids = inReplyTo ? (await searchUids(session, criteria)).slice(-1) : [];
	const found = await fetchHeaders(session, { uids }, false);
	return { flags: new Map(found.map(({ flags }) => [uid, flags])), uidValidity: null, uidNext };
}

/** Those of `people` who have mail in the open folder after that UID, also by way of a web form. */
async function writersAfter(
	session: ImapSession,
	uid: number,
	people: string[],
): Promise<string[]> {
	const or = people.flatMap((from) => [{ from }, { header: { 'reply-to': from } }]);
	const criteria = { uid: `${uid + 1}:*`, or };
	const uids = (await searchUids(session, criteria))
		.filter((it) => it > uid)
		.slice(0, 2 * LOOK_AHEAD);
	const found = await fetchHeaders(session, { uids }, ['from', 'reply-to']);
	return found.flatMap(
		({ raw }) =>
			raw
				.toString()
				.toLowerCase()
				.match(/[^\s<>:]+@[^\s<>]+/g) ?? [],
	);
}

/** A reply of ours that the store knows was weighed with the claims. One that it does not is from before a restore. */
async function writtenMeanwhile(
	{ store, mailbox }: MailboxRun,
	sent: SentMail[],
	{ arrived_at }: Message,
	{ to, inReplyTo, references }: Reply,
): Promise<Obstacle | null> {
	const recipient = spelledInSent(to);
	const written = sent.filter((it) => it.recipients.includes(recipient));
	const follows = (it: SentMail): boolean =>
		inReplyTo !== null && it.references.includes(inReplyTo);
	const isLater = ({ arrivedAt }: SentMail): boolean => arrivedAt >= arrived_at;
	for (const { marker, automatic } of written.filter(follows).filter(isLater)) {
		const counts = marker ? !(await findReply(store.sql, mailbox, marker)) : !automatic;
		if (counts) return obstacle('answeredMeanwhile');
	}
	// An earlier answer is to another copy, or to a mail whose sender uses its Message-ID again.
	const isNew = (it: SentMail): boolean => isLater(it) && !references.includes(it.messageId ?? '');
	const inThread = written.some(
		(it) => !it.automatic && (follows(it) || (isNew(it) && belongsTo(it, references))),
	);
	return inThread ? obstacle('colleagueInThread') : null;
}

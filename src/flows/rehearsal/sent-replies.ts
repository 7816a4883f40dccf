import type { Account } from '../../account/account';
import { MINUTE } from '../../duration';
import type { Operation } from '../../account/grants';
import { specialFolder } from '../../imap/folders';
import { withImap } from '../../imap/shared-session';
import { type ReadOptions, REPLY_MARKER_HEADER } from '../../mail/message';
import { readMail } from '../../mail/read-mail';
import { type PastMail, type Period, scanFolder, type Selection } from './folder';

/** The head of a reply that a person sent. */
interface SentHead {
	uid: number;
	arrivedAt: number;
	/** The Message-ID that it answers. */
	parent?: string;
	subject: string;
}

export interface SentReplies extends Omit<Selection, 'uids'> {
	/** By address, in lower case. */
	byRecipient: Map<string, SentHead[]>;
}

/** People write from such addresses too. Our own replies and out-of-office notes stay notices. */
export const SENT_READING: ReadOptions = { ignoredNotices: ['noReplySender'] };

const FIELDS = [
	...['from', 'to', 'subject', 'references', 'in-reply-to', 'auto-submitted', 'precedence'],
	REPLY_MARKER_HEADER.toLowerCase(),
];
const REPLY_PREFIX = /^(?:(?:re|aw|antw|sv|r|res|rép) ?: *)+/i;
const FORWARD_PREFIX = /^(?:fwd?|wg|tr|rv|i|enc|doorst) ?:/i;

const baseSubject = (subject: string): string => subject.replace(REPLY_PREFIX, '').toLowerCase();

export async function findSentReplies(
	access: { account: Account; operation: Operation },
	period: Period,
): Promise<SentReplies> {
	const { account } = access;
	const folder = await withImap(account, (session) => specialFolder(session, account, 'sent'));
	const byRecipient = new Map<string, SentHead[]>();
	const place = await scanFolder(
		access,
		folder,
		period,
		FIELDS,
		async ({ raw, uid, arrivedAt }) => {
			const { to, subject, references, notice } = await readMail(raw, SENT_READING);
			const isReply = references.length > 0 || REPLY_PREFIX.test(subject);
			if (notice || !isReply || FORWARD_PREFIX.test(subject)) return;
			// A copy, since a slice would keep the whole header alive.
			const head = structuredClone({
				uid,
				arrivedAt,
				parent: references.at(-1),
				subject: baseSubject(subject),
			});
			for (const address of to.map((it) => it.address.toLowerCase())) {
				if (!byRecipient.get(address)?.push(head)) byRecipient.set(address, [head]);
			}
		},
	);
	return { ...place, byRecipient };
}

/** The UID of the first reply to its writer: by the thread's headers or, with none, by the subject. */
export function replyTo(
	{ byRecipient }: SentReplies,
	{ mail, receivedAt }: PastMail,
): number | undefined {
	const heads = [mail.from, ...mail.replyTo]
		.flatMap(({ address }) => byRecipient.get(address.toLowerCase()) ?? [])
		.sort((one, other) => one.arrivedAt - other.arrivedAt);
	const follows = ({ parent, subject, arrivedAt }: SentHead): boolean =>
		!parent && subject === baseSubject(mail.subject) && arrivedAt > receivedAt - MINUTE;
	return (heads.find(({ parent }) => parent === mail.messageId) ?? heads.find(follows))?.uid;
}

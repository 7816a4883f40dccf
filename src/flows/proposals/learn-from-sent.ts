import { type Ask, batchesOf } from '../../drafting/ask-for-list';
import { assertAllowed } from '../../account/grants';
import { withImap } from '../../imap/shared-session';
import { Problem } from '../../problem';
import { learn, type LearnSettings, REPLIES_PER_CALL, type SentReply } from '../../proposals/learn';
import type { Proposals } from '../../proposals/proposal';
import { newestFirst, type Period, readSelection, type Selection } from '../rehearsal/folder';
import { findSentReplies, SENT_READING } from '../rehearsal/sent-replies';
import type { MailboxRun } from '../run';

const operation = 'proposeFacts.learn';
/** Several calls' worth, since each fetch may cost a login. */
const PAGE = 5 * REPLIES_PER_CALL;

/** From the replies that a rehearsal selected, or else from all of a period. */
export async function learnFromSent(
	run: MailboxRun,
	from: Selection | Period,
	model: Ask,
	settings: LearnSettings & { limit: number },
): Promise<Proposals> {
	const { account } = run;
	const selection = 'uids' in from ? from : await allReplies(run, from);
	assertAllowed(account.permissions, operation, { folder: selection.folder });

	async function* batches(): AsyncIterable<SentReply[]> {
		for (const uids of batchesOf(selection.uids.slice(0, settings.limit), PAGE)) {
			const page = await withImap(account, (session) =>
				readSelection(session, { ...selection, uids }, SENT_READING),
			);
			const replies = page.map(({ mail }) => mail).filter((it) => !it.notice && !it.relayed);
			yield* batchesOf(replies, REPLIES_PER_CALL);
		}
	}
	return await learn(batches(), model, { title: account.from.name, ...settings });
}

async function allReplies({ account }: MailboxRun, period: Period): Promise<Selection> {
	const { byRecipient, ...place } = await findSentReplies({ account, operation }, period);
	byRecipient.delete(account.from.address.toLowerCase());
	const uids = newestFirst([...new Set([...byRecipient.values()].flat())]);
	if (uids.length) return { ...place, uids };
	throw new Problem(
		'noReplies',
		`The folder "${place.folder}" has no reply by a person in that period. Choose other dates, or check Sent Folder in the credential.`,
	);
}

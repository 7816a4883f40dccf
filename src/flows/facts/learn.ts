import { assertAllowed } from '../../account/grants';
import type { Reply } from '../../authoring/customer-data';
import { Learner, type Learnt, REPLIES_PER_CALL, wordingKey } from '../../authoring/learn';
import { eachInTurns } from '../../turns';
import { wordingOf } from '../../authoring/wording';
import { batchesOf } from '../../batches';
import { withImap } from '../../imap/shared-session';
import type { Mail } from '../../mail/message';
import type { Model } from '../../model/model';
import { Problem } from '../../problem';
import { newId } from '../../store/cipher';
import { sourceId } from '../../store/fact-sources';
import { approvedSheet } from '../../store/facts';
import { newestFirst, type Period, readSelection, type Selection } from '../rehearsal/folder';
import { findSentReplies, SENT_READING } from '../rehearsal/sent-replies';
import type { MailboxRun } from '../run';
import { addProposals, withFacts } from './change';

export interface Lesson {
	source: string;
	/** Of the new proposals. */
	ids: string[];
	/** Facts that were not kept: with a customer's data, or told to too few. */
	dropped: number;
}

const operation = 'proposeFacts.learn';
/** Several calls' worth, since each fetch may cost a login. */
const PAGE = 5 * REPLIES_PER_CALL;

async function learnerFor(
	{ store, mailbox }: MailboxRun,
	model: Model,
	settings: { instructions?: string; showsQuestion?: boolean },
): Promise<Learner> {
	const today = new Date(store.now).toISOString().slice(0, 10);
	return new Learner(await approvedSheet(store, mailbox, today), model, settings);
}

/** The reply itself is not kept, since erasing its customer would not reach it here. */
function propose(
	run: MailboxRun,
	kind: 'learn' | 'answer',
	learnt: Learnt[],
	isKept: (fact: Learnt) => boolean,
): Promise<Lesson> {
	const source = { kind, name: '' };
	return withFacts(run, async (tx, all) => {
		const [keys, active] = [new Set<string>(), new Map<string | undefined, string>()];
		await eachInTurns(all.values(), ({ id, text, state }) => {
			keys.add(wordingKey(text));
			if (state === 'active') active.set(text, id);
		});
		const kept = learnt.filter(isKept);
		const proposals = kept
			.filter(({ text }) => !keys.has(wordingKey(text)))
			.map((fact) => ({
				...wordingOf(fact),
				id: newId(),
				position: tx.now - fact.customers.size,
				lines: kind === 'learn' ? [`Customers who were told this: ${fact.customers.size}`] : [],
				problem: fact.customers.size ? undefined : fact.problem,
				replaces: active.get(fact.contradicts),
			}));
		await addProposals(tx, run, source, proposals);
		const ids = proposals.map(({ id }) => id);
		return { source: sourceId(tx, run.mailbox, source), ids, dropped: learnt.length - kept.length };
	});
}

/** Proposes what a person's answer to one mail says to every customer. */
export async function proposeFromAnswer(
	run: MailboxRun,
	{ mail, answer }: { mail: Pick<Mail, 'from' | 'replyTo' | 'subject' | 'text'>; answer: string },
	model: Model,
): Promise<Lesson> {
	assertAllowed(run.account.permissions, operation);
	const learner = await learnerFor(run, model, { showsQuestion: true });
	const to = [mail.from, ...mail.replyTo];
	await learner.read([{ to, subject: mail.subject, question: mail.text, text: answer }]);
	return await propose(run, 'answer', learner.facts, ({ isPersonal }) => !isPersonal);
}

/** From the replies that a rehearsal selected, or else from all of a period. */
export async function learnFromSent(
	run: MailboxRun,
	from: Selection | Period,
	model: Model,
	settings: { limit: number; leastCustomers: number; instructions?: string },
): Promise<Lesson> {
	const { account } = run;
	const { limit, leastCustomers, instructions } = settings;
	const selection = 'uids' in from ? from : await allReplies(run, from);
	assertAllowed(account.permissions, operation, { folder: selection.folder });
	const learner = await learnerFor(run, model, { instructions });
	// What two others were told too is not about the customer whose name is one of its words.
	const isKept = ({ customers, isPersonal }: Learnt): boolean =>
		customers.size >= Math.max(leastCustomers, isPersonal ? 2 : 1);
	try {
		for (const uids of batchesOf(selection.uids.slice(0, limit), PAGE)) {
			const page = await withImap(account, (session) =>
				readSelection(session, { ...selection, uids }, SENT_READING),
			);
			const replies = page.map(({ mail }) => mail).filter((it) => !it.notice && !it.relayed);
			for (const batch of batchesOf(replies.map(replyOf), REPLIES_PER_CALL))
				await learner.read(batch);
		}
	} catch (error) {
		await propose(run, 'learn', learner.facts, isKept);
		throw error;
	}
	return await propose(run, 'learn', learner.facts, isKept);
}

function replyOf({ to, subject, text, fullText }: Mail): Reply {
	const own = new Set(text.split('\n').map((line) => line.trim()));
	const quoted = fullText.split('\n').filter((line) => !own.has(line.trim()));
	return { to, subject, text, question: quoted.join('\n') };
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

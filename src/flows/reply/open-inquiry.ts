import { dayOf } from '../../facts/dates';
import type { FactSheet } from '../../facts/fact';
import type { Records } from '../../facts/records';
import { type DecisionText, findDecision } from '../../ledger/decisions';
import type { Message } from '../../ledger/messages';
import { mayHaveLeft, repliesTo, type SentText } from '../../ledger/replies';
import { Problem } from '../../problem';
import { mailOfQuestion } from '../../reply/check-mail';
import {
	type DraftSettings,
	type GateSettings,
	type Inquiry,
	inquiryOf,
} from '../../reply/inquiry';
import { openSealed } from '../../store/correspondents';
import { findRecords } from '../../store/records';
import { withListedForms } from '../allow-lists';
import type { ReceivedMail } from '../receive/inbox';
import type { Run } from '../run';
import { approvedFor, sheetFor, UNCONFIRMED } from './facts';
import { type KnownMail, knownMail } from './known-mail';

export interface InquiryRequest {
	/** Mail from the Inbox Trigger, or a question that came some other way and has no sender. */
	asked: { mail: ReceivedMail } | { question: string; isReport?: boolean };
	/** What a Fact Sheet loaded, or the gate's own facts. */
	facts: { sheetId: string; recordsId?: string } | { sheet: FactSheet };
	timeZone?: string;
}

export interface OpenInquiry {
	inquiry: Inquiry;
	/** Missing for a question. */
	known?: KnownMail;
	/** Only where this run may change the message's record. */
	live: Message | null;
	approvedFacts?: DecisionText['approvedFacts'];
}

/** Fetches from the store all that a node may not take from its item. */
export async function openInquiry(
	run: Run,
	{ asked, facts, timeZone = 'UTC' }: InquiryRequest,
	settings: DraftSettings & GateSettings,
): Promise<OpenInquiry> {
	const { store, actor } = run;
	const known = 'mail' in asked ? await knownMail(run, asked.mail) : undefined;
	const message = known?.message ?? null;
	const today = dayOf(new Date(store.now), timeZone);
	const inquiry = inquiryOf({
		mail:
			'mail' in asked ? (known as KnownMail).mail : mailOfQuestion(asked.question, asked.isReport),
		...('sheet' in facts
			? facts
			: {
					sheet: await sheetFor(run, facts.sheetId, today),
					unconfirmed: facts.sheetId === UNCONFIRMED,
					records: await recordsFor(run, facts.recordsId),
				}),
		settings: known
			? await withListedForms({ store, mailbox: known.mail.mailbox }, settings)
			: settings,
		today,
		arrived: known && dayOf(new Date(known.mail.receivedAt), timeZone),
		earlierReply: message?.route ? await partSent(run, message) : undefined,
	});
	const mailbox = 'sheetId' in facts && approvedFor(facts.sheetId);
	const live = actor.manual ? null : message;
	return { inquiry, known, live, ...(mailbox && { approvedFacts: { mailbox, timeZone } }) };
}

async function recordsFor({ store, actor }: Run, recordsId?: string): Promise<Records | undefined> {
	const records = recordsId ? await findRecords(store, actor.workflow, recordsId) : undefined;
	if (records !== null) return records;
	throw new Problem(
		'recordsExpired',
		"The store no longer has this customer's records: they expired, or the customer was erased. Run the Fact Sheet node again, and unpin its data if it is pinned.",
	);
}

/** The partial answer that may have reached the customer. */
async function partSent({ store }: Run, message: Message): Promise<string | undefined> {
	const replies = await repliesTo(store.sql, message);
	const part = replies.find((it) => it.route === 'partial' && mayHaveLeft(it));
	if (!part) return undefined;
	const [sent] = await openSealed<SentText>(store, [part]);
	const decision =
		sent || !message.decision ? null : await findDecision(store, message.decision, 'kept');
	return sent?.reply.body ?? decision?.text?.approved ?? '(Its text is no longer kept.)';
}

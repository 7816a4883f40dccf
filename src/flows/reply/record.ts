// Stores the gate's verdict: as an approval or a hold, as a cause for an alarm, and in the trail.
import { hash } from 'node:crypto';
import {
	clearConditions,
	type Condition,
	isCondition,
	noteCondition,
} from '../../ledger/conditions';
import { decide, type DecisionText } from '../../ledger/decisions';
import { aboutMessage } from '../../ledger/messages';
import { unsentEdit } from '../../ledger/reviews';
import { addUsage, type Usage } from '../../ledger/usage';
import { type ExtrasSettings, withExtras } from '../../outgoing/extras';
import { type Additions, buildReply, type Reply } from '../../outgoing/reply';
import { basisOf } from '../../reply/basis';
import { senderToAnswer, subjectToRepeat } from '../../reply/check-mail';
import { isRecord } from '../../reply/inquiry';
import { PERSON_REASONS } from '../../reply/plan';
import type { Rule } from '../../reply/reasons';
import type { Verdict } from '../../reply/verdict';
import { correspondentsFor } from '../../store/correspondents';
import type { Transaction } from '../../store/store';
import { wordsOf } from '../../text/words';
import { type Run, scopeOf } from '../run';
import { prepareExtras } from './extras';
import { shortDigest } from './facts';
import type { OpenInquiry } from './open-inquiry';

export interface ApprovalSettings {
	additions: Omit<Additions, 'signature'>;
	extras?: ExtrasSettings;
	/** The owner's words for a customer whose mail goes to a person. */
	acknowledgement?: string;
	/** Milliseconds for which the approval can be sent. */
	validFor: number;
}

export interface Recording {
	verdict: Verdict;
	/** The draft's text on the item, by which Send Reply notices a later edit. */
	draft?: string | null;
	repaired?: boolean;
	usage: Usage;
}

export interface Recorded {
	text: DecisionText;
	/** Missing for a question, which gets a verdict and no approval. */
	id?: string;
	acknowledgement?: { id: string; reply: Reply };
	expiresAt: number;
}

/** Only mail that is held for nothing but these is thanked, since a customer surely waits behind it. */
const ACKNOWLEDGED: Rule[] = [
	...PERSON_REASONS,
	...(['needsPerson', 'listedWord', 'mailTooLong', 'unknownFact', 'unreadDocument'] as const),
	...(['questionLeft', 'replyTooLong', 'partialHeld', 'otherLanguage', 'partNotSent'] as const),
	...([
		'noFacts',
		'unconfirmed',
		'modelRefused',
		'promptCut',
		'modelDown',
		'unreadablePlan',
	] as const),
];

/** A reply that was approved without them shows that they are over. */
const CHAIN_CONDITIONS: Condition[] = [
	...(['unconfirmed', 'noFacts', 'modelLimit', 'modelDown', 'promptCut', 'modelRefused'] as const),
	...(['reviewerVoid', 'reviewerFailed', 'noReviewer'] as const),
];

export const rulesOf = ({ reasons }: Verdict): Rule[] => [...new Set(reasons.map((it) => it.rule))];

export async function record(
	run: Run,
	opened: OpenInquiry,
	{ verdict, draft, repaired, usage }: Recording,
	settings: ApprovalSettings,
): Promise<Recorded> {
	const { inquiry, known, live } = opened;
	const { route, assurance, faults } = verdict;
	const { text, acknowledgement } = await textOf(run, opened, verdict, settings);
	if (draft !== undefined) text.draft = draft;
	const rules = rulesOf(verdict);

	return await run.store.transaction(run.actor, async (tx) => {
		const recorded: Recorded = { text, expiresAt: tx.now + settings.validFor };
		if (known) {
			const { mail, message } = known;
			const [correspondent] = await correspondentsFor(tx, message?.mailbox ?? scopeOf(run), [mail]);
			const common = {
				reasons: rules,
				test: !live,
				message: message?.id ?? null,
				correspondent,
				expiresAt: recorded.expiresAt,
			};
			if (acknowledgement) {
				const { body } = acknowledgement;
				// Like a partial answer, it leaves the mail to a person.
				text.acknowledgementId = await decide(tx, {
					...common,
					author: 'acknowledgement',
					route: 'partial',
					assurance: 'quoted',
					text: { reply: acknowledgement, approved: body, draft: draft ?? body },
				});
				recorded.acknowledgement = { id: text.acknowledgementId, reply: acknowledgement };
			}
			recorded.id = await decide(tx, {
				...common,
				author: inquiry.earlierReply ? 'rest' : 'gate',
				route,
				assurance,
				text,
				cited: verdict.cited.filter((it) => !isRecord(it)).map(({ id }) => id),
				uncovered: rules.includes('notCovered') && !rules.includes('complaint') ? verdict.open : [],
			});
			await addUsage(tx, mail.mailbox, live?.id, usage);
		}
		if (live) await noteConditions(tx, live.mailbox, verdict, live.fault);
		tx.audit({
			event: 'gate',
			outcome: repaired ? 'repaired' : assurance ? 'approved' : 'held',
			details: {
				route,
				assurance: assurance ?? undefined,
				rules,
				fallback: draft === undefined || repaired ? faults[0]?.rule : undefined,
				acknowledged: acknowledgement && true,
				digest: shortDigest(inquiry.sheet),
				bodyBytes: Buffer.byteLength(text.reply.body),
				test: (known && !live) || undefined,
			},
			// A test names nobody, since its mail may be that of someone who was erased.
			about: known?.message ? aboutMessage(known.message) : undefined,
		});
		return recorded;
	});
}

async function textOf(
	run: Run,
	{ inquiry, known, approvedFacts }: OpenInquiry,
	verdict: Verdict,
	settings: ApprovalSettings,
): Promise<{ text: DecisionText; acknowledgement?: Reply }> {
	const { mail, sheet, recipient, signature, earlierReply } = inquiry;
	const { route, assurance, cited, open } = verdict;
	const to = recipient ?? senderToAnswer(mail);
	const facts = assurance ? cited.filter((it) => !isRecord(it)) : [];
	const source = {
		mail: known?.mail,
		to,
		sheet,
		facts,
		usesRecord: cited.some(isRecord),
		signature,
	};
	const extras =
		source.mail && (await prepareExtras(run, settings.extras, { ...source, mail: source.mail }));
	const thread = {
		messageId: null,
		references: [],
		...mail,
		subject: subjectToRepeat(mail, inquiry.settings),
	};

	const words = verdict.reply ?? '';
	// A plan's reply is signed already. A draft gets the signature only where the owner has set one.
	const isSet = inquiry.settings.signature || inquiry.settings.signatureHeading;
	const isSigned = !words || !isSet || words.trimEnd().endsWith(signature);
	const additions = {
		...(assurance && known && settings.additions),
		signature: isSigned || !known ? '' : signature,
	};
	const plain = buildReply(thread, to, words, additions);
	const reply = assurance ? withExtras(plain, extras) : plain;
	const text: DecisionText = {
		reply,
		...(extras && { extras }),
		approved: assurance && words,
		draft: reply.body || null,
		basis: basisOf(verdict, inquiry.today),
		approvedFacts,
		// The question may stand in the subject alone.
		asked: hash('sha256', wordsOf(`${reply.subject}\n${mail.text}`).join(' ')),
	};
	if (route === 'person' || route === 'partial') {
		text.held = { text: words, reasons: verdict.reasons.map(({ message }) => message), open };
		// A person's text that never left is suggested again.
		const edit = (await unsentEdit(run.store, known?.message ?? null))?.text?.edit;
		text.suggestion = edit ?? (assurance ? '' : plain.body);
	}

	const isCustomer = rulesOf(verdict).every((rule) => ACKNOWLEDGED.includes(rule));
	if (route !== 'person' || !known || !isCustomer || earlierReply || !settings.acknowledgement)
		return { text };
	return {
		text,
		acknowledgement: withExtras(buildReply(thread, to, settings.acknowledgement), extras),
	};
}

/** `fault` is why the mail's last execution failed. */
async function noteConditions(
	tx: Transaction,
	mailbox: string,
	{ reasons, faults, assurance }: Verdict,
	fault: string | null,
): Promise<void> {
	const seen = new Set(
		[...reasons, ...faults].map(({ rule }) => rule as string).filter(isCondition),
	);
	for (const cause of seen)
		await noteCondition(tx, mailbox, cause, cause === 'modelDown' ? fault : null);
	if (!assurance) return;
	const ended = CHAIN_CONDITIONS.filter((cause) => !seen.has(cause));
	await clearConditions(tx, mailbox, ended);
}

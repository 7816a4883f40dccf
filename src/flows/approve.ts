import { checkReading, type GateInput, type GateResult as Check } from '../gate/check-draft';
import { checkMail } from '../gate/check-mail';
import type { Mode } from '../gate/draft';
import type { FactSheet } from '../gate/fact-sheet';
import { findDraft, readDraft } from '../gate/find-draft';
import { type Additions, buildReply, isPlainAddress } from '../mail/compose';
import { Problem } from '../problem';
import { correspondentsFor, labelFor } from '../store/correspondents';
import { addDecision, type DecisionText } from '../store/decisions';
import { aboutMessage, changeMessage, findMessage, type Message } from '../store/messages';
import { mayHaveLeft, repliesTo } from '../store/replies';
import type { Transaction } from '../store/store';
import type { About } from '../store/trail';
import { envelopeKey } from './envelope';
import { shortDigest } from './facts';
import type { ReceivedMail } from './receive/inbox';
import { type Run, scopeOf } from './run';

export interface GateSettings {
	rules: Omit<GateInput, 'facts' | 'draft' | 'mail'> & { mode: Mode };
	approveRepair: boolean;
	additions: Additions;
	/** Milliseconds for which the approval can be sent. */
	validFor: number;
}

export interface GateRequest {
	sheet: FactSheet;
	/** The item's JSON, in which the draft is looked for unless `draft` is given. */
	item: object;
	draft?: unknown;
	mail?: ReceivedMail;
}

/** The `gate` of the gate's item. */
export interface GateResult extends Pick<Check, 'verdict' | 'violations' | 'feedback' | 'cited'> {
	mode: Mode;
	/** The approved text is the repair, not the draft. */
	repaired: boolean;
	rules: string[];
	/** Held for what the draft says, so another try with `feedback` could pass. */
	retryable: boolean;
	/** The approved text, without the owner's additions. Null when held. */
	reply: string | null;
	repairedReply: string | null;
	/** Only for mail from the Inbox Trigger, like all that follows. */
	approvalId?: string;
	holdId?: string;
	to?: string;
	subject?: string;
	body?: string;
	expiresAt?: string;
}

export async function approve(
	run: Run,
	request: GateRequest,
	settings: GateSettings,
): Promise<GateResult> {
	const message = request.mail?.id ? await receivedMessage(run, request.mail) : null;
	const mail = request.mail && (await withStanding(run, request.mail, message));
	const { result, text, recipient } = judge({ ...request, mail }, settings);

	await run.store.transaction(run.actor, async (tx) => {
		let about: About | undefined;
		if (mail) {
			const approved = result.verdict === 'approved';
			const to = recipient ?? (isPlainAddress(mail.from.address) ? mail.from.address : '');
			const offered = result.reply ?? result.repairedReply ?? '';
			const additions = approved ? settings.additions : { signature: settings.additions.signature };
			const decision: DecisionText = {
				reply: buildReply(mail, to, offered, additions),
				approved: result.reply,
				draft: draftOn(request.item),
				held: approved ? undefined : { text, reasons: result.violations.map((it) => it.message) },
			};
			about = await keep(tx, run, { mail, message, decision, result, validFor: settings.validFor });
		}
		tx.audit({
			event: 'gate',
			outcome: result.repaired ? 'repaired' : result.verdict,
			details: {
				mode: result.mode,
				rules: result.rules,
				digest: shortDigest(request.sheet),
				bodyBytes: Buffer.byteLength(result.body ?? text),
				test: mail?.test || undefined,
			},
			about,
		});
	});
	return result;
}

/** The draft's text on an item, by which Send Reply notices an edit after the gate. */
export function draftOn(item: object): string | null {
	const found = findDraft(item);
	return 'draft' in found ? found.draft.reply : null;
}

async function receivedMessage({ store }: Run, mail: ReceivedMail): Promise<Message> {
	const message = await findMessage(store.sql, String(mail.id));
	if (!message) {
		throw new Problem(
			'unknownMessage',
			'This store has no record of the message. Its sender may have been erased; in queue mode, check that every worker has the same SAFE_REPLY_DATABASE_URL.',
		);
	}
	if (message.envelope_key !== envelopeKey(store, mail)) {
		throw new Problem(
			'mailEdited',
			'The sender, subject or thread of "mail" was changed after the Inbox Trigger. Leave that field as it is.',
		);
	}
	return message;
}

/** What decides whether mail may be answered comes from the store, where no item can change it. */
async function withStanding(
	{ store }: Run,
	mail: ReceivedMail,
	message: Message | null,
): Promise<ReceivedMail> {
	if (!message) return mail;
	const replies = await repliesTo(store.sql, message.mailbox, [message.fingerprint]);
	return {
		...mail,
		notice: message.notice ? ({ reason: message.notice } as ReceivedMail['notice']) : null,
		migrated: message.migrated === 1,
		answered: mail.answered || replies.some(mayHaveLeft),
	};
}

function judge(
	{ sheet, item, draft, mail }: GateRequest,
	{ rules, approveRepair }: GateSettings,
): { result: GateResult; text: string; recipient: string | null } {
	const found = draft === undefined ? findDraft(item) : readDraft(draft);
	const check = checkReading(found, { ...rules, facts: sheet, mail });
	const text = 'draft' in found ? found.draft.reply : '';
	const repair = check.repaired?.reply ?? null;
	const repaired = check.verdict === 'held' && approveRepair && repair !== null;
	const declined = check.violations.some(({ rule }) => rule === 'declined');
	const unanswerable = mail !== undefined && checkMail(mail, rules).violations.length > 0;
	const result: GateResult = {
		verdict: repaired ? 'approved' : check.verdict,
		mode: rules.mode,
		repaired,
		rules: [...new Set(check.violations.map(({ rule }) => rule))],
		retryable: check.verdict === 'held' && !repaired && !declined && !unanswerable,
		violations: check.violations,
		feedback: check.feedback,
		cited: check.cited,
		reply: repaired ? repair : check.verdict === 'approved' ? text : null,
		repairedReply: repair,
	};
	return { result, text, recipient: check.recipient };
}

/** Stores the decision, and adds its id and the final reply to `result`. */
async function keep(
	tx: Transaction,
	run: Run,
	entry: {
		mail: ReceivedMail;
		message: Message | null;
		decision: DecisionText;
		result: GateResult;
		validFor: number;
	},
): Promise<About> {
	const { mail, message, decision, result } = entry;
	const approved = result.verdict === 'approved';
	const [correspondent] = await correspondentsFor(tx, message?.mailbox ?? scopeOf(run), [mail]);
	const expiresAt = tx.now + entry.validFor;
	const id = await addDecision(tx, {
		approved,
		message: message?.id ?? null,
		correspondent,
		text: decision,
		expiresAt,
	});
	const { to, subject, body } = decision.reply;
	Object.assign(
		result,
		approved
			? { approvalId: id, to, subject, body, expiresAt: new Date(expiresAt).toISOString() }
			: { holdId: id },
	);
	if (!message) return { correspondent: correspondent.id, label: labelFor(correspondent, mail) };
	await changeMessage(tx.sql, message.id, { outcome: result.verdict });
	return aboutMessage(message);
}

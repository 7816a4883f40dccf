import { checkReading, type GateInput, type GateResult } from '../../gate/check-draft';
import { checkMail, senderToAnswer } from '../../gate/check-mail';
import type { Mode } from '../../gate/draft';
import type { FactSheet } from '../../facts/fact-sheet';
import { findDraft, readDraft } from '../../gate/find-draft';
import { type Additions, buildReply } from '../../outgoing/reply';
import type { DecisionText } from '../../ledger/decisions';
import { type ExtrasSettings, withExtras } from '../../outgoing/extras';
import type { ReviewCard } from '../../review/card';
import { shortDigest } from '../facts';
import type { ReceivedMail } from '../receive/inbox';
import { cardFor } from './card';
import { knownMail, recordDecision } from './decision';
import { prepareExtras } from './extras';
import type { Run } from '../run';

export interface GateSettings {
	rules: Omit<GateInput, 'facts' | 'draft' | 'mail'> & { mode: Mode };
	approveRepair: boolean;
	additions: Additions;
	extras?: ExtrasSettings;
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
export interface DraftCheck extends Pick<
	GateResult,
	'verdict' | 'violations' | 'feedback' | 'cited'
> {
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
): Promise<DraftCheck & { card?: ReviewCard }> {
	const known = request.mail && (await knownMail(run, request.mail));
	const mail = known?.mail;
	const { result, text, recipient } = judge({ ...request, mail }, settings);
	const approved = result.verdict === 'approved';

	let decided: DecisionText | undefined;
	let card: ReviewCard | undefined;
	if (mail) {
		const to = recipient ?? senderToAnswer(mail);
		const offered = result.reply ?? result.repairedReply ?? '';
		const additions = approved ? settings.additions : { signature: settings.additions.signature };
		const { sheet } = request;
		const facts = sheet.facts.filter(({ id }) => approved && result.cited.includes(id));
		const source = {
			mail,
			to,
			sheet,
			facts,
			usesRecord: false,
			signature: additions.signature ?? '',
		};
		const extras = await prepareExtras(run, settings.extras, source);
		const reply = withExtras(
			buildReply(mail, to, offered, additions),
			approved ? extras : undefined,
		);
		const reasons = result.violations.map((it) => it.message);
		const suggestion = offered ? reply.body : null;
		const hold = {
			mail,
			known,
			to,
			sheet,
			used: [],
			reasons,
			open: [],
			approved: null,
			suggestion,
		};
		const review = approved ? undefined : await cardFor(run, hold);
		card = review?.card;
		decided = {
			reply,
			...(extras && { extras }),
			approved: result.reply,
			draft: draftOn(request.item),
			held: approved ? undefined : { text, reasons },
			isEmpty: !offered,
			...review?.kept,
		};
	}
	const stored = await recordDecision(run, {
		known,
		text: decided,
		route: approved ? 'answer' : 'person',
		assurance: null,
		reasons: result.rules,
		cited: result.cited,
		mode: result.mode,
		repaired: result.repaired,
		digest: shortDigest(request.sheet),
		bodyBytes: Buffer.byteLength(approved && decided ? decided.reply.body : text),
		validFor: settings.validFor,
	});
	if (!stored || !decided) return result;
	if (!approved) return { ...result, holdId: stored.id, card };
	const { to, subject, body } = decided.reply;
	return { ...result, approvalId: stored.id, to, subject, body, expiresAt: stored.expiresAt };
}

/** The draft's text on an item, by which Send Reply notices an edit after the gate. */
export function draftOn(item: object): string | null {
	const found = findDraft(item);
	return 'draft' in found ? found.draft.reply : null;
}

function judge(
	{ sheet, item, draft, mail }: GateRequest,
	{ rules, approveRepair }: GateSettings,
): { result: DraftCheck; text: string; recipient: string | null } {
	const found = draft === undefined ? findDraft(item) : readDraft(draft);
	const check = checkReading(found, { ...rules, facts: sheet, mail });
	const text = 'draft' in found ? found.draft.reply : '';
	const repair = check.repaired?.reply ?? null;
	const repaired = check.verdict === 'held' && approveRepair && repair !== null;
	const declined = check.violations.some(({ rule }) => rule === 'declined');
	const unanswerable = mail !== undefined && checkMail(mail, rules).violations.length > 0;
	const result: DraftCheck = {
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

import { letterFor } from '../../drafting/compose';
import { offerFor } from '../../drafting/offer';
import { type Plan, readPlan } from '../../drafting/plan';
import { FALLBACKS, type PlanReason } from '../../drafting/reasons';
import type { Route } from '../../drafting/route';
import { checkMail, senderToAnswer } from '../../gate/check-mail';
import { type CheckedPlan, checkPlan, type PlanSettings } from '../../gate/check-plan';
import type { AnsweredMail } from '../../gate/quoted';
import { type Additions, buildReply, type Reply } from '../../outgoing/reply';
import { mailDigest } from '../../drafting/mail-digest';
import { type ExtrasSettings, withExtras } from '../../outgoing/extras';
import { Problem } from '../../problem';
import type { DecisionText } from '../../ledger/decisions';
import type { ReviewCard } from '../../review/card';
import { recordsFor, shortDigest } from '../facts';
import type { Run } from '../run';
import { cardFor } from './card';
import { knownMail, recordDecision } from './decision';
import { prepareExtras } from './extras';
import { mailOfQuestion, type PlanRequest, type PlanResult, tagOf } from './plan';

export interface DecideRequest extends PlanRequest {
	/** The item's JSON, in which the plan is looked for unless `plan` is given. */
	item: Record<string, unknown>;
	plan?: unknown;
	factBudget?: number;
}

export interface DecideSettings extends PlanSettings {
	additions: Omit<Additions, 'signature'>;
	extras?: ExtrasSettings;
	/** The owner's words for a customer whose mail goes to a person. */
	acknowledgement?: string;
	/** Milliseconds for which the approval can be sent. */
	validFor: number;
}

/** What the gate puts first on its item. */
export interface Decided {
	route: Route;
	/** All reasons in words. Null for a full answer. */
	reason: string | null;
	/** As it will be sent. On the route `person`, a suggestion or null. */
	reply: string | null;
	gate: {
		verdict: 'approved' | 'held';
		mode: 'quoted';
		assurance: CheckedPlan['assurance'];
		fallback?: string;
		rules: string[];
		open: string[];
		/** The lasting ids of the facts in the reply. */
		cited: string[];
		/** Only for mail from the Inbox Trigger, like all that follows. */
		approvalId?: string;
		holdId?: string;
		to?: string;
		subject?: string;
		expiresAt?: string;
	};
	/** On what goes to a person. */
	card?: ReviewCard;
}

/** One result for each output that the item leaves by: a partial answer has two, and so has mail that is acknowledged. */
export async function decide(
	run: Run,
	request: DecideRequest,
	settings: DecideSettings,
): Promise<Decided[]> {
	const { sheet, inquiry } = request;
	const known = 'mail' in inquiry ? await knownMail(run, inquiry.mail) : undefined;
	const mail: AnsweredMail =
		'mail' in inquiry ? (known?.mail ?? inquiry.mail) : mailOfQuestion(inquiry);
	const { recipient, violations } = checkMail(mail, settings);
	const { language } = letterFor(sheet, settings);
	const records = await recordsFor(
		run,
		request.recordsId,
		recipient ?? '',
		language,
		settings.validFor,
	);
	const offer = offerFor(sheet, records, mail, request.factBudget);
	const checked = await checkPlan(findPlan(request, mail), offer, mail, settings);

	const { route, assurance, fallback } = checked;
	const reasons = checked.reasons.map(({ message }) => message);
	const rules = [...new Set(checked.reasons.map(({ code }) => code))];
	const facts = [...new Set(checked.printed.flatMap(({ fact }) => fact ?? []))];
	const cited = facts.map(({ id }) => id);
	const usesRecord = checked.printed.some(({ fact }) => !fact);
	const to = recipient ?? senderToAnswer(mail);
	const isHeld = route === 'person' || route === 'partial';
	const [approved, suggestion] = assurance ? [checked.reply, null] : [null, checked.reply];
	const hold = {
		mail,
		known,
		to,
		sheet,
		used: facts,
		reasons,
		open: checked.open,
		approved,
		suggestion,
	};
	const review = isHeld ? await cardFor(run, hold) : undefined;

	let text: DecisionText | undefined;
	let acknowledgement: Reply | undefined;
	if (known) {
		const { signature } = checked.letter;
		const source = {
			mail: known.mail,
			to,
			sheet,
			facts: assurance ? facts : [],
			usesRecord,
			signature,
		};
		const extras = await prepareExtras(run, settings.extras, source);
		const plain = buildReply(
			known.mail,
			to,
			checked.reply ?? '',
			assurance ? settings.additions : {},
		);
		const reply = assurance ? withExtras(plain, extras) : plain;
		const held = isHeld ? { text: checked.reply ?? '', reasons } : undefined;
		text = {
			reply,
			...(extras && { extras }),
			approved: assurance && checked.reply,
			draft: reply.body || null,
			held,
			...review?.kept,
		};
		if (route === 'person' && settings.acknowledgement && !violations.length) {
			acknowledgement = withExtras(buildReply(known.mail, to, settings.acknowledgement), extras);
		}
	}
	const reply = (text ? text.reply.body : checked.reply) || null;
	const stored = await recordDecision(run, {
		known,
		text,
		acknowledgement,
		route,
		assurance,
		fallback,
		reasons: rules,
		cited,
		mode: 'quoted',
		digest: shortDigest(sheet),
		bodyBytes: Buffer.byteLength(reply ?? ''),
		validFor: settings.validFor,
	});

	const resultFor = (verdict: Decided['gate']['verdict']): Decided => ({
		route,
		reason: reasons.join('\n') || null,
		reply,
		gate: {
			verdict,
			mode: 'quoted',
			assurance,
			...(fallback && { fallback: FALLBACKS[fallback] }),
			rules,
			open: checked.open,
			cited,
			...(stored && verdict === 'held' && { holdId: stored.id }),
			...(stored &&
				verdict === 'approved' && {
					approvalId: stored.id,
					to: text?.reply.to,
					subject: text?.reply.subject,
					expiresAt: stored.expiresAt,
				}),
		},
	});
	const results = assurance ? [resultFor('approved')] : [];
	if (acknowledgement) {
		const { gate, ...result } = resultFor('approved');
		const approval = {
			assurance: 'quoted' as const,
			cited: [],
			approvalId: stored?.acknowledgementId,
		};
		results.push({ ...result, reply: acknowledgement.body, gate: { ...gate, ...approval } });
	}
	if (route !== 'answer')
		results.push({ ...resultFor('held'), ...(review && { card: review.card }) });
	return results;
}

function findPlan({ item, plan: given }: DecideRequest, mail: AnsweredMail): Plan | PlanReason {
	const own = item.plan as PlanResult | undefined;
	if (given === undefined && own?.unreadable) return 'unreadablePlan';
	const plan = (given === undefined ? [own, item] : [given]).map(readPlan).find(Boolean);
	if (plan?.mail && plan.mail !== tagOf(mailDigest(mail))) {
		throw new Problem(
			'otherMail',
			"The model's plan names another mail than the one that it is paired with, so a customer would get someone else's answer. Unpin the model's node and run again.",
		);
	}
	if (plan) return plan;
	const quoted = (item.facts as { draft?: { facts?: unknown } | null } | undefined)?.draft;
	if (quoted === null) return 'notCovered';
	if (quoted)
		return readPlan({ route: 'answer', asks: [{ facts: quoted.facts }] }) ?? 'unreadablePlan';
	const modelRan = given !== undefined || ['output', 'text', 'error'].some((name) => name in item);
	return modelRan ? 'unreadablePlan' : 'noPlan';
}

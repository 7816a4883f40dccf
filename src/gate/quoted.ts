import {
	type Answer,
	composeReply,
	type Letter,
	letterFor,
	printAnswers,
	type Style,
} from '../drafting/compose';
import { GIVES_THANKS, wordsOf } from '../drafting/cues';
import { MAX_MAIL_LENGTH } from '../drafting/limits';
import { type Offer, resolveCitation } from '../drafting/offer';
import type { Passage } from '../drafting/passages/passage';
import type { Plan } from '../drafting/plan';
import { type CustomerMail, customerName } from '../drafting/prompt';
import { PLAN_REASONS, type PlanReason } from '../drafting/reasons';
import type { Route } from '../drafting/route';
import { translateAnswers } from '../drafting/translations';
import { isDoubtful } from '../mail/notice-reasons';
import { checkMail, type GateMail, type MailOptions } from './check-mail';
import { MAX_REPLY_LENGTH } from './draft';
import type { Rule } from './rules';

export interface QuotedSettings extends MailOptions, Style {
	/** Mail with one of these words or phrases goes to a person. A `*` at the end stands for any ending. */
	personWords?: string[];
	/** Send nothing unless all is answered. */
	holdPartial?: boolean;
}

export interface Reason {
	code: PlanReason | Rule;
	/** May hold the model's words for a question, so it does not belong in a log. */
	message: string;
}

export interface Routing {
	route: Route;
	/** The main one first. Empty for a full answer. */
	reasons: Reason[];
}

export interface QuotedReply extends Routing {
	/** Made of the facts that the plan picked. On the route `person` it is only a suggestion. */
	reply: string | null;
	/** The facts of the reply without its frame, and with the headings that the plan waived. */
	quotation: string;
	printed: Passage[];
	/** In the model's words. */
	answered: string[];
	open: string[];
	letter: Letter;
}

export type AnsweredMail = GateMail &
	CustomerMail & {
		/** A question that is no mail, as in a chat: nothing will be sent, so it needs no sender. */
		unaddressed?: boolean;
	};

const NEEDS_NO_REPLY: Reason['code'][] = ['notice', 'alreadyAnswered'];

function reason(code: PlanReason, detail?: string): Reason {
	const message = PLAN_REASONS[code];
	return { code, message: detail ? `${message.slice(0, -1)}: ${detail}` : message };
}

/** The route of a mail that no plan could change, so that no model need read it. */
export function routeWithoutPlan(mail: AnsweredMail, settings: QuotedSettings): Routing | null {
	const reasons: Reason[] = checkMail(mail, settings)
		.violations.filter(({ rule }) => !(mail.unaddressed && rule === 'noSender'))
		.map(({ rule, message }) => ({ code: rule, message }));
	const mayWait = isDoubtful(mail.notice) && !mail.answered;
	const settled = mayWait ? [] : reasons.filter(({ code }) => NEEDS_NO_REPLY.includes(code));
	if (settled.length) return { route: 'none', reasons: settled };
	if (mail.truncated || mail.text.length > MAX_MAIL_LENGTH) reasons.push(reason('mailTooLong'));
	const word = listedWord(mail, settings.personWords ?? []);
	if (word) reasons.push(reason('listedWord', word));
	return reasons.length ? { route: 'person', reasons } : null;
}

/**
 * Builds the reply from the offered facts alone. The plan only chooses among them, and can make
 * the route stricter but never looser. In place of a plan, give the reason that there is none.
 */
export function quoteReply(
	plan: Plan | PlanReason,
	offer: Offer,
	mail: AnsweredMail,
	settings: QuotedSettings,
): QuotedReply {
	const asks = typeof plan === 'string' ? [] : plan.asks;
	const answers: (Answer & { ask: string })[] = [];
	const open: (Reason & { ask: string })[] = [];
	for (const { ask, facts, line, heading } of asks) {
		const cited = facts.map((citation) => resolveCitation(offer, citation));
		// With one fact missing, the others may be a rule without its exception.
		if (cited.length && cited.every((it) => it.length))
			answers.push({ ask, line, heading, passages: cited.flat() });
		else open.push({ ask, ...reason(cited.length ? 'unknownFact' : 'notCovered', ask) });
	}

	const language = typeof plan === 'string' ? undefined : plan.language;
	const translated = translateAnswers(offer.sheet, answers, language, settings);
	const letter = translated?.letter ?? letterFor(offer.sheet, settings);
	const { paragraphs, printed } = translated ?? printAnswers(offer.sheet, answers);
	const waives = !translated && answers.some(({ heading }) => heading === false);
	const picks = answers.map(({ passages }) => ({ passages }));
	const headed = waives ? printAnswers(offer.sheet, picks).paragraphs : paragraphs;
	const planned =
		typeof plan === 'string' ? forPerson(reason(plan)) : routeOf(plan, answers.length, open, mail);
	const partial = planned.route === 'partial';
	const text = composeReply(letter, paragraphs, { name: customerName(mail), language, partial });
	const fits = text.length <= MAX_REPLY_LENGTH;

	const { route, reasons } =
		routeWithoutPlan(mail, settings) ??
		(!fits
			? forPerson(reason('replyTooLong'))
			: partial && settings.holdPartial
				? forPerson(...planned.reasons, reason('partialHeld'))
				: planned);
	return {
		route,
		reasons: reasons.map(({ code, message }) => ({ code, message })),
		reply: printed.length && fits && route !== 'none' ? text : null,
		quotation: headed.map((it) => it.text).join('\n\n'),
		printed,
		answered: answers.map(({ ask }) => ask),
		open: open.map(({ ask }) => ask),
		letter,
	};
}

const forPerson = (...reasons: Reason[]): Routing => ({ route: 'person', reasons });

function routeOf(plan: Plan, answered: number, open: Reason[], mail: CustomerMail): Routing {
	if (plan.reason && plan.reason !== 'notCovered') return forPerson(reason(plan.reason), ...open);
	if (plan.route === 'none') {
		if (plan.asks.length || mayAsk(mail)) return forPerson(reason('mayAsk'), ...open);
		return { route: 'none', reasons: [reason('noReplyNeeded')] };
	}
	const unnamed = [reason(plan.route === 'person' && !plan.reason ? 'needsPerson' : 'notCovered')];
	const reasons = open.length ? open : unnamed;
	if (plan.route === 'person' || !answered) return forPerson(...reasons);
	return open.length || plan.route === 'partial'
		? { route: 'partial', reasons }
		: { route: 'answer', reasons: [] };
}

/** Nobody reads mail that needs no reply, so a model's word alone must not bury a plain question. */
function mayAsk({ text, attachments = [] }: CustomerMail): boolean {
	const own = text.replace(/^>.*|:\/\/\S+/gm, '');
	// Thanks often come with a question that wants no answer, and only the model can tell.
	const asks = /[?？؟]/.test(own) && !GIVES_THANKS.test(own);
	// A signature's logo is an image.
	return asks || attachments.some(({ contentType }) => !contentType.startsWith('image/'));
}

function listedWord({ subject, text }: CustomerMail, listed: string[]): string | undefined {
	const spaced = (words: string): string => ` ${wordsOf(words.normalize('NFC')).join(' ')}`;
	const mail = listed.length ? `${spaced(`${subject}\n${text}`)} ` : '';
	return listed.find(
		(entry) =>
			spaced(entry).trim() && mail.includes(spaced(entry) + (entry.endsWith('*') ? '' : ' ')),
	);
}

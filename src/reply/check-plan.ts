// The gate for a plan: the model's wording if it passes, then one more try, then the quoted reply.
import { languageOf } from '../text/language';
import { askAgain } from './ask-for-plan';
import { checkWording } from './check-wording';
import { composeReply, frameFor, frameIn, languageOfQuote, linksOf } from './compose';
import type { Inquiry } from './inquiry';
import { MAX_REPLY_LENGTH } from './limits';
import type { Drafter, Offer } from './offer';
import type { Plan } from './plan';
import { type Reason, reason } from './reasons';
import { review, type Reviewer } from './review';
import { forPerson, type Outline, outlineOf, ownQuestions } from './routing';
import type { Verdict } from './verdict';

export interface Models {
	/** With one, a plan's own wording goes if it passes. */
	reviewer?: Reviewer;
	/** For the second try. */
	drafter?: Drafter;
}

/** Another wording would fare no better. */
const NOT_THE_WORDING: Reason['rule'][] = ['noReviewer', 'reviewerFailed', 'reviewerVoid'];

export async function checkPlan(
	plan: Plan,
	inquiry: Inquiry,
	offer: Offer,
	{ reviewer, drafter }: Models,
): Promise<Verdict> {
	const isNatural = inquiry.settings.wording === 'natural';
	const attempt = async (tried: Plan): Promise<Attempt> => {
		const outline = outlineOf(tried, inquiry, offer);
		const isWorded = isNatural && (outline.route === 'answer' || outline.route === 'partial');
		const worded = isWorded ? await inOwnWords(tried, outline, inquiry, offer, reviewer) : {};
		return { plan: tried, outline, faults: [], ...worded };
	};

	let last = await attempt(plan);
	const mayMend = last.faults.some(({ rule }) => !NOT_THE_WORDING.includes(rule));
	const second = mayMend && drafter ? await askAgain(drafter, inquiry, offer, last) : null;
	// The same words get no second review, and a mail that had asks cannot end with none.
	if (second && second.route !== 'none' && JSON.stringify(second) !== JSON.stringify(plan)) {
		const next = await attempt(second);
		// Unchecked, a second plan must not close what the first left open.
		const stricter =
			next.outline.route === 'answer' && last.outline.route === 'partial' ? last : next;
		last = next.reply ? next : { ...stricter, faults: [...next.faults, ...last.faults] };
	}
	const { outline, reply } = last;
	const verdict = reply ? verdictOf(outline, reply, 'reviewed') : quoted(last, inquiry);
	if (verdict.route !== 'partial' || !inquiry.settings.holdPartial) return verdict;
	return { ...verdict, ...forPerson(...verdict.reasons, reason('partialHeld')), assurance: null };
}

interface Attempt {
	plan: Plan;
	outline: Outline;
	faults: Reason[];
	/** Set when the wording has passed. */
	reply?: string;
}

function verdictOf(
	{ route, reasons, answers, open }: Outline,
	reply: string | null,
	assurance: Verdict['assurance'],
): Verdict {
	const cited = [...new Set(answers.flatMap(({ facts }) => facts))];
	return { route, reasons, reply, assurance, cited, open, faults: [] };
}

async function inOwnWords(
	plan: Plan,
	outline: Outline,
	inquiry: Inquiry,
	offer: Offer,
	reviewer?: Reviewer,
): Promise<Partial<Attempt>> {
	if (!reviewer) return { faults: [reason('noReviewer')] };
	const written = unsigned(plan.reply ?? '', inquiry.signature);
	if (!written) return { faults: [reason('noWording')] };

	const { cited } = verdictOf(outline, null, null);
	const language = plan.language ?? languageOf(written);
	const isPartial = outline.route === 'partial';
	const promises = plan.handOff && written.includes(plan.handOff);
	// In a language with no fixed lines, the reviewer alone sees to it that the promise is made.
	const handOff =
		isPartial && !promises && frameIn(language) && frameFor(inquiry, language).handOff;
	const text = beforeClosing(written, handOff ? [handOff] : []);
	const open = isPartial && !outline.open.length ? ['the rest of the mail'] : outline.open;
	const wording = {
		text: written,
		cited,
		open,
		given: plan.given ?? [],
		sums: plan.sums,
		language,
	};

	const faults = checkWording(wording, inquiry);
	if (!faults.length)
		faults.push(
			...(await review(reviewer, { ...wording, added: handOff || undefined }, inquiry, offer)),
		);
	if (faults.length) return { faults };
	const linked = beforeClosing(text, linksOf(cited, text));
	const gap = /[.!?。]$/.test(linked) ? '\n\n' : '\n';
	return { reply: `${linked}${gap}${inquiry.signature}`.trimEnd() };
}

/** Models sign although they are told not to. */
function unsigned(reply: string, signature: string): string {
	const text = reply.replace(/\r\n?/g, '\n').trim();
	const signed = [signature, signature.split('\n')[0]].find((it) => it && text.endsWith(`\n${it}`));
	return signed ? text.slice(0, -signed.length).trimEnd() : text;
}

function beforeClosing(text: string, lines: string[]): string {
	if (!lines.length) return text;
	const closing = /\n\s*\n[^\n]{1,60}$/.exec(text);
	const at = closing?.index ?? text.length;
	return `${text.slice(0, at)}\n\n${lines.join('\n')}${text.slice(at)}`;
}

function quoted({ plan, outline: planned, faults }: Attempt, inquiry: Inquiry): Verdict {
	const { answers, route } = planned;
	if (route === 'none' || !answers.length) return verdictOf(planned, null, null);

	const { mail, earlierReply } = inquiry;
	const isShort = !earlierReply && ownQuestions(mail).length > plan.asks.length;
	const mayLack = isShort || faults.some(({ rule }) => rule === 'incomplete');
	const outline: Outline =
		route === 'answer' && mayLack
			? { ...planned, route: 'partial', reasons: [reason('questionLeft')] }
			: planned;
	const partial = outline.route === 'partial';
	const text = composeReply(inquiry, answers, { language: plan.language, partial });
	if (text.length > MAX_REPLY_LENGTH)
		return verdictOf({ ...outline, ...forPerson(reason('replyTooLong')) }, null, null);
	if (outline.route === 'person') return { ...verdictOf(outline, text, null), faults };

	const verdict = { ...verdictOf(outline, text, 'quoted'), faults };
	// The owner who chose natural wording chose the customer's language.
	const isForeign = faults.length > 0 && !speaksTo(verdict, plan, inquiry);
	return isForeign
		? { ...verdict, ...forPerson(reason('otherLanguage'), ...outline.reasons), assurance: null }
		: verdict;
}

function speaksTo({ cited, route }: Verdict, plan: Plan, inquiry: Inquiry): boolean {
	const ours = languageOfQuote(inquiry, cited);
	const theirs = plan.language ?? languageOf(inquiry.mail.text) ?? ours;
	if (theirs !== (ours ?? 'en') && theirs !== undefined) return false;
	return route !== 'partial' || !ours || !!frameIn(ours) || !!inquiry.settings.frame?.handOff;
}

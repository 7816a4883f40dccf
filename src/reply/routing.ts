// A plan's route. Code only ever makes it stricter.
import type { Attachment } from '../mail/message';
import { questionsIn } from '../text/sentences';
import type { GateMail } from './check-mail';
import type { Answer } from './compose';
import type { Inquiry } from './inquiry';
import { type Offer, resolveCitation } from './offer';
import type { Plan } from './plan';
import { type Reason, reason } from './reasons';
import type { Routing } from './route';

/** What a plan comes to, before any words. */
export interface Outline extends Routing {
	answers: (Answer & { ask: string })[];
	/** The questions that a person must answer, in the model's words. */
	open: string[];
}

/** A signature's logo is smaller, and a photo from a phone larger. */
const LOGO_BYTES = 100_000;

export const forPerson = (...reasons: Reason[]): Routing => ({ route: 'person', reasons });

export function outlineOf(plan: Plan, inquiry: Inquiry, offer: Offer): Outline {
	const answers: Outline['answers'] = [];
	const open: Reason[] = [];
	const asks: string[] = [];
	for (const { ask, facts: citations, line } of plan.asks) {
		const facts = citations.flatMap((it) => resolveCitation(inquiry, offer, it) ?? []);
		// With one fact missing, the others may be a rule without its exception.
		if (facts.length && facts.length === citations.length) answers.push({ ask, line, facts });
		else {
			open.push(reason(citations.length ? 'unknownFact' : 'notCovered', ask));
			asks.push(ask);
		}
	}
	return { ...routeOf(plan, answers.length, open, inquiry.mail), answers, open: asks };
}

function routeOf(plan: Plan, answered: number, open: Reason[], mail: GateMail): Routing {
	const { route, reason: given = 'notCovered' } = plan;
	if (given === 'pitch' || given === 'receipt')
		return { route: route === 'none' ? 'none' : 'person', reasons: [reason(given)] };
	if (given !== 'notCovered' && given !== 'thanks') return forPerson(reason(given), ...open);
	if (route === 'none') {
		if (plan.asks.length || mayAsk(mail, given === 'thanks'))
			return forPerson(reason('mayAsk'), ...open);
		return { route: 'none', reasons: [reason('noReplyNeeded')] };
	}
	const unnamed = reason(route === 'person' && !plan.reason ? 'needsPerson' : 'notCovered');
	if (route === 'person' || !answered) return forPerson(...(open.length ? open : [unnamed]));

	const reasons = [...open, ...unreadDocuments(mail)];
	// A reply which says that a colleague follows has made that promise.
	const promises = plan.handOff && plan.reply?.includes(plan.handOff);
	if (!reasons.length && (route === 'partial' || promises)) reasons.push(unnamed);
	return { route: reasons.length ? 'partial' : 'answer', reasons };
}

const isImage = ({ contentType }: Attachment): boolean => contentType.startsWith('image/');

export function unreadDocuments({ attachments = [] }: GateMail): Reason[] {
	return attachments.every(isImage) ? [] : [reason('unreadDocument')];
}

export function ownQuestions({ text }: GateMail): string[] {
	return questionsIn(text.replace(/^>.*/gm, ''));
}

/** Nobody reads mail that needs no reply, so a model's word alone must not bury a question. */
function mayAsk(mail: GateMail, isThanks: boolean): boolean {
	const { subject, references, attachments = [], questionInQuote } = mail;
	// A reply repeats the subject of a question that has had its answer.
	const isFirst = !references?.length && !/^\p{L}{1,4} ?[:：]/u.test(subject);
	const isLogo = (it: Attachment): boolean =>
		isImage(it) && it.inline === true && it.size < LOGO_BYTES && (!isFirst || isThanks);
	return (
		questionInQuote === true ||
		!attachments.every(isLogo) ||
		(isFirst && questionsIn(subject).length > 0) ||
		// Thanks often come with a question that wants no answer, and only the model can tell.
		(!isThanks && ownQuestions(mail).length > 0)
	);
}

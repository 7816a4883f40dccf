import type { Mail } from '../mail/message';
import { fenced } from './fence';
import { plainName } from './greeting';
import { MAX_HISTORY_LENGTH, MAX_MAIL_LENGTH } from './limits';
import { listPassages, type Offer } from './offer';

export const WORDINGS = ['quoted', 'natural'] as const;
export type Wording = (typeof WORDINGS)[number];

/** What drafting reads of a mail. What `readMail` returns fits. */
export type CustomerMail = Pick<Mail, 'from' | 'subject' | 'text'> &
	Partial<Pick<Mail, 'replyTo' | 'fullText' | 'truncated' | 'attachments'>>;

export interface PromptSettings {
	wording: Wording;
	/** The owner's own words to the model. */
	instructions?: string;
	/** For the plan to repeat, where another node calls the model. */
	tag?: string;
}

const TASK = `You read one email to a business, and pick the facts of that business which answer it. A program prints the facts that you pick, word for word and in your order, as the reply.

## Asks
List each separate thing that the customer asks or wants, and leave none out. Give each the ids of the facts that answer it.
- Pick the fewest facts that answer it fully. A fact that says no is an answer too.
- Look for an exception, limit or extra cost that applies to this customer, and put it first. Leave out a general rule that does not hold for them.
- The customer sees only what you pick. If a fact is clear or complete only with a line next to it, pick both.
- Never pick a line that reads like a note for the staff.
- If no fact really answers it, give an empty list. A fact about something similar is no answer. Never guess.
- If the facts answer only a part, split it into two asks.
- Medical or legal advice, what is in stock or free on a date, and anything that a person must do or decide get an empty list, unless a fact states exactly that.
- A question about the customer's own order, booking or account is answered from their records, with any fact on what happens next. Pick no field that they could take for something else than it is. If they ask about one that is not listed there, give an empty list.

## Route
- "answer": facts answer at least one ask. A person gets the asks with an empty list.
- "person": no ask has facts; or the mail is a complaint, a legal matter or a report of illness or injury; or its point is to have something done, such as a cancellation, a change or a refund. Add "reason": one of "notCovered", "complaint", "legal", "health", "action".
- "none": the mail only thanks or says that all is well, and nobody needs to read it. It has no asks. A mail that thanks and also wants something is never "none".`;

const NATURAL = `## Reply
Unless the route is "person" or "none", also write the reply yourself, in the customer's language, as a friendly member of staff would. A second reader checks each sentence against the facts that you picked, and discards the reply at any doubt.
- Start with a greeting on its own line, with the customer's name at most. Then answer directly, in a short paragraph for each ask.
- Say only what the picked facts say, with every condition that matters. Pick each fact that you use.
- Copy numbers, amounts, dates, times and links from the facts. Work nothing out, and repeat no number, date or weekday from the mail.
- Promise nothing, and do not say that anything has been or will be done.
- Say nothing about an ask with an empty list. Write no closing and no signature. The program adds all three.
- Plain text, with no Markdown and no ids.`;

function format(wording: Wording): string {
	const own = wording === 'natural' ? ',"reply":"..."' : '';
	const lines = [
		'## Your answer',
		'One JSON object and nothing else. "language" is the two-letter code of the language of the mail.',
		`{"asks":[{"ask":"a few words","facts":["F3","F7b"]},{"ask":"a few words","facts":[]}],"route":"answer","language":"en"${own}}`,
		'An ask may also have "line": "regret" if its facts refuse what the customer hoped for, or "sympathy" if they tell of a misfortune.',
		'A fact is printed after its ### heading. Give an ask "heading": false if its facts are clear, and true for this customer, without that.',
	];
	return lines.join('\n');
}

/** All that is the same for every mail comes first, so that a provider can cache it. */
export function planPrompt(offer: Offer, mail: CustomerMail, settings: PromptSettings): string {
	const { wording, instructions, tag } = settings;
	const history = earlierTurns(mail);
	const sections = [
		TASK,
		wording === 'natural' && NATURAL,
		format(wording),
		instructions && `## From the owner\n${instructions}`,
		`## Facts\n${listPassages(offer.facts)}`,
		`## The customer's records\n${listPassages(offer.records) || 'None.'}`,
		history &&
			`## Earlier in this thread\nBackground only: it has no asks.\n${fenced('thread', history)}`,
		`## The mail\n${fenced('mail', mailText(mail))}`,
		`Now give the JSON object${tag ? `, with the further field "mail":"${tag}"` : ''}.`,
	];
	return sections.filter(Boolean).join('\n\n');
}

export function retryPrompt(prompt: string): string {
	return `${prompt}\n\nYour last answer could not be read. Give only the JSON object, with "asks" and "route", and only ids from the lists above.`;
}

/** Whom a reply greets: a web form names its customer in Reply-To. */
export function customerName(mail: CustomerMail): ReturnType<typeof plainName> {
	const [replyTo] = mail.replyTo ?? [];
	return plainName(
		replyTo && replyTo.address !== mail.from.address ? replyTo : mail.from,
		mail.text,
	);
}

function mailText(mail: CustomerMail): string {
	const files = mail.attachments?.length
		? `Attached files, which you cannot see: ${mail.attachments.length}\n`
		: '';
	const name = customerName(mail)?.name ?? '';
	return `Name: ${name}\nSubject: ${mail.subject.slice(0, 300)}\n${files}\n${mail.text.slice(0, MAX_MAIL_LENGTH)}`;
}

/** What the mail quotes. The latest turn stands first there, so a cut loses the oldest. */
function earlierTurns({ text, fullText = '' }: CustomerMail): string {
	const own = new Set(text.split('\n').map((line) => line.trim()));
	const quoted = fullText.split('\n').filter((line) => !own.has(line.trim()));
	return quoted.join('\n').trim().slice(0, MAX_HISTORY_LENGTH);
}

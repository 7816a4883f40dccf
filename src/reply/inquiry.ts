// The one place where a mail, the facts, the records and the owner's settings are put together.
import { dayOf } from '../facts/dates';
import { businessName, type Fact, factId, type FactSheet } from '../facts/fact';
import { offeredRecords, type Records } from '../facts/records';
import { isDoubtful } from '../mail/notice-reasons';
import { languageOf } from '../text/language';
import { wordsOf } from '../text/words';
import { checkMail, type GateMail, type MailOptions, visitorOf } from './check-mail';
import type { Frame, FrameLanguage } from './frames';
import { type PlainName, plainName } from './greeting';
import { MAX_MAIL_LENGTH } from './limits';
import { type Reason, reason } from './reasons';
import type { Routing } from './route';
import { Problem } from '../problem';

export const WORDINGS = ['quoted', 'natural'] as const;

export type Wording = (typeof WORDINGS)[number];

/** Draft Reply's. */
export interface DraftSettings {
	/** Default: `quoted`. */
	wording?: Wording;
	/** The owner's own words to the model. */
	instructions?: string;
	/** Characters of facts that a prompt may hold. */
	factBudget?: number;
}

/** The Citation Gate's. */
export interface GateSettings extends MailOptions {
	/** Of the fixed lines. Default: that of the facts. */
	language?: FrameLanguage;
	frame?: Partial<Frame>;
	/** Default: the name in the facts' title, or else that of the address that was written to. */
	signature?: string;
	/** Signs with the facts under this heading. */
	signatureHeading?: string;
	/** Mail with one of these words or phrases goes to a person. A `*` at the end stands for any ending. */
	personWords?: string[];
	/** Send nothing unless all is answered. */
	holdPartial?: boolean;
	/** Further lines that a draft may have beside its facts. */
	signatures?: string[];
	courtesies?: string[];
	/** If given, a draft's category must be one of these. */
	categories?: string[];
	/** If above 0, a draft's confidence must reach it. */
	minConfidence?: number;
}

export interface InquiryInput {
	mail: GateMail;
	sheet: FactSheet;
	/** The source is not confirmed as public, and so the sheet is empty. */
	unconfirmed?: boolean;
	records?: Records;
	settings: DraftSettings & GateSettings;
	/** As 2026-12-31. Default: today in UTC. */
	today?: string;
	/** The day on which the mail arrived, where that is known. */
	arrived?: string;
	/** A partial answer that the customer has had, so that only the rest is open. */
	earlierReply?: string;
}

/** One mail, with all that a reply to it may rest on. */
export interface Inquiry extends Omit<InquiryInput, 'records'> {
	today: string;
	/** Null when there is no address that may be answered. */
	recipient: string | null;
	/** Whom a reply greets. */
	name: PlainName | null;
	/** The recipient's own. */
	records: Fact[];
	/** That of the facts, where it can be told. */
	language?: string;
	signature: string;
	/** Set when no plan could change the route, so that no model need read the mail. */
	settled?: Routing;
}

const NEEDS_NO_REPLY: Reason['rule'][] = ['notice', 'spam', 'alreadyAnswered'];
const LANGUAGE_SAMPLE = 40;

const languages = new WeakMap<FactSheet, string | undefined>();

export function inquiryOf(input: InquiryInput): Inquiry {
	const { mail, sheet, settings } = input;
	const { recipient, violations } = checkMail(mail, settings);
	if (!languages.has(sheet)) languages.set(sheet, languageOfFacts(sheet.facts));
	const language = languages.get(sheet);
	const writer = visitorOf(mail) ? (mail.replyTo?.[0] ?? mail.from) : mail.from;
	return {
		...input,
		today: input.today ?? dayOf(new Date(), 'UTC'),
		recipient,
		name: plainName(writer, mail.text),
		records: input.records
			? recordFacts(input.records, recipient ?? '', settings.language ?? language ?? 'en')
			: [],
		language,
		signature: signatureOf(input),
		settled: routeWithoutPlan(input, violations),
	};
}

function signatureOf({
	mail: { answerAs },
	sheet,
	settings: { signature, signatureHeading: heading },
}: Pick<InquiryInput, 'mail' | 'sheet' | 'settings'>): string {
	// Another address is another brand, which the main one's signature would misname.
	const ofAddress = !answerAs?.isMain && (answerAs?.signature || answerAs?.name);
	if (ofAddress) return ofAddress;
	if (!heading || !sheet.facts.length)
		return signature?.trim() || businessName(sheet) || answerAs?.name || '';

	const isUnder = ({ context }: Fact): boolean =>
		context.split(' > ').at(-1)?.toLowerCase() === heading.toLowerCase();
	const lines = sheet.facts.filter(isUnder).map(({ text }) => text);
	if (lines.length) return lines.join('\n');
	throw new Problem(
		'noSignature',
		`The facts have nothing under a heading "${heading}". Add it, with a bullet for each line of the signature, or remove the gate's option Signature From Heading.`,
	);
}

export function languageOfFacts(facts: Fact[]): string | undefined {
	const sample = facts.slice(0, LANGUAGE_SAMPLE);
	const [first, ...others] = new Set(sample.map(({ language }) => language));
	if (first && !others.length) return first;
	return languageOf(sample.map(({ text }) => text.slice(0, 200)).join('\n'));
}

export const isRecord = ({ id }: Fact): boolean => id.startsWith('R');

/** The ids come from the English wording, so that they are the same in every node. */
function recordFacts(records: Records, recipient: string, locale: string): Fact[] {
	const english = offeredRecords(records, recipient, 'en');
	return offeredRecords(records, recipient, locale).flatMap(({ subject, statements }, row) =>
		statements.map((text, at): Fact => {
			const words = `${english[row]?.subject}\n${english[row]?.statements[at] ?? text}`;
			const isNamed = text.includes(subject.slice(subject.indexOf(': ') + 2));
			const id = `R${factId(words).slice(1)}`;
			return { id, text, context: subject, line: 0, ...(isNamed && { standsAlone: true }) };
		}),
	);
}

function routeWithoutPlan(
	{ mail, sheet, unconfirmed, records, settings }: InquiryInput,
	violations: Reason[],
): Routing | undefined {
	const mayWait = isDoubtful(mail.notice) && !mail.answered;
	const done = mayWait ? [] : violations.filter(({ rule }) => NEEDS_NO_REPLY.includes(rule));
	if (done.length) return { route: 'none', reasons: done };

	const reasons = [...violations];
	if (mail.truncated || mail.text.length > MAX_MAIL_LENGTH) reasons.push(reason('mailTooLong'));
	const word = listedWord(mail, settings.personWords ?? []);
	if (word) reasons.push(reason('listedWord', word));
	if (unconfirmed) reasons.push(reason('unconfirmed'));
	else if (!sheet.facts.length && !records) reasons.push(reason('noFacts'));
	return reasons.length ? { route: 'person', reasons } : undefined;
}

function listedWord({ subject, text }: GateMail, listed: string[]): string | undefined {
	const spaced = (words: string): string => ` ${wordsOf(words.normalize('NFC')).join(' ')}`;
	const mail = listed.length ? `${spaced(`${subject}\n${text}`)} ` : '';
	return listed.find(
		(entry) =>
			spaced(entry).trim() && mail.includes(spaced(entry) + (entry.endsWith('*') ? '' : ' ')),
	);
}

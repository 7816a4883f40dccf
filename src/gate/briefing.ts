import { fenced } from '../drafting/fence';
import { Problem } from '../problem';
import type { GateMail } from './check-mail';
import type { Mode } from './draft';
import { businessName, type Fact, type FactSheet } from '../facts/fact';
import { nearestFacts } from '../facts/search';

export type Question = Pick<GateMail, 'from' | 'subject' | 'text'>;

export interface BriefingOptions {
	/** A file with more facts gives this many, the best matches for the mail first. Default 60. */
	maxFacts?: number;
	mode?: Mode;
	/** The owner's own words to the model, such as the tone. */
	instructions?: string;
	categories?: string[];
	/** Default: the name in the fact file's title. */
	signature?: string;
}

export interface Briefing {
	facts: Fact[];
	prompt: string;
	/** The JSON Schema of a draft, for a structured output parser. */
	schema: object;
}

const MAX_MAIL_LENGTH = 12_000;

const WORDING: Record<Mode, string> = {
	verbatim: 'Copy each fact that you use word for word and whole, as a sentence of its own.',
	grounded:
		"Keep each fact's own words, in one sentence for each fact. Keep every condition, limit and " +
		'exception. Do not combine facts, work anything out, or apply a fact to this customer.',
	values:
		'Copy every number, amount, date, time, link, address and name exactly from a fact, and ' +
		'keep its conditions. Do not work anything out.',
};

/** One self-contained prompt that asks a model for a draft which can pass the gate. */
export function brief(
	sheet: FactSheet,
	mail: Question | undefined,
	options: BriefingOptions = {},
): Briefing {
	const facts = chooseFacts(sheet, mail, options.maxFacts ?? 60);
	const categories = options.categories ?? [];
	const sections = [
		'You draft a reply to a customer. A program compares it with the facts below and holds it ' +
			'back if it says anything else.',
		section('Rules', rules(options, options.signature ?? businessName(sheet)).join('\n')),
		section('From the owner', options.instructions?.trim()),
		section('Facts', listFacts(facts)),
		section("The customer's mail", mail && fencedMail(mail)),
		section('Your answer', answerFormat(categories)),
	];
	return { facts, prompt: sections.filter(Boolean).join('\n\n'), schema: schemaOf(categories) };
}

function chooseFacts(sheet: FactSheet, mail: Question | undefined, maxFacts: number): Fact[] {
	if (!Number.isInteger(maxFacts) || maxFacts < 1) {
		throw new Problem('badOption', 'Max Facts ("maxFacts") must be a whole number from 1 up.');
	}
	if (sheet.facts.length <= maxFacts || !mail) return sheet.facts.slice(0, maxFacts);
	const nearest = nearestFacts(sheet, `${mail.subject}\n${mail.text}`, maxFacts);
	// A fact may answer in other words than the mail's, so room that is left is filled.
	const chosen = [...new Set([...nearest, ...sheet.facts])].slice(0, maxFacts);
	return chosen.sort((one, other) => one.line - other.line);
}

function rules({ mode = 'grounded' }: BriefingOptions, signature: string | undefined): string[] {
	const ending = signature
		? `End with a closing such as "Kind regards," and then this line: ${signature}`
		: 'End with a closing such as "Kind regards", with no name after it.';
	return [
		'State only facts from the list, in the language that they are written in.',
		WORDING[mode],
		'Add no word such as "all", "also", "just" or "your" to a fact, and no "see you soon".',
		'Promise nothing, and do not say that anything has been or will be done.',
		'Do not repeat or confirm what the customer claims, and do not answer with yes or no.',
		"Start with a greeting, with the sender's name at most, and one short sentence of thanks.",
		ending,
		'Write plain text, with no subject line, Markdown, fact ids or postscript.',
		'If the facts do not answer the mail, give an empty reply. A person will then answer it.',
	].map((rule) => `- ${rule}`);
}

function listFacts(facts: Fact[]): string {
	const lines = facts.flatMap(({ id, text, context }, at) => {
		const startsSection = context !== (facts[at - 1]?.context ?? '');
		return [...(startsSection ? [`### ${context || 'Other'}`] : []), `[${id}] ${text}`];
	});
	return lines.join('\n');
}

function fencedMail({ from, subject, text }: Question): string {
	const body = text.length > MAX_MAIL_LENGTH ? `${text.slice(0, MAX_MAIL_LENGTH)} [cut]` : text;
	return fenced(
		'mail',
		`Name: ${from.name?.slice(0, 200) ?? ''}\nSubject: ${subject.slice(0, 500)}\n\n${body}`,
	);
}

function answerFormat(categories: string[]): string {
	const choices = categories.map((name) => JSON.stringify(name)).join(', ');
	return [
		'Give one JSON object and nothing else, with these fields:',
		'- "reply": the text of the reply',
		'- "facts": an array with the id of every fact that the reply states',
		'- "confidence": from 0 to 1, how sure you are that the reply answers the whole mail',
		...(choices ? [`- "category": one of ${choices}, or "other" if none fits`] : []),
	].join('\n');
}

function schemaOf(categories: string[]): object {
	// Without "other", a model would have to file every mail under an allowed category.
	const category = { type: 'string', enum: [...new Set([...categories, 'other'])] };
	const properties = {
		reply: { type: 'string', description: 'The reply; empty if the facts do not answer the mail' },
		facts: { type: 'array', items: { type: 'string' }, description: 'The ids of the facts used' },
		confidence: { type: 'number', description: 'From 0 to 1' },
		...(categories.length ? { category } : {}),
	};
	const required = Object.keys(properties);
	return { type: 'object', properties, required, additionalProperties: false };
}

function section(heading: string, body: string | undefined): string {
	return body ? `## ${heading}\n${body}` : '';
}

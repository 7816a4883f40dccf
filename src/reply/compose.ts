// The quoted reply: the owner's fixed lines, a plain name and whole facts, and nothing else.
import type { Fact } from '../facts/fact';
import { wordsOf } from '../text/words';
import { type ChosenLine, type Frame, FRAME_LANGUAGES, FRAMES } from './frames';
import { greet } from './greeting';
import { type Inquiry, isRecord, languageOfFacts } from './inquiry';

/** The facts for one question. */
export interface Answer {
	facts: Fact[];
	line?: ChosenLine;
}

/** For facts in a language that has no fixed lines: English ones around them would read oddly. */
const BARE: Frame = {
	...(Object.fromEntries(Object.keys(FRAMES.en).map((line) => [line, ''])) as unknown as Frame),
	handOff: FRAMES.en.handOff,
};

export function frameIn(language: string | undefined): Frame | undefined {
	const known = FRAME_LANGUAGES.find((it) => it === language);
	return known && FRAMES[known];
}

/** The language in which these facts would be quoted. Only a translation differs from its sheet. */
export function languageOfQuote(
	{ language, settings }: Inquiry,
	facts: Fact[],
): string | undefined {
	const marked = facts.filter((it) => !isRecord(it));
	const own = marked.some((it) => it.language) ? languageOfFacts(marked) : undefined;
	const ofSheet = settings.language ?? language;
	return own && own !== language ? own : ofSheet;
}

/** The owner's own lines are in the language of their facts, and serve only that. */
export function frameFor(
	{ language: ours, settings }: Inquiry,
	language: string | undefined,
): Frame {
	const isOurs = language === (settings.language ?? ours);
	const standard = frameIn(language ?? 'en') ?? BARE;
	const frame = { ...standard, ...(isOurs && settings.frame) };
	// Without it, a customer would not know that a question is still open.
	return { ...frame, handOff: frame.handOff || standard.handOff };
}

/** What stands above a fact, since a heading may limit it. It is left out where the fact has its words. */
export function headingOf({ context, text, standsAlone }: Fact): string {
	if (standsAlone) return '';
	const said = ` ${wordsOf(text).join(' ')} `;
	const unsaid = context.split(' > ').filter((it) => !said.includes(` ${wordsOf(it).join(' ')} `));
	return unsaid.join(' – ');
}

export function linksOf(facts: Fact[], text: string): string[] {
	return [...new Set(facts.flatMap(({ link }) => (link && !text.includes(link) ? link : [])))];
}

export function composeReply(
	inquiry: Inquiry,
	answers: Answer[],
	customer: { language?: string; partial: boolean },
): string {
	const all = [...new Set(answers.flatMap(({ facts }) => facts))];
	const language = languageOfQuote(inquiry, all);
	const frame = frameFor(inquiry, language);
	const said = new Set<Fact | ChosenLine>();
	const isNew = (it: Fact | ChosenLine): boolean => said.size < said.add(it).size;
	const body = answers.flatMap(({ facts, line }) => {
		const text = printed(facts.filter(isNew));
		return text && line && isNew(line) ? [frame[line], text] : text;
	});
	const parts = [
		greet(frame.greeting, inquiry.name),
		[frame.opening, excuseFor(customer.language, language ?? 'en')].filter(Boolean).join(' '),
		...body,
		linksOf(all, body.join('\n')).join('\n'),
		customer.partial ? frame.handOff : '',
		[frame.closing, inquiry.signature].filter(Boolean).join('\n'),
	];
	return parts.filter(Boolean).join('\n\n');
}

function printed(facts: Fact[]): string {
	let above = '';
	const parts = facts.map((fact, at) => {
		const heading = headingOf(fact);
		const isSame = at > 0 && (fact.standsAlone || fact.context === facts[at - 1].context);
		const follows = isSame && (!heading || heading === above);
		if (!follows) above = heading;
		return follows ? `\n${fact.text}` : `\n\n${heading ? `${heading}\n` : ''}${fact.text}`;
	});
	return parts.join('').replace(/^\n+/, '');
}

function excuseFor(customer: string | undefined, ours: string): string {
	const theirs = frameIn(customer);
	if (!theirs || customer === ours) return '';
	const name = new Intl.DisplayNames(customer, { type: 'language' }).of(ours) as string;
	return theirs.otherLanguage.replace('{language}', name);
}

import type { Address } from '../mail/message';
import { withoutHiddenCharacters } from '../text/hidden-characters';
import { HTML, type Markup, PLAIN, SLACK, TELEGRAM, withLookAlikes } from './markup';

export interface HeldMail {
	from: Address;
	subject: string;
	text: string;
	/** Where a reviewer's reply would go. Null if Review Reply cannot send one. */
	to: string | null;
	reasons: string[];
	open: string[];
	nearest: string[];
	/** A partial answer that has left, or else one that is about to. */
	sent: string | null;
	approved: string | null;
	suggestion: string | null;
	/** To the mail on the Desk. */
	link?: string;
}

/** All that a person needs to finish a mail, once for each kind of channel. */
export interface ReviewCard {
	title: string;
	link?: string;
	/** For a form's field, and so neither cut nor escaped. */
	suggestion: string;
	text: string;
	html: string;
	/** Without the suggestion, which a form shows in its field. */
	form: string;
	slack: string;
	telegram: string;
}

type Section = [heading: string, content: string, quoted?: boolean];

const TITLE_LENGTH = 120;
const LINE_LENGTH = 300;
const LIST_LENGTH = 6;

export function reviewCard(mail: HeldMail): ReviewCard {
	const sections = sectionsOf(mail);
	const suggestion = mail.suggestion ?? '';
	const all: Section[] = [...sections, ['Suggested reply', suggestion, true]];
	// n8n puts a title into HTML and into Slack's markup as it is.
	const subject = withLookAlikes(line(mail.subject, TITLE_LENGTH));
	return {
		title: `Review: ${subject || '(no subject)'}`,
		...(mail.link && { link: mail.link }),
		suggestion,
		text: render(all, PLAIN),
		html: render(all, HTML),
		form: render(sections, HTML),
		slack: render(all, SLACK),
		telegram: render(all, TELEGRAM),
	};
}

function sectionsOf({
	from,
	subject,
	text,
	to,
	reasons,
	open,
	nearest,
	sent,
	approved,
}: HeldMail): Section[] {
	const sender = from.name ? `${line(from.name, TITLE_LENGTH)} (${from.address})` : from.address;
	const unnamed = open.filter((ask) => !reasons.some((reason) => reason.includes(ask)));
	return [
		['From', line(sender)],
		['Their mail', `${line(subject)}\n\n${text}`, true],
		['Why it is yours', list(reasons)],
		['Still open', list(unnamed)],
		['Sent to them already', sent ?? '', true],
		['About to be sent to them', approved ?? '', true],
		['Nearest facts', list(nearest)],
		to === null
			? ['No reply can be sent from here', 'Answer in your mail program, or dismiss it.']
			: ['Your reply goes to', line(to)],
	];
}

/** Cuts the long parts, all alike, until the card fits the channel. */
function render(sections: Section[], markup: Markup): string {
	for (let room = markup.limit; ; room = Math.floor(room * 0.8)) {
		const card = sections
			.filter(([, content]) => content.trim())
			.map(([heading, content, quoted]) =>
				markup.section(heading, cut(clean(content), room), quoted === true),
			)
			.join(markup.gap);
		if (card.length <= markup.limit) return card;
	}
}

function list(entries: string[]): string {
	const shown = entries.slice(0, LIST_LENGTH).map((entry) => `• ${line(entry)}`);
	const more = entries.length - shown.length;
	return [...shown, ...(more ? [`• and ${more} more`] : [])].join('\n');
}

function clean(text: string): string {
	return withoutHiddenCharacters(text)
		.replace(/\r\n?/g, '\n')
		.replace(/\n{3,}/g, '\n\n')
		.trim();
}

function line(text: string, length: number = LINE_LENGTH): string {
	return cut(clean(text).replace(/\s+/g, ' '), length);
}

function cut(text: string, length: number): string {
	return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, '')} […]` : text;
}

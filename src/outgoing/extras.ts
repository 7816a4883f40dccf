import type { Fact, FactSheet } from '../facts/fact';
import { isAnswerableAddress, type Reply, type ReplyFile } from './reply';
import type { Mail } from '../mail/message';
import { Problem } from '../problem';
import { withoutHiddenCharacters } from '../text/hidden-characters';
import type { OwnerFile } from './files';
import { htmlOf, linksIn } from './html';

/** What the owner wants on a reply besides its text. */
export interface ExtrasSettings {
	/** With none, replies are plain text. */
	layout?: string;
	logo?: OwnerFile;
	/** Each goes with a reply that has a fact with these words; with every reply if they are empty. */
	attachments: { file: OwnerFile; fact: string }[];
	/** Characters of the customer's mail to quote below. */
	quoteLength: number;
	ccDomains: string[];
	bcc: string[];
}

/** The extras of one reply. They are stored with a decision, so that a person's text gets them too. */
export interface Extras {
	layout?: string;
	links: string[];
	files: ReplyFile[];
	quote?: string;
	cc: string[];
	bcc: string[];
}

export interface ExtrasSource {
	mail: Pick<Mail, 'text' | 'cc'>;
	to: string;
	sheet: FactSheet;
	/** The facts in the reply. */
	facts: Fact[];
	/** What is about one customer goes to that customer alone. */
	usesRecord: boolean;
	signature: string;
}

const MAX_CC = 5;

/** Null if the owner wants none. `files` are those that the store must keep. */
export function extrasFor(
	settings: ExtrasSettings,
	source: ExtrasSource,
): { extras: Extras; files: OwnerFile[] } | null {
	const { layout, logo, quoteLength, bcc } = settings;
	const { mail, facts, usesRecord, signature } = source;
	const attached = settings.attachments
		.filter((it) => goesWith(it, source))
		.map(({ file }) => file);
	const distinct = new Map(attached.map((file) => [`${file.name} ${file.digest}`, file]));
	const files = [...(logo ? [logo] : []), ...distinct.values()];
	const cc = usesRecord ? [] : keptCc(source, settings.ccDomains);
	if (!layout && !quoteLength && !files.length && !cc.length && !bcc.length) return null;

	const links = linksIn(
		[layout, signature, ...facts.flatMap(({ text, link }) => [text, link])].join('\n'),
	);
	const quote = quoteLength ? quoteOf(mail.text, quoteLength) : undefined;
	return {
		extras: { layout, links, files: files.map(({ content, ...file }) => file), quote, cc, bcc },
		files,
	};
}

export function withExtras(reply: Reply, extras: Extras | undefined): Reply {
	if (!extras) return reply;
	const { layout, links, files, quote, cc, bcc } = extras;
	const hasLogo = files.some(({ cid }) => cid);
	return {
		...reply,
		body: quote ? `${reply.body}\n\n${quote.replace(/^/gm, '> ').replace(/ $/gm, '')}` : reply.body,
		...(layout && { html: htmlOf(layout, { text: reply.body, links, hasLogo, quote }) }),
		...(files.length && { files }),
		...(cc.length && { cc }),
		...(bcc.length && { bcc }),
	};
}

function goesWith(
	{ file, fact: words }: ExtrasSettings['attachments'][number],
	{ sheet, facts }: ExtrasSource,
): boolean {
	if (!words) return true;
	const wanted = words.toLowerCase();
	const matches = ({ id, context, text }: Fact): boolean =>
		id === words || `${context}\n${text}`.toLowerCase().includes(wanted);
	if (facts.some(matches)) return true;
	if (!sheet.facts.length || sheet.facts.some(matches)) return false;
	throw new Problem(
		'attachmentWithoutFact',
		`No fact or heading has the words that the attachment "${file.name}" is tied to, so it would never be sent. Correct With the Fact in the gate's Attachments.`,
	);
}

function keptCc({ mail, to }: ExtrasSource, domains: string[]): string[] {
	const allowed = domains.map((domain) => `@${domain.replace(/^@/, '').toLowerCase()}`);
	const addresses = (mail.cc ?? []).map(({ address }) => address).filter(isAnswerableAddress);
	const kept = addresses.filter(
		(it) =>
			it.toLowerCase() !== to.toLowerCase() &&
			allowed.some((domain) => it.toLowerCase().endsWith(domain)),
	);
	return [...new Set(kept)].slice(0, MAX_CC);
}

function quoteOf(text: string, length: number): string {
	const plain = withoutHiddenCharacters(text.slice(0, length).toWellFormed())
		.replace(/\r\n?/g, '\n')
		.trim();
	return text.length > length ? `${plain} […]` : plain;
}

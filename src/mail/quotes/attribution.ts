/** Finds the line that introduces a quotation: "On Monday, Ana <ana@example.com> wrote:". */
import { anyOf } from '../phrases';
import {
	ADDRESS,
	CLOCK,
	isBlank,
	isQuoted,
	MAX_MARKER_CHARS,
	normalise,
	skipBlank,
	YEAR_OR_DATE,
} from './lines';
import { EVERYDAY_VERBS, NARRATING_WORDS, OPENERS, PRONOUNS, WROTE, WROTE_UNSPACED } from './words';

export interface Attribution {
	/** The line after it. */
	end: number;
	/** The writer's own words, where they share its first line. */
	before: string;
}

const MAX_WRAPPED_LINES = 5;
const VERB_SOURCE = `(?:(?<!\\p{L})${anyOf(WROTE)}(?!\\p{L})|${anyOf(WROTE_UNSPACED)})`;
const VERB = new RegExp(VERB_SOURCE, 'iu');
const VERB_AT_END = new RegExp(`${VERB_SOURCE}(?:\\(.{1,2}\\))? ?[:：]?$`, 'iu');
const EVERYDAY_VERB = new RegExp(` ${anyOf(EVERYDAY_VERBS)}\\b`);
const OPENER = new RegExp(`^${anyOf(OPENERS)} `, 'i');
/** A date, perhaps behind a weekday. */
const DATE_FIRST = /^(?:[\p{L}-]{2,13}\.?,? ){0,2}\d/u;
/** A colon after an address, as in Gmail's form without a verb. */
const ADDRESS_AT_END = /@[\w.-]+ ?[>)]{0,2} ?[:：]$|@[\w.-]+ ?>$/;
/** Some clients write the English form straight after the last word of the reply. */
const GLUED = /(?:(?<!-)-{2,} ?| )(?=On (?:\w{3,9},? ){1,2}\d)/;
/** An attribution that is wrapped in or just after its address. */
const NAME_AND_OPEN_ADDRESS = /^[^<>]{0,100}<[^>]*>?$/;
const BRACKETED_ADDRESS = /<[^<>]*@[^<>]*>/;
const SENTENCE_END = /\p{L}{5}[.!?] \p{Lu}|[!?] /u;

export function attributionAt(lines: string[], start: number): Attribution | undefined {
	const first = normalise(lines[start]);
	if (!first) return undefined;
	const glued = opensAttribution(first) ? null : GLUED.exec(first);
	const before = glued ? first.slice(0, glued.index) : '';
	let joined = glued ? first.slice(glued.index + glued[0].length) : first;
	// Behind a long name, the line may end before the date does.
	const dated =
		(opensAttribution(joined) || opensWithSender(joined)) &&
		(YEAR_OR_DATE.test(joined) || CLOCK.test(joined) || endsInDate(joined, lines[start + 1]));
	const mayWrap = dated || NAME_AND_OPEN_ADDRESS.test(joined);

	for (let end = start + 1; end <= start + MAX_WRAPPED_LINES; end++) {
		const nextText = skipBlank(lines, end);
		const next = lines[nextText] ?? '';
		const wrapsVerb = mayWrap && !/[:：]$/.test(joined) && endsAttribution(next);
		const inAddress = joined.split('<').length > joined.split('>').length;
		if (!wrapsVerb && !inAddress && isAttribution(joined, isQuoted(next))) return { end, before };

		const ended = /[!?:：]$|\p{L}{5}\.$/u.test(joined) && !/\([^()]*$/.test(joined);
		if (!mayWrap || end >= lines.length || ended) break;
		// Only a bracketed address goes on after a blank line, or in a line that begins with ">".
		if (isBlank(lines[end]) && !next.startsWith('<')) break;
		if (isQuoted(lines[end]) && !inAddress) break;
		const more = normalise(lines[end]);
		if (
			!inAddress &&
			opensAttribution(more) &&
			YEAR_OR_DATE.test(more) &&
			YEAR_OR_DATE.test(joined)
		)
			break;
		if (!dated && !inAddress && !endsAttribution(more)) break;
		joined = `${joined} ${more}`.trim();
		if (joined.length > MAX_MARKER_CHARS) break;
	}
	return undefined;
}

function endsInDate(line: string, next = ''): boolean {
	const rest = normalise(next);
	const isNew = (OPENER.test(rest) && /^\p{Lu}/u.test(rest)) || /^[^<]+<.*@/.test(rest);
	return (
		YEAR_OR_DATE.test(rest) && !isNew && (VERB.test(line) || ADDRESS.test(line) || rest[0] === '<')
	);
}

function opensAttribution(line: string): boolean {
	const bare = line.replace(/^-+ ?/, '');
	return OPENER.test(bare) || (DATE_FIRST.test(bare) && YEAR_OR_DATE.test(bare));
}

/** "Ana <ana@example.com> ..." or "Ana wrote on ...". */
function opensWithSender(line: string): boolean {
	const end = line.search(VERB);
	const sender = /^([^<>]{1,60})<[^<>]*@/.exec(line)?.[1] ?? line.slice(0, Math.max(end, 0));
	return sender !== '' && isName(sender);
}

function endsAttribution(line: string): boolean {
	return line.length < 30 && !isQuoted(line) && VERB_AT_END.test(line.trim());
}

function isName(text: string): boolean {
	const words = text.trim().split(' ');
	if (words.length === 1) return !PRONOUNS.includes(words[0].toLowerCase());
	return (
		words.length <= 8 &&
		[words[0], words[words.length - 1]].every((word) => /^"?\p{Lu}/u.test(word))
	);
}

/** "On 3 March 2025 at 10:00 I sent this:" has a date and a verb too. */
function isNarrated(text: string): boolean {
	if (BRACKETED_ADDRESS.test(text)) return false;
	return text.split(/[ ,:]+/).some((word) => NARRATING_WORDS.includes(word));
}

/** What a line has of an attribution. */
interface Clues {
	colon: boolean;
	address: boolean;
	dated: boolean;
	timed: boolean;
	verb: boolean;
	verbAtEnd: boolean;
}

function cluesIn(text: string): Clues {
	return {
		colon: /[:：]$/.test(text),
		address: ADDRESS.test(text),
		dated: YEAR_OR_DATE.test(text),
		timed: CLOCK.test(text.replace(/\d\d?\.\d\d?\.\d{2,4}/g, '')),
		verb: VERB.test(text),
		verbAtEnd: VERB_AT_END.test(text),
	};
}

export function isAttribution(line: string, quoteFollows: boolean): boolean {
	if (!/[:：>-]$/.test(line) && !(quoteFollows && VERB_AT_END.test(line))) return false;
	if (line.startsWith('--') && line.endsWith('--')) {
		const { verb, verbAtEnd, dated, address } = cluesIn(line.replace(/^-+ ?| ?(?<!-)-+$/g, ''));
		return verb && (verbAtEnd || dated || address);
	}
	if (SENTENCE_END.test(line) && !opensAttribution(line) && !opensWithSender(line)) return false;
	return quoteFollows ? introducesQuotation(line) : introducesUnmarkedText(line);
}

function introducesQuotation(line: string): boolean {
	const { colon, address, dated, timed, verb, verbAtEnd } = cluesIn(line);
	if (!verbAtEnd && isNarrated(line)) return false;
	if (ADDRESS_AT_END.test(line) && (dated || verb || /<.*> ?:$/.test(line))) return true;
	if (verbAtEnd) return dated || address || timed || isName(line.replace(VERB_AT_END, ''));
	return colon && ((verb && (dated || address || timed)) || (dated && address));
}

/** Text with no ">" is dropped on the attribution's word alone, so more is asked of it. */
function introducesUnmarkedText(line: string): boolean {
	const { colon, address, dated, timed, verb, verbAtEnd } = cluesIn(line);
	const bracketed = BRACKETED_ADDRESS.test(line);
	if (!colon || isNarrated(line)) return false;
	if (verbAtEnd && bracketed) return true;
	if (!dated || EVERYDAY_VERB.test(line)) return false;
	if (ADDRESS_AT_END.test(line)) return verb || (timed && bracketed);
	if (!verb) return timed && opensWithSender(line);
	return (opensAttribution(line) || opensWithSender(line)) && (timed || address);
}

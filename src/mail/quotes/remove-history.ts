/**
 * Reduces a reply to what its writer added. Losing a customer's words is worse than keeping some
 * history, so whatever is in doubt stays.
 */
import { MAX_SEARCHED_LINES } from '../limits';
import { anyOf } from '../phrases';
import { attributionAt, isAttribution, type Attribution } from './attribution';
import { isBlank, isQuoted, isRule, normalise, skipBlank } from './lines';
import {
	fieldIn,
	isForwardTitle,
	isOriginalTitle,
	skipFields,
	startsFieldBlock,
} from './message-head';
import type { ThreadRole } from './thread-role';
import { ANSWER_PLACES, ANSWERS, SENT_FROM } from './words';

interface Quotation {
	start: number;
	end: number;
	/** A mail client introduced it; otherwise the writer may have pasted it. */
	attributed: boolean;
	/** The writer's own words on its first line. */
	before: string;
}

const POINTS_BELOW = new RegExp(
	String.raw`(?<!\p{L})${anyOf(ANSWERS)}[ ,](?:[^.!?\n]{0,30} )?${anyOf(ANSWER_PLACES)}(?!\p{L})`,
	'iu',
);
const FOOTER = new RegExp(`^(?:--$|[-_]{5,}$|${anyOf(SENT_FROM)} )`, 'i');
/** Whatever opens a quotation has one of these, and most prose has none. */
const ANY_MARK = /[\d<>@:：]|[-_=—#*]{2}/;
/** A quoted line this long may have been wrapped by a client that did not repeat the ">". */
const WRAP_WIDTH = 68;
/** In a message that answers nothing, a shorter quotation is an error message or the like. */
const MIN_HISTORY_LINES = 3;
/** ">10 pieces" is a quantity. */
const MORE_THAN = /^>[=\d$€£]/;

/** `isNew`: the mail program began a thread, so an unmarked message in it was pasted. */
export function removeHistory(text: string, role: ThreadRole, isNew = false): string {
	if (role === 'forward') return text;
	const lines = text.split('\n');
	const { quotations, historyStart, before } = findQuotations(lines, role === 'reply');
	if (isNew && historyStart < lines.length) return text;
	const kept = withoutQuotations(lines.slice(0, historyStart), quotations, role);
	if (before) kept.push(before);
	if (historyStart < lines.length) dropLastSpacers(kept);
	const own = kept.join('\n').trim();
	// Answers that are typed into an unmarked earlier message cannot be told from it.
	if (historyStart < lines.length && POINTS_BELOW.test(own)) return text;
	return own || text;
}

/** The message that the text answers, without its head and the older messages that it quotes. */
export function newestQuotation(text: string): { quoted: string; isMarked: boolean } {
	const all = text.split('\n');
	const found = findQuotations(all, true);
	const marked = found.quotations.findLast(
		(it) => it.attributed || found.historyStart === all.length,
	);
	const lines = marked
		? all.slice(marked.start, marked.end).map((line) => line.replace(/^ {0,3}> ?/, ''))
		: all.slice(found.historyStart);
	const first = lines.findIndex((line) => !isSpacer(line));
	if (first < 0) return { quoted: '', isMarked: false };
	let start = headAt(lines, first)?.end ?? first;
	// A head in a language that is not listed has four fields.
	const foreignEnd = !marked && start === first && !fieldIn(lines[first])?.kind ? first + 4 : 0;
	const isHead = (line: string): boolean => isSpacer(line) || !!fieldIn(line)?.kind;
	while (start < lines.length && (start < foreignEnd || isHead(lines[start]))) start++;
	const body = lines.slice(start);
	const { quotations, historyStart } = findQuotations(body, true);
	const isOlder = (at: number): boolean => quotations.some((it) => at >= it.start && at < it.end);
	const quoted = body.filter((_, at) => at < historyStart && !isOlder(at)).join('\n');
	return { quoted, isMarked: marked !== undefined };
}

function isSpacer(line: string): boolean {
	return isBlank(line) || isRule(line);
}

function dropLastSpacers(lines: string[]): void {
	while (lines.length > 0 && isSpacer(lines[lines.length - 1])) lines.pop();
}

/** The writer's last words above `index` end in a colon, so what follows was pasted. */
function isIntroduced(lines: string[], index: number): boolean {
	let above = index - 1;
	while (above >= 0 && isBlank(lines[above])) above--;
	return above >= 0 && /[:：]$/.test(lines[above].trimEnd());
}

/** The ">" quotations, up to where an earlier message begins that runs unmarked to the end. */
function findQuotations(
	lines: string[],
	isReply: boolean,
): { quotations: Quotation[]; historyStart: number; before?: string } {
	const quotations: Quotation[] = [];
	const add = (next: Quotation): void => {
		const last = quotations.at(-1);
		const adjoins = last && !next.before && lines.slice(last.end, next.start).every(isSpacer);
		if (adjoins) last.end = next.end;
		else quotations.push(next);
	};

	let index = 0;
	for (let searched = 0; searched < MAX_SEARCHED_LINES; searched++) {
		index = skipBlank(lines, index);
		if (index === lines.length) break;
		const line = lines[index];
		if (!ANY_MARK.test(line) && !lines[index + 1]?.startsWith('<')) {
			index++;
			continue;
		}
		if (isForwardTitle(line)) break;
		if (isQuoted(line) && !isOriginalTitle(line)) {
			const end = endOfQuotation(lines, index);
			const attributed = opensWithHead(lines.slice(index, Math.min(end, index + 8)), isReply);
			add({ start: index, end, attributed, before: '' });
			index = end;
			continue;
		}
		const hasFields = startsFieldBlock(lines, index, isReply);
		if (hasFields && isIntroduced(lines, index)) break;

		const head = hasFields ? { end: skipFields(lines, index), before: '' } : headAt(lines, index);
		if (!head) {
			index++;
			continue;
		}
		const first = skipBlank(lines, head.end);
		if (!isQuoted(lines[first] ?? '')) {
			return { quotations, historyStart: index, before: head.before };
		}
		const end = endOfQuotation(lines, first);
		add({ start: index, end, attributed: true, before: head.before });
		index = end;
	}
	return { quotations, historyStart: lines.length };
}

/** An attribution, or a title with the attribution or the fields that follow it. */
function headAt(lines: string[], start: number): Attribution | undefined {
	if (!isOriginalTitle(lines[start])) return attributionAt(lines, start);
	const next = skipBlank(lines, start + 1);
	const attribution =
		next < lines.length && !isQuoted(lines[next]) ? attributionAt(lines, next) : undefined;
	return { end: attribution?.end ?? skipFields(lines, next), before: '' };
}

/** Apple Mail puts the attribution inside the quotation. */
function opensWithHead(quoted: string[], isReply: boolean): boolean {
	const inner = quoted.map((line) => line.replace(/^[ >]+/, ''));
	const first = skipBlank(inner, 0);
	if (first === inner.length) return false;
	return (
		isAttribution(normalise(inner[first]), true) ||
		attributionAt(inner, first) !== undefined ||
		isOriginalTitle(inner[first]) ||
		startsFieldBlock(inner, first, isReply)
	);
}

function endOfQuotation(lines: string[], start: number): number {
	let end = start + 1;
	for (;;) {
		const next = skipBlank(lines, end);
		if (next === lines.length) return end;
		if (!isQuoted(lines[next]) && !(next === end && isWrappedRest(lines, next))) return end;
		end = next + 1;
	}
}

/** The tail of a long quoted line or of a link, between two quoted lines. */
function isWrappedRest(lines: string[], index: number): boolean {
	if (!isQuoted(lines[index + 1] ?? '')) return false;
	const above = lines[index - 1].trimEnd();
	const line = lines[index].trim();
	if (/^[(<]https?:/.test(line) || /[(<]https?:[^\s)>]*$/.test(above.slice(-200))) return true;
	if (above.endsWith('<')) return true;
	return above.length >= WRAP_WIDTH && /[\p{L},]$/u.test(above.slice(-2)) && /^\p{Ll}/u.test(line);
}

/** Between inline answers the quoted questions stay, since "Yes, please" means nothing alone. */
function withoutQuotations(lines: string[], quotations: Quotation[], role: ThreadRole): string[] {
	const last = quotations.at(-1);
	if (!last) return lines;
	const following = lines[skipBlank(lines, last.end)];
	const answered = following !== undefined && !FOOTER.test(normalise(following));
	const short = role === 'first' && last.end - last.start < MIN_HISTORY_LINES;
	const pasted = short || isIntroduced(lines, last.start) || MORE_THAN.test(lines[last.start]);

	const inline = quotations.length > 1;
	const isHistory = last.attributed ? !(inline && answered) : !answered && !pasted;
	if (!isHistory) return lines;

	const above = lines.slice(0, last.start);
	if (last.before) above.push(last.before);
	const below = lines.slice(last.end);
	if (isBlank(below[0] ?? '')) dropLastSpacers(above);
	return above.concat(below);
}

import { anyOf } from './any-of';

const AT_SIGN = new RegExp(
	anyOf(
		/[@＠﹫]/,
		/%(?:25){0,3}40/, // In a URL, perhaps nested in another.
		/&#0{0,3}64;|&#x0{0,3}40;|&commat;|\\u0040|\\x40/,
		/[[({] ?at ?[\])}]/,
		/ at (?=[\w-]{1,63} dot (?:com|org|net|edu|gov|info|io|co|eu|de|fr|nl|uk)\b)/,
	),
	'gi',
);
const DOT = anyOf(/[.．。]/, /%2e|&#46;/, / ?[[({] ?dot ?[\])}] ?/, / dot /, / \.(?=[a-z]{2,3}\b)/);
const LABEL = String.raw`[\p{L}\p{N}_-][\p{L}\p{M}\p{N}\p{Cf}_-]{0,254}`;
const COMMENT = String.raw`(?:\([^()]{0,64}\))?`;
const LITERAL = String.raw`\[[^\]\n]{1,64}\]`;
const DOMAIN = new RegExp(
	`[ \\p{Cf}]?${COMMENT}(${LITERAL}|${LABEL}(?:${DOT}${LABEL}){0,126})`,
	'iuy',
);
const ENDS_IN_TOP_LEVEL = new RegExp(`${DOT}\\p{L}{2}`, 'iu');
const STARTS_AS_HOST = /^(?:\[|\p{L}|\d{1,3}(?:\.\d{1,3}){3})/u;
const BEFORE_LOCAL_PART = /[\s<>()[\],;:"“”„«»，、。：；（）「」]/;
const CLOSERS: Record<string, string> = { '"': '"', ')': '(' };
const MAX_ENCLOSED = 128;

/** Works outward from each at sign, and never looks at a character more than a few times. */
export function scrubAddresses(text: string): string {
	let scrubbed = '';
	let done = 0;
	let floor = 0;
	AT_SIGN.lastIndex = 0;
	for (let sign = AT_SIGN.exec(text); sign; sign = AT_SIGN.exec(text)) {
		const spaced = text[sign.index - 1] === ' ';
		const end = domainEnd(text, AT_SIGN.lastIndex, spaced);
		if (end === undefined) continue;

		const localEnd = spaced ? sign.index - 1 : sign.index;
		const start = localPartStart(text, localEnd, floor, floor === done && done > 0);
		if (start >= localEnd && (sign.index !== done || done === 0)) {
			floor = sign.index;
			continue;
		}
		// In `a@b@c` the second half joins the first.
		if (start > done || done === 0) scrubbed += `${text.slice(done, start)}[address]`;
		done = floor = AT_SIGN.lastIndex = end;
	}
	return scrubbed + text.slice(done);
}

/** Tells `ana@example.com` and `ana@intranet` from `3@9.99` and `see you @ noon`. */
function domainEnd(text: string, from: number, spaced: boolean): number | undefined {
	DOMAIN.lastIndex = from;
	const domain = DOMAIN.exec(text)?.[1];
	if (domain === undefined) return undefined;
	const tight = !spaced && text[from] !== ' ';
	const isHost = ENDS_IN_TOP_LEVEL.test(domain) || (tight && STARTS_AS_HOST.test(domain));
	return isHost ? DOMAIN.lastIndex : undefined;
}

function localPartStart(text: string, end: number, floor: number, afterAddress: boolean): number {
	let start = end;
	while (start > floor) {
		const character = text[start - 1];
		if (!BEFORE_LOCAL_PART.test(character)) {
			start--;
			continue;
		}
		// RFC 5322's obsolete syntax allows spaces around a dot.
		if (start - 3 > floor && text.startsWith(' . ', start - 3)) {
			start -= 3;
			continue;
		}
		const joined = start === end || text[start] === '.' || character === ')';
		const opening = joined ? openingOf(text, start - 1, floor) : -1;
		if (opening < 0) break;
		start = opening;
	}
	const local = text.slice(start, end);
	const inUrl =
		local.startsWith('//') || (afterAddress && start === floor && local.startsWith('&'));
	return inUrl ? start + urlPrefixLength(local) : start;
}

/** Where the quoted string or comment that closes at `closing` begins, or -1. */
function openingOf(text: string, closing: number, floor: number): number {
	const opener = CLOSERS[text[closing]];
	if (opener === undefined) return -1;
	for (let at = closing - 1; at >= Math.max(floor, closing - MAX_ENCLOSED); at--) {
		if (text[at] === opener && text[at - 1] !== '\\') return at;
	}
	return -1;
}

/** A local part may hold `/?&=`, but in a URL they end the part that is worth keeping. */
function urlPrefixLength(local: string): number {
	const parameter = Math.max(local.lastIndexOf('?'), local.lastIndexOf('&'));
	const value = parameter < 0 ? -1 : local.indexOf('=', parameter);
	const length = Math.max(value, local.lastIndexOf('/')) + 1;
	return length < local.length ? length : 0;
}

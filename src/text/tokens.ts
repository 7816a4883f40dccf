export interface Span {
	start: number;
	end: number;
}

export interface Token extends Span {
	kind: 'link' | 'email' | 'number' | 'word' | 'mark';
	text: string;
	/** The text without differences that carry no meaning, such as case and curly quotes. */
	key: string;
	/** No space comes before it. */
	glued: boolean;
}

// Every repetition that can fail is bounded, which keeps the scan linear.
const LABEL = String.raw`[\p{L}\d][\p{L}\d-]{0,62}`;
const URL = String.raw`(?:[a-zA-Z]{2,10}://|www\.)[^\s<>"“”]+`;
const DOMAIN = String.raw`(?=\d{0,9}\p{L})(?:${LABEL}\.){1,8}[a-zA-Z]{2,24}(?![\p{L}\d])(?:[/?#][^\s<>"“”]*)?`;
const EMAIL = String.raw`(?=\S{1,64}@)[\p{L}\d][\p{L}\d._%+'-]{0,63}@${LABEL}(?:\.${LABEL}){1,8}`;
const NUMBER = String.raw`\d+(?:[.,:]\d+)*`;
const WORD = String.raw`\p{L}[\p{L}\p{M}\d]*(?:['’]\p{L}+)*`;
const TOKEN = new RegExp(`(${EMAIL})|(${URL}|${DOMAIN})|(${NUMBER})|(${WORD})|\\S`, 'gu');

const AFTER_LINK = new Set(".,;:!?)]}*'’»。");
const DASHES = /[‐‑‒–—−]/;
/** Quotation marks and Markdown emphasis say nothing. */
const DECORATION = new Set('*_`"\'“”„‘’‚«»');

/** Splits text into tokens whose offsets count from `offset`. */
export function tokenize(text: string, offset = 0): Token[] {
	const tokens: Token[] = [];
	let previousEnd = -1;
	TOKEN.lastIndex = 0;
	for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
		const kind = kindOf(match);
		const found = kind === 'link' ? withoutTrailingMarks(match[0]) : match[0];
		const start = match.index;
		const end = start + found.length;
		TOKEN.lastIndex = end;
		if (DECORATION.has(found)) {
			if (start === previousEnd) previousEnd = end;
			continue;
		}
		const glued = start === previousEnd;
		const key = keyOf(found, kind);
		tokens.push({ kind, text: found, key, glued, start: start + offset, end: end + offset });
		previousEnd = end;
	}
	return tokens;
}

function kindOf([, email, link, number, word]: RegExpExecArray): Token['kind'] {
	if (email) return 'email';
	if (link) return 'link';
	if (number) return 'number';
	return word ? 'word' : 'mark';
}

function withoutTrailingMarks(link: string): string {
	let end = link.length;
	while (AFTER_LINK.has(link[end - 1])) end--;
	return link.slice(0, end);
}

function keyOf(text: string, kind: Token['kind']): string {
	if (kind === 'mark') return DASHES.test(text) ? '-' : text;
	if (kind === 'link') return linkKey(text);
	if (!/[^ -~]/.test(text)) return text.toLowerCase();
	return text.normalize('NFC').toLowerCase().replaceAll('’', "'");
}

/** The host is read in any case, the path is not. A bare host stands for https. */
function linkKey(link: string): string {
	const bare = link.replace(/^https:\/\//i, '').replace(/\/$/, '');
	const pathAt = bare.search(/(?<![:/])[/?#]/);
	return pathAt < 0 ? bare.toLowerCase() : bare.slice(0, pathAt).toLowerCase() + bare.slice(pathAt);
}

export function keysOf(text: string): string[] {
	return tokenize(text).map((token) => token.key);
}

export function isCapitalised(token: { text: string }): boolean {
	return /^\p{Lu}/u.test(token.text);
}

/** A hyphen inside a word, as opposed to a dash between words. */
export function isHyphen(tokens: Token[], at: number): boolean {
	const token = tokens[at];
	return token?.key === '-' && token.text !== '—' && token.glued && !!tokens[at + 1]?.glued;
}

export function spanOf(parts: Span[]): Span {
	return { start: parts[0].start, end: parts[parts.length - 1].end };
}

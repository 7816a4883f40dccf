export interface Token {
	kind: 'link' | 'email' | 'number' | 'word' | 'mark';
	text: string;
	/** The text without differences that carry no meaning, such as case and curly quotes. */
	key: string;
	/** No space comes before it. */
	glued: boolean;
	start: number;
	end: number;
}

/** Scripts that join words and numbers with no space. Each of their signs is a token. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]`;
const LETTER = String.raw`(?:(?!${UNSPACED})\p{L})`;

// Every repetition that can fail is bounded, which keeps the scan linear.
const LABEL = String.raw`(?:(?:${LETTER}|\d)(?:${LETTER}|[\d-]){0,62}|${UNSPACED}{1,20})`;
/** In "example.com/bookをご覧ください" the link ends with the Latin letters. */
const PATH = String.raw`(?:(?!(?<=[a-zA-Z\d])${UNSPACED})[^\s<>"“”\u3001-\u301f\uff01-\uff0f\uff1a-\uff1f])`;
const URL = String.raw`(?:[a-zA-Z]{2,10}://|www\.)${PATH}+`;
/** "t.ex.", "m.in." and "fr.o.m." have the shape of a host. */
const ABBREVIATION = String.raw`\p{L}\.\p{L}{2,3}\.(?!\p{L})`;
const ENDING = String.raw`(?:[a-zA-Z]{2,24}|рф|укр|бг|ελ)(?!${LETTER}|\d)`;
const DOMAIN = String.raw`(?!${ABBREVIATION})(?=\d{0,9}\p{L})(?:${LABEL}\.){1,8}${ENDING}(?:[/?#]${PATH}*)?`;
const EMAIL = String.raw`(?=\S{1,64}@)(?:${LETTER}|\d)(?:${LETTER}|[\d._%+'-]){0,63}@${LABEL}(?:\.${LABEL}){1,8}`;
/** Between narrow digits a wide comma is the sentence's. */
const NUMBER = String.raw`\p{Nd}+(?:(?:[.,:：٫٬]|[，．](?=[０-９]))\p{Nd}+)*`;
const WORD = String.raw`${UNSPACED}|\p{L}(?:${LETTER}|\p{M})*`;
const TOKEN = new RegExp(`(${EMAIL})|(${URL}|${DOMAIN})|(${NUMBER})|(${WORD})|\\S`, 'gu');
const UNSPACED_SIGN = new RegExp(`^${UNSPACED}`, 'u');

const AFTER_LINK = new Set(".,;:!?)]}*'’»،؛؟।");
const DASHES = /[‐‑‒–—−~〜]/;
/** Quotation marks and Markdown emphasis say nothing. */
const DECORATION = new Set('*_`"\'“”„‘’‚«»');

/** Letters and digits are separate tokens. The offsets count from `offset`. */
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
	if (kind === 'link') return linkKey(text);
	if (!/[^ -}]/.test(text)) return text.toLowerCase();
	const plain = text.normalize('NFKC').toLowerCase();
	if (kind === 'mark') return DASHES.test(plain) ? '-' : plain;
	// Arabic is written with its vowel signs or without.
	if (kind !== 'number') return plain.replace(/[\u064b-\u0652\u0640]/g, '');
	return plain
		.replace(/(?!\d)\p{Nd}/gu, digitOf)
		.replaceAll('٫', '.')
		.replaceAll('٬', ',');
}

/** Unicode lists the digits of each script in a row, from zero on. */
function digitOf(sign: string): string {
	const code = sign.codePointAt(0)!;
	let zero = code;
	while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
	return `${(code - zero) % 10}`;
}

/** The host is read in any case, the path is not. A bare host stands for https. */
function linkKey(link: string): string {
	const bare = link.replace(/^https:\/\//i, '').replace(/\/$/, '');
	const pathAt = bare.search(/(?<![:/])[/?#]/);
	return pathAt < 0 ? bare.toLowerCase() : bare.slice(0, pathAt).toLowerCase() + bare.slice(pathAt);
}

export function isUnspaced(token: { text: string } | undefined): boolean {
	return !!token && UNSPACED_SIGN.test(token.text);
}

export function isCapitalised(token: { text: string }): boolean {
	return /^\p{Lu}/u.test(token.text);
}

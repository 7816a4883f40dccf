import { anyOf } from './any-of';
import { UUID } from './harmless-numbers';
import { CODE_WORDS, KEY_PREFIXES, KEY_WORDS, PASSWORD_WORDS, STATE_WORDS } from './scrub-words';

const SECRET = '[secret]';

// `x{8}x*` stands for `x{8,}`, on which V8 runs out of stack when a word is megabytes long.

/** A key whose last line is missing is removed to the end of the text. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[^]*?(?:-----END [A-Z ]{1,50}-----|$)/g;
const URL_LOGIN = /(?<=:\/\/)[^\s/:@]{0,256}:[^\s/]{1,256}@/g;
const BASIC_LOGIN = /\b(Basic) ([a-z\d+/]{8}[a-z\d+/]*={0,2})/gi;
const AUTH_SCHEME = /\b(Bearer|AUTH (?:PLAIN|LOGIN|XOAUTH2)) ([\w.~+/=-]{8}[\w.~+/=-]*)/gi;

const ASSIGNS = String.raw`["']?[ \t]{0,3}(?:=>|[:=])[ \t]{0,3}`;
const SAYS = String.raw` (?:is|was|ist|lautet|est|es):? `;
const VALUE = anyOf(/"[^"\n]{1,256}"/, /'[^'\n]{1,256}'/, /\S+/);
const PARAMETER_VALUE = anyOf(/"[^"\n]{1,256}"/, /'[^'\n]{1,256}'/, /[^\s&;,"']{1,4096}/);
const PASSWORD = new RegExp(`(${anyOf(...PASSWORD_WORDS)}${ASSIGNS})${VALUE}`, 'gi');
const SAID_PASSWORD = new RegExp(`(${anyOf(...PASSWORD_WORDS)}${SAYS})(${VALUE})`, 'gi');
const KEY = new RegExp(
	`((?<![a-z])${anyOf(...KEY_PREFIXES)}?${anyOf(...KEY_WORDS)}${anyOf(ASSIGNS, SAYS)})(${PARAMETER_VALUE})`,
	'gi',
);
const CODE = new RegExp(
	String.raw`(\b${anyOf(...CODE_WORDS)}${anyOf(ASSIGNS, SAYS, ' ')})\d{3,8}(?:[ -]\d{3,4})?\b`,
	'gi',
);
const CODE_FIRST = new RegExp(
	String.raw`\b\d{3,4}[ -]?\d{1,4}(?= is your (?:\w{1,20} )?${anyOf(...CODE_WORDS, 'code')}\b)`,
	'gi',
);
/** One look at ordinary text saves a pass for each of the patterns above. */
const ANY_LABEL = new RegExp(
	anyOf('://', 'bearer', 'basic', 'code', ...PASSWORD_WORDS, ...KEY_WORDS, ...CODE_WORDS),
	'i',
);

const JSON_WEB_TOKEN = /(?<![\w-])eyJ[\w-]{8}[\w-]*\.[\w-]{2}[\w-]*\.[\w-]*/g;
const LONG_WORD = /(?<![\w+/-])[\w+/-]{20}[\w+/-]*={0,2}/g;
const ISSUER_PREFIX = new RegExp(
	`(?:^|/)${anyOf(
		/[spr]k[_-](?:live|test|proj|ant)[_-]/,
		/sk-[A-Za-z0-9]{20}/,
		/gh[pousr]_|github_pat_|glpat-|npm_[A-Za-z0-9]{30}|hf_[A-Za-z0-9]{30}/,
		/xox[a-z]-|xapp-|whsec_|shpat_|n8n_api_|GOCSPX-/,
		/(?:AKIA|ASIA)[A-Z0-9]{16}|AIza/,
	)}`,
);
const UUIDS = new RegExp(UUID, 'gi');

/** Secrets that their surroundings give away. They go first, since one may hold an at sign. */
export function scrubLabelledSecrets(text: string): string {
	if (!ANY_LABEL.test(text)) return text;
	return text
		.replace(PRIVATE_KEY, SECRET)
		.replace(URL_LOGIN, `${SECRET}@`)
		.replace(BASIC_LOGIN, (found, scheme: string, value: string) => {
			const isLogin = /^[^:\ufffd]*:[^\ufffd]*$/.test(Buffer.from(value, 'base64').toString());
			return isLogin ? `${scheme} ${SECRET}` : found;
		})
		.replace(AUTH_SCHEME, (found, scheme: string, value: string) => {
			return isWord(value) ? found : `${scheme} ${SECRET}`;
		})
		.replace(PASSWORD, `$1${SECRET}`)
		.replace(SAID_PASSWORD, (found, label: string, value: string, at: number, whole: string) => {
			const goesOn = whole[at + found.length] === ' ' && !/[.,;!]$/.test(value);
			return isWord(value) && (goesOn || isState(value)) ? found : label + SECRET;
		})
		.replace(KEY, (found, label: string, value: string) => {
			const assigned = label.endsWith('=') && value.length >= 4;
			return assigned || couldBeKey(value) ? label + SECRET : found;
		})
		.replace(CODE, `$1${SECRET}`)
		.replace(CODE_FIRST, SECRET);
}

/** Secrets that their own shape gives away. */
export function scrubTokens(text: string): string {
	return text.replace(JSON_WEB_TOKEN, SECRET).replace(LONG_WORD, (word) => {
		return ISSUER_PREFIX.test(word) || looksRandom(word) ? SECRET : word;
	});
}

function isWord(value: string): boolean {
	return value.length < 40 && /^\p{L}[\p{Ll}'’-]*[.,;:!?)]*$|^\p{Lu}+[.,;:!?)]*$/u.test(value);
}

function isState(value: string): boolean {
	const word = value.toLowerCase().replace(/\P{L}/gu, '');
	return STATE_WORDS.includes(word) || /(?:ed|ing)$/.test(word);
}

function couldBeKey(value: string): boolean {
	if (!/^["']?[\w.~+/=-]{8}[\w.~+/=-]*["']?$/.test(value)) return false;
	return value.length >= 20 || (/\d/.test(value) && /[a-z]/i.test(value));
}

/** Words, slugs and file names seldom switch between digits, small letters and capitals. */
function looksRandom(word: string): boolean {
	const plain = word.replace(UUIDS, '');
	if (plain.length < 20) return false;
	if (/[\da-f]{32}/i.test(plain) && /\d/.test(plain) && /[a-f]/i.test(plain)) return true;
	const switches = plain.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
	return switches >= 6 && switches * 5 >= plain.length;
}

import { anyOf } from './any-of';
import { CODE_WORDS, KEY_WORDS, PASSWORD_WORDS } from './scrub-words';

const SECRET = '[secret]';

/** A key whose last line is missing is removed to the end of the text. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[^]*?(?:-----END [A-Z ]{1,50}-----|$)/g;
const URL_LOGIN = /(?<=:\/\/)[^\s/:@]{0,256}:[^\s/]{1,256}@/g;
const AUTH_SCHEME = /\b(Bearer|Basic|AUTH (?:PLAIN|LOGIN|XOAUTH2)) ([\w.~+/=-]{8,})/gi;

const ASSIGNS = String.raw`["']?[ \t]{0,3}(?:=>|[:=])[ \t]{0,3}`;
const SAYS = String.raw` (?:is|was|ist|lautet|est|es):? `;
const VALUE = anyOf(/"[^"\n]{1,256}"/, /'[^'\n]{1,256}'/, /\S+/);
const PARAMETER_VALUE = anyOf(/"[^"\n]{1,256}"/, /'[^'\n]{1,256}'/, /[^\s&;,"']{1,4096}/);
const PASSWORD = new RegExp(`(${anyOf(...PASSWORD_WORDS)}${ASSIGNS})${VALUE}`, 'gi');
const SAID_PASSWORD = new RegExp(`(${anyOf(...PASSWORD_WORDS)}${SAYS})(${VALUE})`, 'gi');
const KEY = new RegExp(`(${anyOf(...KEY_WORDS)}${anyOf(ASSIGNS, SAYS)})(${PARAMETER_VALUE})`, 'gi');
const CODE = new RegExp(
	String.raw`(\b${anyOf(...CODE_WORDS)}${anyOf(ASSIGNS, SAYS, ' ')})\d{3,8}(?:[ -]\d{3,4})?\b`,
	'gi',
);

const JSON_WEB_TOKEN = /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*/g;
const LONG_WORD = /(?<![\w+/-])[\w+/-]{20,}={0,2}/g;
const ISSUER_PREFIX = new RegExp(
	`(?:^|/)${anyOf(
		/[spr]k[_-](?:live|test|proj|ant)[_-]/,
		/sk-[A-Za-z0-9]{20}/,
		/gh[pousr]_|github_pat_|glpat-|npm_[A-Za-z0-9]{30}|hf_[A-Za-z0-9]{30}/,
		/xox[a-z]-|xapp-|whsec_|shpat_|n8n_api_|GOCSPX-/,
		/(?:AKIA|ASIA)[A-Z0-9]{16}|AIza/,
	)}`,
);
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;

/** Secrets that their surroundings give away. They go first, since one may hold an at sign. */
export function scrubLabelledSecrets(text: string): string {
	return text
		.replace(PRIVATE_KEY, SECRET)
		.replace(URL_LOGIN, `${SECRET}@`)
		.replace(AUTH_SCHEME, (found, scheme: string, value: string) => {
			return isWord(value) ? found : `${scheme} ${SECRET}`;
		})
		.replace(PASSWORD, `$1${SECRET}`)
		.replace(SAID_PASSWORD, (found, label: string, value: string) => {
			return isWord(value) ? found : label + SECRET;
		})
		.replace(KEY, (found, label: string, value: string) => {
			const assigned = label.endsWith('=') && value.length >= 4;
			const odd = value.length >= 8 && /[a-z]/i.test(value) && !isWord(value);
			return assigned || odd ? label + SECRET : found;
		})
		.replace(CODE, `$1${SECRET}`);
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

/** Words, slugs and file names seldom switch between digits, small letters and capitals. */
function looksRandom(word: string): boolean {
	const plain = word.replace(UUID, '');
	if (plain.length < 20) return false;
	if (/[\da-f]{32}/i.test(plain) && /\d/.test(plain) && /[a-f]/i.test(plain)) return true;
	const switches = plain.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
	return switches >= 6 && switches * 5 >= plain.length;
}

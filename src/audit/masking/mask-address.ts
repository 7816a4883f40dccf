const HIDDEN = '***';
const MAX_INPUT = 8192;
const MAX_LISTED = 10;
const MAX_DOMAIN = 253;

const QUOTED_OR_COMMENT = /"(?:[^"\\]|\\.){0,256}"|\([^()]{0,256}\)/gs;
const IN_ANGLE_BRACKETS = /<[^<>]*>/g;
const PLAIN_LOCAL_PART = /^[a-z0-9][\w.!#$%&'*+/=?^`{|}~-]+$/i;
const LABEL = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}-]{0,62}$/u;

/**
 * `ana@example.com` becomes `a***@example.com`. Display names and comments are dropped, each
 * member of a list is masked, and text that holds no address becomes `***`.
 */
export function maskAddress(address: string): string {
	if (typeof address !== 'string' || address.length > MAX_INPUT) return HIDDEN;
	if (address.trim() === '') return '';

	const masked = findAddresses(address).map(maskOne);
	if (masked.length === 0) return HIDDEN;
	const shown = masked.slice(0, MAX_LISTED);
	if (masked.length > MAX_LISTED) shown.push(HIDDEN);
	return shown.join(', ');
}

/** The bare addresses in a header value. A quoted local part keeps its quotes. */
export function findAddresses(header: string): string[] {
	// Quoted text may hold commas, brackets and at signs, so it is set aside while we split.
	const quoted: string[] = [];
	const plain = unquote(header.slice(0, MAX_INPUT).trim()).replace(QUOTED_OR_COMMENT, (found) => {
		return found.startsWith('"') ? `"${quoted.push(found) - 1}"` : ' ';
	});
	return plain
		.split(/[,;\n]/)
		.flatMap((member) => member.match(IN_ANGLE_BRACKETS) ?? [member])
		.flatMap((member) => member.split(/[\s<>:]+/))
		.map((word) => unquote(word.endsWith('.') ? word.slice(0, -1) : word))
		.filter(isAddress)
		.map((found) => found.replace(/"(\d+)"/g, (mark, index: string) => quoted[+index] ?? mark));
}

/** Spreadsheets and Outlook put quotes around a whole address. */
function unquote(text: string): string {
	return /^(["'])([^"'\s@]+@[^"'\s]+)\1$/.exec(text)?.[2] ?? text;
}

function isAddress(word: string): boolean {
	const at = word.lastIndexOf('@');
	return at >= 0 && isDomain(word.slice(at + 1));
}

/** A bare word or an IP address is not shown: the first may be a password, the second a home. */
function isDomain(domain: string): boolean {
	if (domain === 'localhost') return true;
	if (domain.length > MAX_DOMAIN) return false;
	const labels = domain.split('.');
	const topLevel = labels[labels.length - 1];
	return labels.length > 1 && labels.every((label) => LABEL.test(label)) && !/^\d/.test(topLevel);
}

function maskOne(address: string): string {
	const at = address.lastIndexOf('@');
	const local = address.slice(0, at);
	const initial = PLAIN_LOCAL_PART.test(local) ? local[0] : '';
	return `${initial}${HIDDEN}${address.slice(at)}`;
}

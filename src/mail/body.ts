import { setImmediate as nextTurn } from 'node:timers/promises';
import { decodeText } from '../text/decode';
import { layOut } from './html/layout';
import { visibleHtml } from './html/visible';
import { libmime } from './libraries';
import { MAX_HTML_BYTES, MAX_TEXT_CHARS } from './limits';
import { isInlineText, isMultipart, leavesOf, type Part } from './mime/part';
import { isStandIn, looksBlank, mayBeStandIn } from './stand-in';

export interface Body {
	text: string;
	truncated: boolean;
}

type Budget = { htmlBytes: number };

/** No charset needs more than four bytes for a character. */
const MAX_PLAIN_BYTES = 4 * MAX_TEXT_CHARS + 4;
const META_CHARSET = /<meta[^<>]{0,200}charset\s?=\s?["']?([\w-]+)/i;
/** Some forms label their HTML as plain text. */
const HTML_DOCUMENT = /^\s*<(?:!doctype html|html|head|body|meta|div|table|p)\b[^<>@]*>/i;
/** What OpenPGP puts around signed text (RFC 9580 section 7). */
const PGP_HEAD =
	/^-----BEGIN PGP SIGNED MESSAGE----- *\n+(?:(?:Hash|Charset|NotDashEscaped): .*\n+)*/m;
const PGP_BLOCK =
	/^-----BEGIN PGP (?:SIGNATURE|PUBLIC KEY BLOCK)-----[^]*?(?:^-----END PGP .*\n?|(?![^]))/gm;

/** The text that a mail client would show, with LF line ends. */
export async function readBody(root: Part): Promise<Body> {
	const { text, truncated } = await bodyOf(root, { htmlBytes: MAX_HTML_BYTES });
	// PostgreSQL cannot store a NUL or half a character in JSON.
	const kept = text.slice(0, MAX_TEXT_CHARS).replace(/[\0\p{Cs}]/gu, '');
	return { text: withoutArmour(kept).trim(), truncated: truncated || text.length > MAX_TEXT_CHARS };
}

/** The start of the message's HTML as it was written, or ''. */
export function htmlSource(root: Part): string {
	const part = leavesOf(root).find((leaf) => leaf.type === 'text/html' && isInlineText(leaf));
	return part ? decodeHtml(part.content.subarray(0, MAX_HTML_BYTES), part.params) : '';
}

function decodeHtml(bytes: Buffer, { charset }: Part['params']): string {
	return decodeText(bytes, charset ?? META_CHARSET.exec(bytes.toString('latin1', 0, 4096))?.[1]);
}

async function bodyOf(part: Part, left: Budget): Promise<Body> {
	if (!isMultipart(part)) return isInlineText(part) ? textOf(part, left) : joined([], left);
	if (part.type !== 'multipart/alternative') return joined(part.children, left);

	const rich = part.children.filter((child) =>
		leavesOf(child).some(({ type }) => type === 'text/html'),
	);
	const others = part.children.filter((child) => !rich.includes(child));
	const plain = await joined(others, left);
	if (!mayBeStandIn(plain.text)) return plain;
	const html = await joined(rich.slice(-1), left);
	return html.text && isStandIn(plain.text, html.text) ? html : plain;
}

async function joined(parts: Part[], left: Budget): Promise<Body> {
	let [text, truncated] = ['', false];
	for (const part of parts) {
		if (text.length > MAX_TEXT_CHARS) break;
		if (part !== parts[0]) await nextTurn();
		const body = await bodyOf(part, left);
		text += text && body.text ? `\n\n${body.text}` : body.text;
		truncated ||= body.truncated;
	}
	return { text, truncated };
}

async function textOf({ type, params, content }: Part, left: Budget): Promise<Body> {
	const start = content.toString('latin1', 0, 4096);
	const isHtml = type === 'text/html' || (HTML_DOCUMENT.test(start) && endsInTag(content));
	const bytes = content.subarray(0, isHtml ? left.htmlBytes : MAX_PLAIN_BYTES);
	if (isHtml) left.htmlBytes -= bytes.length;
	const source = isHtml ? decodeHtml(bytes, params) : decodeText(bytes, params.charset ?? '');
	const visible = isHtml ? await visibleHtml(source) : undefined;
	const shown = visible ? layOut(visible.html) : unflow(source, params);
	const text = shown.replace(/\r\n?/g, '\n');
	const truncated = bytes.length < content.length || visible?.cut === true;
	return { text: looksBlank(text) ? '' : text, truncated };
}

function endsInTag(content: Buffer): boolean {
	return /<\/\w+>\s*$/.test(content.subarray(-100).toString());
}

/** Joins the soft line breaks of RFC 3676. */
export function unflow(text: string, params: Part['params']): string {
	if (params.format?.toLowerCase() !== 'flowed') return text;
	return libmime().decodeFlowed(text, params.delsp?.toLowerCase() === 'yes');
}

function withoutArmour(text: string): string {
	if (!text.includes('-----BEGIN PGP ')) return text;
	const signed = PGP_HEAD.test(text) ? text.replace(/^- (?=-|From )/gm, '') : text;
	return signed.replace(PGP_BLOCK, '').replace(PGP_HEAD, '');
}

import { setImmediate as nextTurn } from 'node:timers/promises';
import { htmlToText } from './html-text';
import { libmime } from './libraries';
import { MAX_HTML_BYTES, MAX_TEXT_CHARS } from './limits';
import { decodeText } from './mime/charset';
import { singleLine } from './mime/headers';
import { isInlineText, isMultipart, leavesOf, type Part } from './mime/part';

export interface MailFile {
	name: string;
	contentType: string;
	content: Buffer;
}

export interface Body {
	text: string;
	truncated: boolean;
}

/** No charset needs more than four bytes for a character. */
const MAX_PLAIN_BYTES = 4 * MAX_TEXT_CHARS + 4;
const MAX_NAME_CHARS = 255;
/** Some web forms send a note like "Please use an HTML compatible viewer" as their plain text. */
const ASKS_FOR_HTML =
	/\bhtml[ -](?:compatible|capable|enabled)|\b(?:support|requires?|display|view) html\b/i;
const MAX_STAND_IN_BYTES = 300;
const META_CHARSET = /<meta[^<>]{0,200}charset\s?=\s?["']?([\w-]+)/i;

/** The text that a mail client would show, with LF line ends. */
export async function readBody(root: Part): Promise<Body> {
	const texts: string[] = [];
	let length = 0;
	let truncated = false;
	for (const part of shownParts(root)) {
		if (length > MAX_TEXT_CHARS) break;
		if (part !== root) await nextTurn();
		const limit = part.type === 'text/html' ? MAX_HTML_BYTES : MAX_PLAIN_BYTES;
		truncated ||= part.content.length > limit;
		const text = await textOf(part, part.content.subarray(0, limit));
		if (text.trim()) texts.push(text);
		length += text.length;
	}

	const whole = texts.join('\n\n');
	const text = whole.slice(0, MAX_TEXT_CHARS).replace(/[\uD800-\uDBFF]$/, '');
	return { text: text.trim(), truncated: truncated || whole.length > MAX_TEXT_CHARS };
}

function shownParts(part: Part): Part[] {
	if (!isMultipart(part)) return isInlineText(part) && !isBlank(part) ? [part] : [];
	const groups = part.children.map(shownParts).filter((group) => group.length > 0);
	if (part.type === 'multipart/related') return groups[0] ?? [];
	if (part.type !== 'multipart/alternative') return groups.flat();
	const plain = groups.filter((group) => group.every(isRealPlainText));
	return plain.length > 0 ? plain.flat() : (groups.at(-1) ?? []);
}

function isRealPlainText({ type, content }: Part): boolean {
	if (type !== 'text/plain') return false;
	return content.length > MAX_STAND_IN_BYTES || !ASKS_FOR_HTML.test(content.toString());
}

function isBlank({ content }: Part): boolean {
	return content.length < 1000 && content.toString().trim() === '';
}

async function textOf({ type, params }: Part, bytes: Buffer): Promise<string> {
	if (type === 'text/html') {
		const charset = params.charset ?? META_CHARSET.exec(bytes.toString('latin1', 0, 4096))?.[1];
		return tidy(await htmlToText(decodeText(bytes, charset)));
	}
	return tidy(unflow(decodeText(bytes, params.charset), params));
}

/** Joins the soft line breaks of RFC 3676. */
export function unflow(text: string, params: Part['params']): string {
	if (params.format?.toLowerCase() !== 'flowed') return text;
	return libmime().decodeFlowed(text, params.delsp?.toLowerCase() === 'yes');
}

/** PostgreSQL cannot store a NUL in JSON. */
function tidy(text: string): string {
	return text.replace(/\r\n?/g, '\n').replaceAll('\0', '');
}

/** Every part but the body text. Inline text that has a file name is listed as well as shown. */
export function filesOf(root: Part): MailFile[] {
	return leavesOf(root)
		.filter((part) => !isInlineText(part) || part.filename)
		.map((part, index) => ({
			name: safeName(part.filename) || `attachment-${index + 1}.${extensionOf(part.type)}`,
			contentType: part.type,
			content: part.content,
		}));
}

function extensionOf(type: string): string {
	return type === 'message/rfc822' ? 'eml' : libmime().detectExtension(type);
}

/** A workflow may write the file under this name, so it holds no path. */
function safeName(filename: string): string {
	const name = singleLine(filename).replace(/[/\\]/g, '_').slice(-MAX_NAME_CHARS);
	return /^\.+$/.test(name) ? '' : name;
}

import { setImmediate as nextTurn } from 'node:timers/promises';
import type { TokenizerCallbacks } from 'htmlparser2';
import { HtmlWriter } from './html-writer';
import { htmlparser } from './libraries';
import { MAX_TEXT_CHARS } from './limits';

const SLICE_CHARS = 32 * 1024;
const READ_ATTRIBUTES = new Set(['href', 'style', 'class', 'hidden']);

/**
 * What a reader sees of an HTML body, with quotations marked by ">". It stops soon after
 * `MAX_TEXT_CHARS`. No tree is built, so nesting costs nothing however deep it goes.
 */
export async function htmlToText(html: string): Promise<string> {
	const writer = new HtmlWriter();
	const tokenizer = new (htmlparser().Tokenizer)({}, callbacksFor(html, writer));
	for (let start = 0; start < html.length; start += SLICE_CHARS) {
		if (start > 0) await nextTurn();
		if (writer.length > MAX_TEXT_CHARS) return writer.finish();
		tokenizer.write(html.slice(start, start + SLICE_CHARS));
	}
	tokenizer.end();
	return writer.finish();
}

function callbacksFor(html: string, writer: HtmlWriter): TokenizerCallbacks {
	let tag = '';
	let attributes: Record<string, string> = {};
	let attribute = '';
	let value = '';
	const ignore = (): void => undefined;
	const nameAt = (start: number, end: number): string => html.slice(start, end).toLowerCase();

	return {
		onopentagname(start, end): void {
			tag = nameAt(start, end);
			attributes = {};
		},
		onattribname(start, end): void {
			attribute = nameAt(start, end);
			value = '';
		},
		onattribdata(start, end): void {
			value += html.slice(start, end);
		},
		onattribentity(codePoint): void {
			value += String.fromCodePoint(codePoint);
		},
		onattribend(): void {
			if (READ_ATTRIBUTES.has(attribute)) attributes[attribute] ??= value;
		},
		onopentagend: (): void => writer.open(tag, attributes),
		onselfclosingtag(): void {
			writer.open(tag, attributes);
			writer.close(tag);
		},
		onclosetag: (start, end): void => writer.close(nameAt(start, end)),
		ontext: (start, end): void => writer.text(html.slice(start, end)),
		ontextentity: (codePoint): void => writer.text(String.fromCodePoint(codePoint)),
		oncdata: ignore,
		oncomment: ignore,
		ondeclaration: ignore,
		onprocessinginstruction: ignore,
		onend: ignore,
	};
}

/** Compares HTML that a relay has parsed and written again, perhaps with a footer in its body. */
import { htmlparser } from '../mail/libraries';
import type { Rest } from './rest';

/** The parser's cost grows with the square of the depth. */
const MAX_TAGS = 10_000;
/** A browser supplies these, so without attributes they say nothing. */
const IMPLIED = /^(?:html|head|body|tbody)$/;
const IN_HEAD = /^(?:meta|title|style)$/;
const VOID = /^(?:meta|link|br|hr|img)$/;
const BLOCK = '(?:p|div|br|hr|h\\d|table|t[rdh]|[uo]l|li|blockquote|meta|title|style)\\b';
const SPACE_AT_BLOCK = new RegExp(` ?(</?${BLOCK}[^<>]*>) ?`, 'g');
const ON_NEW_LINE = new RegExp(`^(?:</\\w+>)*?</?${BLOCK}`);

export function restOfHtml(approved: string, landed: string): Rest | undefined {
	if (landed.split('<', MAX_TAGS).length === MAX_TAGS) return undefined;
	const [start, copy] = [withoutLastEndTags(canonical(approved)), canonical(landed)];
	if (!copy.startsWith(start)) return undefined;
	const after = copy.slice(start.length);
	const rest = after.replace(/^(?: ?<\/\w+>)* ?/, '');
	if (rest && !ON_NEW_LINE.test(after)) return undefined;
	const wanted = withoutLastEndTags(rest);
	return {
		is: (footer) => withoutLastEndTags(canonical(footer, true)) === wanted,
		footer: canonical(rest, true),
	};
}

function withoutLastEndTags(html: string): string {
	const pieces = html.split(/(?=<)/);
	while (/^<\/\w+> ?$/.test(pieces.at(-1) ?? '')) pieces.pop();
	return pieces.join('').trimEnd();
}

/** One spelling for HTML that shows the same. Every word, comment, element and attribute stays. */
function canonical(source: string, hasBegun = false): string {
	const open: (string | undefined)[] = [];
	let html = '';
	const parser = new (htmlparser().Parser)({
		onopentag(name, attributes): void {
			const written = Object.entries(attributes).map(attributeOf).sort().join('');
			const namesCharset =
				name === 'meta' && /^ charset="[^"]*"$| http-equiv="content-type"/i.test(written);
			// A relay may put a plain wrapper around everything.
			const isWrapper = IMPLIED.test(name) || (name === 'div' && !hasBegun);
			const isKept = !namesCharset && !(isWrapper && !written);
			if (isKept) html += `<${name}${written}>`;
			hasBegun ||= isKept && !IN_HEAD.test(name) && !IMPLIED.test(name);
			open.push(isKept && !VOID.test(name) ? name : undefined);
		},
		onclosetag(): void {
			const name = open.pop();
			if (name) html += `</${name}>`;
		},
		ontext(text): void {
			const inside = open.at(-1) ?? '';
			html += /^(?:style|script)$/.test(inside) ? text : text.replace(/[&<]/g, escape);
			hasBegun ||= text.trim() !== '' && !IN_HEAD.test(inside);
		},
		// Outlook shows what a conditional comment holds.
		oncomment: (text) => void (html += `<!--${text}-->`),
		onprocessinginstruction(name, text): void {
			if (name !== '!doctype') html += `<${text}>`;
		},
	});
	parser.end(source);
	return html
		.replace(/[ \t\r\n]+/g, ' ')
		.replace(SPACE_AT_BLOCK, '$1')
		.trim();
}

function attributeOf([name, value]: [string, string]): string {
	const tidy =
		name === 'style'
			? value
					.replace(/\s+/g, ' ')
					.replace(/ ?([;:,]) ?/g, '$1')
					.replace(/;$/, '')
			: value;
	return ` ${name}="${tidy.replace(/[&<>"]/g, escape)}"`;
}

function escape(char: string): string {
	return `&#${char.charCodeAt(0)};`;
}

import type MarkdownIt from 'markdown-it';
import type { Document } from './document';
import { readHtml } from './html';
import { indentOf } from './plain';

type Token = ReturnType<MarkdownIt['parse']>[number];

/** A private-use character, which no source has left. It keeps a sign from being read as markup. */
const GUARD = '\ue000';
/** As in ">30 kg", "+ 5 € for islands", "[Note]: free" and "\\server". */
const SIGN =
	/^[ \t>*-]{0,20}?(?=>[^\s>]|[>+] ?[\d$€£])|^[ \t>*-]{0,20}(?=\[[^\]\n]{1,100}\]: *[^\s/#.:<]*\.? *$)|\\(?=\\)|(?<=\\)\\/gm;
const FRONT_MATTER = /^\s*(---|\+\+\+) *\n(?=#|[\w-]+ ?[:=])[^]*?\n\1 *(?=\n|$)/;
const MDX_STATEMENT = /^(import (.* from )?['"]|import \{\s*\n|export (const|default|function) )/;
/** Expressions of MDX, and link targets that a site's templates fill in. */
const TEMPLATE = /\{\/\*.{0,500}?\*\/\}|(?<=\]\()\{\{[^{}]{0,200}\}\}[^()\s]{0,200}| \{#[\w-]+\}$/g;
const TAG = /^<(\/?)([a-z][\w.]*)(?:\s[^<>]{0,2000})?\/?>/i;

const LONE_TAGS =
	/^(?:<(?!script|pre|style|table|!)[^\n]*> *\n *){0,5}?<\/?(?!script|pre|style|table)\w[^\n]*>(?= *\n {0,3}[^\s<])/;

let parser: MarkdownIt | undefined;

export function looksLikeMarkdown(text: string): boolean {
	return (
		/^(#{1,6} |```|\|? ?:?-+:? ?\|)|\*\*\p{L}|~~\S|\]\(http|<!--/mu.test(text) ||
		FRONT_MATTER.test(text)
	);
}

/** Markdown may hold HTML, so it is read as HTML in which each line keeps its number. */
export function readMarkdown(text: string, link?: string): Document {
	const [matter = ''] = FRONT_MATTER.exec(text) ?? [];
	const body = matter.replace(/.+/g, '') + text.slice(matter.length).replace(SIGN, `$&${GUARD}`);
	const title = /^title ?[:=] *(["']?)(.{1,200}?)\1 *$/m.exec(matter)?.[2];
	if (/^draft ?[:=] *true/m.test(matter))
		return { lines: [], withheld: [{ line: 1, reason: 'not published' }] };
	return { ...readHtml(toHtml(body).replaceAll(GUARD, ''), link), title };
}

function toHtml(source: string): string {
	const markdown = (parser ??= newParser());
	const { escapeHtml } = markdown.utils;
	const lines = source.split('\n');
	const references = {};
	const tags = [...new Set(source.match(/<\/?[\w.]{1,30}>?/g))].slice(0, 1000).join('');
	const inline = ({ content }: Token): string =>
		markdown.renderInline(content.replace(TEMPLATE, ''), references);
	let bullet = '';
	let cellsLeft = 0;

	const paragraph = (token: Token): string => {
		if (MDX_STATEMENT.test(token.content)) return '';
		const parts = inline(token).split('\n');
		const marked = parts.map((part, at) => {
			const margin = `data-indent="${indentOf(lines[token.map![0] + at] ?? '')}"`;
			return `<br ${margin}>${at ? '' : bullet}${part.replace(/^:::+ ?(?!internal)\w*(?:\[(.*)\])?/i, '$1')}`;
		});
		bullet = '';
		return `<p>${marked.join('\n')}</p>`;
	};
	const htmlOf = (token: Token, before?: Token): string => {
		const { type, tag, content, nesting, map } = token;
		if (type === 'list_item_open') bullet = `${token.info}${token.markup} `;
		if (type === 'tr_open') cellsLeft = cellsIn(lines[map![0]]);
		// The parser would pad a row or cut it. The rules on tables must see it as it was written.
		if (type === 'tr_close') return `${'<td></td>'.repeat(Math.max(0, cellsLeft))}</tr>`;
		if (/^t[dh]_open/.test(type) && cellsLeft-- <= 0) return '';
		if (type === 'inline') return before?.tag === 'p' ? paragraph(token) : inline(token);
		if (type === 'html_block')
			return isMarkup(content.trim(), tags) ? content.trimEnd() : paragraph(token);
		if (type === 'code_block' && /^\s*([-*•] |\d+\. |<(?!script))/.test(content))
			return paragraph(token);
		if (tag === 'code') {
			const hidden = /^(translation|internal)/i.test(token.info) ? 'hidden' : '';
			return `<pre ${hidden} data-indent="${indentOf(lines[map![0]])}">${escapeHtml(content.trimEnd())}</pre>`;
		}
		return /^(h\d|t\w+|blockquote)$/.test(tag) ? `<${nesting < 0 ? '/' : ''}${tag}>` : '';
	};

	let line = 0;
	const parts = markdown.parse(source, references).map((token, at, tokens) => {
		const html =
			'\n'.repeat(Math.max(0, (token.map?.[0] ?? 0) - line)) + htmlOf(token, tokens[at - 1]);
		line += html.split('\n').length - 1;
		return html;
	});
	return parts.join('');
}

function cellsIn(row: string): number {
	return row
		.replace(/^[\s>]*\|?/, '')
		.trimEnd()
		.replace(/(?<!\\)\|$/, '')
		.split(/(?<!\\)\|/).length;
}

/** Tells a tag from a placeholder such as `<your name>`, which nothing closes. */
function isMarkup(text: string, surroundings: string): boolean {
	const [tag, closes, name] = TAG.exec(text) ?? [];
	if (!tag) return /^(<!--|-->)/.test(text);
	return (
		/\/>$|^<(br|hr|img)\b/.test(tag) || surroundings.includes(closes ? `<${name}` : `</${name}>`)
	);
}

function newParser(): MarkdownIt {
	const markdown = new (require('markdown-it') as typeof MarkdownIt)({ html: true });
	// Rulers are left to the rules on typed lines, which do not take a sentence for a heading.
	markdown.disable(['hr', 'lheading', 'html_inline']);
	markdown.normalizeLink = (url) => url;
	markdown.renderer.rules.hardbreak = () => '\n';
	markdown.inline.ruler.before('text', 'tag', (state, silent) => {
		if (state.src[state.pos] !== '<') return false;
		const rest = state.src.slice(state.pos);
		const [tag] = TAG.exec(rest) ?? /^<!--[^]*?(-->|$)/.exec(rest) ?? [];
		if (!tag || !isMarkup(tag, state.src.slice(Math.max(0, state.pos - 3000), state.pos + 3000)))
			return false;
		if (!silent) state.push('html_inline', '', 0).content = tag.replaceAll('\n', ' ');
		state.pos += tag.length;
		return true;
	});
	// As in MDX, Markdown goes on right under a tag that stands alone.
	markdown.block.ruler.before('html_block', 'lone_tag', (state, start) => {
		const [tags] =
			LONE_TAGS.exec(
				state.src.slice(state.bMarks[start] + state.tShift[start], state.bMarks[start] + 2000),
			) ?? [];
		if (!tags) return false;
		state.line = start + tags.split('\n').length;
		Object.assign(state.push('html_block', '', 0), { content: tags, map: [start, state.line] });
		return true;
	});
	markdown.block.ruler.push(
		'table_end',
		({ parentType, src, bMarks, eMarks }, line) =>
			String(parentType) === 'table' && !src.slice(bMarks[line], eMarks[line]).includes('|'),
		{ alt: ['blockquote'] },
	);
	// Emphasis frames whole words. A star between digits or in a path is text.
	markdown.inline.State = class extends markdown.inline.State {
		override scanDelims(
			start: number,
			canSplitWord: boolean,
		): { can_open: boolean; can_close: boolean; length: number } {
			const run = super.scanDelims(start, canSplitWord);
			const [before, after] = [this.src[start - 1] ?? ' ', this.src[start + run.length] ?? ' '];
			if (this.src[start] === '~') return run;
			const opening = run.length > 1 ? /./ : /[\p{L}\p{N}\p{Sc}["“„*_`]/u;
			const margin = run.length > 1 ? /[^\p{sc=Latin}\p{N}/.]/u : /[\s(["“„>*_]/;
			run.can_open &&= margin.test(before) && opening.test(after);
			run.can_close &&= !/[\p{sc=Latin}\p{N}]/u.test(after) && !`${before}${after}`.includes('/');
			return run;
		}
	};
	return markdown;
}

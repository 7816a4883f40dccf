import { escapeHtml } from '../text/escape-html';
import { tokenize } from '../text/tokens';
import { LOGO_ID } from './layout';

const LOGO = `<img src="cid:${LOGO_ID}" alt="" style="display:block;max-width:200px;max-height:100px">`;
/** A bare "menu.pdf" has the shape of a host name too. */
const WEB_LINK = /^(?:https?:\/\/|www\.|[^:/]+\/)/i;
const LIST_ITEM = /^(?:(-)|\d{1,2}\.) /;

/** The web links of a text, as they are compared. */
export function linksIn(text: string): string[] {
	return tokenize(text)
		.filter((it) => it.kind === 'link' && WEB_LINK.test(it.text))
		.map(({ key }) => key);
}

/** All text is escaped, and only a link among `links` can be clicked. */
export function htmlOf(
	layout: string,
	parts: { text: string; links: string[]; hasLogo: boolean; quote?: string },
): string {
	const { text, links, hasLogo, quote } = parts;
	const reply = text
		.split(/\n{2,}/)
		.map((paragraph) => paragraphOf(paragraph, links))
		.join('\n');
	const quoted = quote
		? `<blockquote style="margin:16px 0;padding-left:12px;border-left:3px solid #ccc;max-width:588px;font-family:Arial,Helvetica,sans-serif;font-size:13px;color:#666;overflow-wrap:break-word">${escapeHtml(quote).replaceAll('\n', '<br>\n')}</blockquote>\n`
		: '';
	// One pass, so that a "{logo}" in the text stays text.
	const page = layout.replace(/\r\n?/g, '\n').trim();
	const filled = page.replace(/\{(reply|logo)\}/g, (_, slot) =>
		slot === 'reply' ? reply : hasLogo ? LOGO : '',
	);
	return filled.replace(/<\/body>|$/i, (end) => quoted + end);
}

function paragraphOf(paragraph: string, links: string[]): string {
	const runs: { tag: string; lines: string[] }[] = [];
	for (const line of paragraph.split('\n')) {
		const item = LIST_ITEM.exec(line);
		const last = runs.at(-1);
		// A list numbers its items itself, so only a number that it would give may be taken off.
		const counts = item?.[0] === `${last?.tag === 'ol' ? last.lines.length + 1 : 1}. `;
		const tag = item?.[1] ? 'ul' : counts ? 'ol' : 'p';
		const html = linked(tag === 'p' ? line : line.slice(item?.[0].length), links);
		if (last?.tag === tag) last.lines.push(html);
		else runs.push({ tag, lines: [html] });
	}
	const inner = (tag: string, lines: string[]): string =>
		tag === 'p' ? lines.join('<br>\n') : lines.map((line) => `<li>${line}</li>`).join('\n');
	return runs.map(({ tag, lines }) => `<${tag}>${inner(tag, lines)}</${tag}>`).join('\n');
}

function linked(line: string, links: string[]): string {
	let html = '';
	let at = 0;
	for (const { kind, key, text, start, end } of tokenize(line)) {
		if (kind !== 'link' || !links.includes(key)) continue;
		const href = /^https?:/i.test(text) ? text : `https://${text}`;
		html += `${escapeHtml(line.slice(at, start))}<a href="${escapeHtml(href)}">${escapeHtml(text)}</a>`;
		at = end;
	}
	return html + escapeHtml(line.slice(at));
}

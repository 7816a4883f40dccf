/** How one channel shows a card. Whatever `content` holds must come out as text. */
export interface Markup {
	/** Characters, with room left for a link. */
	limit: number;
	gap: string;
	section(heading: string, content: string, quoted: boolean): string;
}

/**
 * By number, since n8n's Send and Wait turns `&lt;` back into `<`. Its forms evaluate `{{ }}` in
 * an HTML field, and read `\n` as a line break.
 */
function escapeHtml(text: string): string {
	return text.replace(/[&<>"{}$\\]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** For where an escape would show, or be undone. */
export function withLookAlikes(text: string): string {
	return text
		.replaceAll('<', '‹')
		.replaceAll('>', '›')
		.replace(/&(?=#?\w+;)/g, '＆');
}

/** The bar keeps a customer's lines from passing for the card's own. */
function barred(text: string): string {
	return text.replace(/^/gm, '| ');
}

export const PLAIN: Markup = {
	limit: 20_000,
	gap: '\n\n',
	section: (heading, content, quoted) => `${heading}:\n${quoted ? barred(content) : content}`,
};

/** Inline tags only: n8n puts it inside a paragraph, and drops styles. */
export const HTML: Markup = {
	limit: 20_000,
	gap: '<br/><br/>',
	section(heading, content, quoted) {
		// A long link would make n8n's form wider than a phone.
		const breakable = quoted ? content.replace(/\S{30}(?=\S{3})/gu, '$&\u200b') : content;
		const text = escapeHtml(breakable).replaceAll('\n', '<br/>');
		return `<b>${heading}</b><br/>${quoted ? `<i>${text}</i>` : text}`;
	},
};

/** Chat markup has no escape that n8n leaves alone, so the text goes into a code block which it cannot end. */
function chatSection(heading: string, content: string): string {
	const text = withLookAlikes(content)
		.replaceAll('`', 'ˋ')
		.replace(/(?<!\w)@/g, '＠');
	return `*${heading}*\n\`\`\`\n${text}\n\`\`\``;
}

export const SLACK: Markup = { limit: 2700, gap: '\n', section: chatSection };

/** The legacy Markdown that n8n's Telegram node uses. */
export const TELEGRAM: Markup = { limit: 3700, gap: '\n', section: chatSection };

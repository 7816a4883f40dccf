type Attributes = Record<string, string | undefined>;

const tags = (names: string): Set<string> => new Set(names.split(' '));

const PARAGRAPHS = tags('p h1 h2 h3 h4 h5 h6 blockquote pre table ul ol dl');
const BLOCKS = tags('div tr li dt dd section article header footer address center form caption');
const UNSEEN = tags('script style title template xml');
/** Their end tag may be missing, so hiding them could hide the rest of the message. */
const MAY_STAY_OPEN = tags(
	'area base body br col dd dt embed head hr html img input li link meta option p source tbody td th tr wbr',
);
const HIDDEN_STYLE = /(?:^|[\s;])display\s*:\s*none/i;
/** Outlook draws its rule above an earlier message as a border. */
const TOP_BORDER = /border-top: ?solid/i;
const RULE = '_'.repeat(32);
const MAX_QUOTE_MARKS = 10;

/** Lays out tags and text, in document order, as plain text. */
export class HtmlWriter {
	/** Characters written so far. */
	length = 0;
	private readonly lines: string[] = [];
	private line = '';
	private spacePending = false;
	private blankPending = false;
	private nbspOnly = false;
	private quoteDepth = 0;
	/** For each open blockquote, whether it quotes. */
	private readonly blockquotes: boolean[] = [];
	private preDepth = 0;
	/** Word writes each line as a paragraph with no margin. */
	private tightParagraph = false;
	private hidden?: { tag: string; depth: number };
	private link?: { href: string; label: string };
	/** The last number of each open list; null for bullets. */
	private readonly lists: (number | null)[] = [];
	private bullet = '';

	open(tag: string, attributes: Attributes): void {
		if (this.hidden) {
			if (tag === this.hidden.tag) this.hidden.depth++;
			return;
		}
		if (isHidden(tag, attributes)) {
			this.hidden = { tag, depth: 1 };
			return;
		}
		if (tag === 'p') this.tightParagraph = /^(x_)?Mso/.test(attributes.class ?? '');
		this.breakAt(tag);

		if (tag === 'br') this.breakLine();
		else if (tag === 'hr') this.rule();
		else if (tag === 'blockquote') this.openBlockquote(attributes);
		else if (tag === 'div' && TOP_BORDER.test(attributes.style ?? '')) this.rule();
		else if (tag === 'pre') this.preDepth++;
		else if (tag === 'ul' || tag === 'ol') this.lists.push(tag === 'ol' ? 0 : null);
		else if (tag === 'li') this.startItem();
		else if (tag === 'td' || tag === 'th') this.spacePending = true;
		else if (tag === 'a') this.link = { href: attributes.href?.trim() ?? '', label: '' };
	}

	close(tag: string): void {
		if (this.hidden) {
			if (tag === this.hidden.tag && --this.hidden.depth === 0) this.hidden = undefined;
			return;
		}
		this.breakAt(tag);

		if (tag === 'blockquote' && this.blockquotes.pop()) this.quoteDepth--;
		else if (tag === 'pre' && this.preDepth > 0) this.preDepth--;
		else if (tag === 'ul' || tag === 'ol') this.lists.pop();
		else if (tag === 'a') this.endLink();
	}

	text(text: string): void {
		if (this.hidden) return;
		if (this.link) this.link.label += text;
		if (this.preDepth > 0) {
			text.split(/\r?\n/).forEach((line, index) => {
				if (index > 0) this.breakLine();
				this.write(line);
			});
			return;
		}
		// A paragraph that holds only a no-break space is how Word writes a blank line.
		if (text === '\u00a0' && !this.line) this.nbspOnly = true;
		text.split(/[ \t\r\n\f\u00a0]+/).forEach((word, index) => {
			this.spacePending ||= index > 0;
			this.write(word);
		});
	}

	finish(): string {
		this.endLine();
		return this.lines.join('\n');
	}

	private write(text: string): void {
		if (!text) return;
		const lead = this.line ? (this.spacePending ? ' ' : '') : this.bullet;
		this.line += lead + text;
		this.length += lead.length + text.length;
		this.spacePending = false;
		this.nbspOnly = false;
		this.bullet = '';
	}

	private breakAt(tag: string): void {
		if (!BLOCKS.has(tag) && !PARAGRAPHS.has(tag)) return;
		this.endLine();
		this.blankPending ||= this.nbspOnly;
		this.blankPending ||= PARAGRAPHS.has(tag) && !(tag === 'p' && this.tightParagraph);
	}

	private breakLine(): void {
		if (this.line) this.endLine();
		else this.blankPending = true;
	}

	private endLine(): void {
		if (!this.line) return;
		const marks = '>'.repeat(Math.min(this.quoteDepth, MAX_QUOTE_MARKS));
		const previous = this.lines.at(-1);
		if (this.blankPending && previous) this.lines.push(previous.startsWith('>') ? marks : '');
		this.lines.push(marks ? `${marks} ${this.line}` : this.line);
		this.line = '';
		this.blankPending = false;
	}

	private rule(): void {
		this.endLine();
		this.write(RULE);
		this.endLine();
	}

	/** Editors indent the writer's own text with a blockquote that has no border. */
	private openBlockquote({ style = '' }: Attributes): void {
		const quotes = !/border: ?none/i.test(style) || /border-left/i.test(style);
		this.blockquotes.push(quotes);
		if (quotes) this.quoteDepth++;
	}

	private startItem(): void {
		const last = this.lists.at(-1) ?? null;
		if (last !== null) this.lists[this.lists.length - 1] = last + 1;
		this.bullet = last === null ? '- ' : `${last + 1}. `;
	}

	/** The target follows the label, unless the label already shows it. */
	private endLink(): void {
		const { href = '', label = '' } = this.link ?? {};
		this.link = undefined;
		const mailbox = /^mailto:([^\s?]+)/i.exec(href)?.[1];
		if (mailbox && label.trim() && !label.includes('@')) this.text(` <${mailbox}>`);
		if (!/^https?:\/\/\S+$/i.test(href) || !label.trim()) return;
		if (bareUrl(href) !== bareUrl(label.trim())) this.text(` (${href})`);
	}
}

function isHidden(tag: string, { style = '', hidden }: Attributes): boolean {
	if (UNSEEN.has(tag)) return true;
	return !MAY_STAY_OPEN.has(tag) && (hidden !== undefined || HIDDEN_STYLE.test(style));
}

function bareUrl(url: string): string {
	return url.replace(/^https?:\/\/|\/$/gi, '');
}

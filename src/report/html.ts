import { escapeHtml } from '../text/escape-html';

/** Markup that is ready. Any other value that goes into a page is escaped. */
export class Html {
	constructor(readonly markup: string) {}
}

type Part = Html | string | number | false | null | undefined | Part[];

function render(part: Part): string {
	if (part instanceof Html) return part.markup;
	if (Array.isArray(part)) return part.map(render).join('');
	if (part === false || part == null) return '';
	return escapeHtml(String(part).replace(/(?![\t\n])[\p{Cc}\p{Bidi_Control}]/gu, ''));
}

export function markup(strings: TemplateStringsArray, ...parts: Part[]): Html {
	return new Html(strings.map((string, at) => string + render(parts[at])).join(''));
}

export function counted(count: number, one: string, many = `${one}s`): string {
	return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export interface Share {
	/** Its class in the style sheet. */
	kind: string;
	count: number;
}

/** Made of plain boxes, since mail programs drop SVG. */
export function bar(shares: Share[], whole: number): Html {
	const parts = shares
		.filter(({ count }) => count)
		.map(
			({ kind, count }) =>
				markup`<span class="${kind}" style="width:${(Math.floor((1000 * count) / whole) / 10).toFixed(1)}%"></span>`,
		);
	return markup`<div class="bar" aria-hidden="true">${parts}</div>`;
}

export function section(title: string, lead: Part, body: Part): Html {
	return markup`<section><h2>${title}</h2>${lead && markup`<p class="quiet">${lead}</p>`}${body}</section>\n`;
}

import { markerOfHeading } from '../markers';
import {
	ancestorsOf,
	type Element,
	elementBefore,
	elementsIn,
	type HtmlNode,
	isElement,
	ownText,
	textOf,
} from './html-tree';

const HIDING = /display\s*:\s*none|visibility\s*:\s*hidden|(?:font-size|opacity)\s*:\s*0(?![.\d])/i;
const STRIKING = /text-decoration[\w-]*\s*:[^;]*line-through/i;
const HIDDEN_CLASS =
	/(^| )(hidden|hide|d-none|is-hidden|sr-only|visually-hidden|screen-reader-text)( |$)/;
const SHOWN_ON_SOME_SCREENS = /\b(sm|md|lg|xl)[:-](block|flex|grid|inline|table)/;
const CONTENT_TAG = /^(main|article|section|details|li)$/;
const FURNITURE_TAG = /^(nav|footer|dialog|aside)$/;
const FURNITURE_ROLE = /^(navigation|banner|contentinfo|(alert)?dialog|search|complementary)$/;
const FURNITURE_NAME =
	/(^|[\s_-])(cookies?\w*|consent|gdpr|banner|announcement|breadcrumbs?|nav|navbar|navigation|sidebar|footer|newsletter|popup|modal|skip-link|toc|comments)($|[\s_-])/i;
const PRIVATE_NAME =
	/(^| )((internal|confidential)([_-](only|notes?))?|(private|staff)[_-](only|notes?))( |$)/i;
const GENERIC_TITLE =
	/^(faqs?|help( cent(er|re))?|support|home|hilfe|aide|ayuda|aiuto|hulp|ajuda|frequently asked questions|häufig\p{L}* (gestellte )?fragen|(foire aux )?questions( fréquentes)?|preguntas frecuentes|domande frequenti|veelgestelde vragen|perguntas frequentes)$/iu;
const SIMPLE_SELECTOR = /^(?=.)[a-z\d]*([.#][\w-]+)*$/i;

/** Tells a page's content from its navigation, banners and hidden text. */
export class PageContent {
	private readonly rules = new Map<string, { selector: string[]; reason: string }[]>();
	private readonly opened = new Set<string>();
	private readonly wrappers: Set<Element>;

	constructor(elements: Element[]) {
		for (const element of elements) {
			const { attribs } = element;
			if (element.name === 'style') this.readStyles(ownText(element));
			const targets =
				attribs['aria-controls'] ?? attribs['data-bs-target'] ?? attribs['data-target'];
			if (attribs['data-bs-toggle'] === 'modal' || attribs['data-toggle'] === 'modal') continue;
			for (const id of targets?.split(' ') ?? []) this.opened.add(id.replace('#', ''));
		}
		const main =
			elements.find(({ name }) => name === 'main') ?? elements.find(({ name }) => name === 'h1');
		this.wrappers = new Set(main ? [main, ...ancestorsOf(main)] : []);
	}

	/** Why an element is no part of what the page tells its customers. */
	objectionTo(element: Element): string | undefined {
		const { name, attribs } = element;
		const names = `${attribs.class ?? ''} ${attribs.id ?? ''}`;
		if (/^(html|body)$/.test(name)) return undefined;
		// Wikis give the class "internal" to their own links.
		if (name !== 'a' && PRIVATE_NAME.test(attribs.class ?? '')) return 'internal';
		if (name === 'details' && element.children.some(isMarkedSummary)) return 'internal';
		// As Notion exports them.
		if (name === 'figure' && /\bcallout\b/.test(names)) return 'callout';
		if (name === 'table' && attribs.class === 'properties') return 'page property';
		if (/\bto-do-list\b/.test(names)) return 'todo';
		const styled = this.styledAs(element);
		if (styled && !(styled === 'hidden' && this.opensOnClick(element))) return styled;
		return this.isFurniture(element, names) ? 'not content' : undefined;
	}

	private isFurniture(element: Element, names: string): boolean {
		const { name, attribs } = element;
		if (FURNITURE_TAG.test(name)) return true;
		// Some accordions have their question in a label.
		if (name === 'label') return !textOf(element).endsWith('?');
		// A theme may call the wrapper of the whole page "has-sidebar".
		if (this.wrappers.has(element) || /^h\d$/.test(name)) return false;
		if (FURNITURE_ROLE.test(attribs.role ?? '')) return true;
		if (name === 'header') {
			const isInContent = ancestorsOf(element).some((it) => CONTENT_TAG.test(it.name));
			return !isInContent && !textOf(element).endsWith('?');
		}
		// A bakery's page may have a section on cookies, and a print shop's on banners.
		const isTopic = element.children.some((it) => isElement(it) && /^h[1-3]$/.test(it.name));
		const hasButton = (): boolean => elementsIn([element]).some((it) => it.name === 'button');
		return (
			FURNITURE_NAME.test(names) &&
			!/\b(has|with|no)-/.test(names) &&
			(!isTopic || /footer|sidebar/.test(names) || hasButton())
		);
	}

	private styledAs(element: Element): string | undefined {
		const { style = '', class: classes = '', hidden } = element.attribs;
		if (STRIKING.test(style)) return 'struck out';
		const isHiddenClass = HIDDEN_CLASS.test(classes) && !SHOWN_ON_SOME_SCREENS.test(classes);
		const isHidden = hidden !== undefined || element.attribs['aria-hidden'] === 'true';
		if (isHidden || isHiddenClass || HIDING.test(style)) return 'hidden';
		const rules = namesOf(element).flatMap((name) => this.rules.get(name) ?? []);
		return rules.find(({ selector }) => {
			if (!matches(element, selector[selector.length - 1])) return false;
			return selector
				.slice(0, -1)
				.every((part) => ancestorsOf(element).some((it) => matches(it, part)));
		})?.reason;
	}

	/** An accordion hides each answer until its question is clicked. */
	private opensOnClick(element: Element): boolean {
		const { id, role = '', hidden, class: classes = '' } = element.attribs;
		if (this.opened.has(id) || /^(region|tabpanel)$/.test(role) || hidden === 'until-found')
			return true;
		const before = elementBefore(element);
		const isPanel =
			element.name === 'dd' || /answer|panel|accordion|collapse|faq|content|body/i.test(classes);
		return isPanel && before !== undefined && /\?\W{0,3}$/.test(textOf(before));
	}

	/** Reads the rules that hold on every screen, with selectors of tags, classes and ids. */
	private readStyles(css: string): void {
		let depth = 0;
		let selectors = '';
		const parts = css.replace(/\/\*[^]*?(\*\/|$)/g, '').split(/([{}])/);
		parts.forEach((part, at) => {
			if (part === '{' && depth++ === 0)
				selectors = parts[at - 1].slice(parts[at - 1].lastIndexOf(';') + 1);
			if (part !== '}' || (depth = Math.max(0, depth - 1)) > 0) return;
			const body = parts[at - 1];
			const reason = STRIKING.test(body) ? 'struck out' : HIDING.test(body) && 'hidden';
			for (const text of reason ? selectors.split(',') : []) {
				const selector = text.trim().split(/[\s>]+/);
				const last = selector[selector.length - 1];
				if (!reason || !selector.every((it) => SIMPLE_SELECTOR.test(it))) continue;
				const [key] = partsOf(last).slice(-1);
				if (!this.rules.get(key)?.push({ selector, reason }))
					this.rules.set(key, [{ selector, reason }]);
			}
		});
	}
}

export function isGenericTitle(title: string): boolean {
	return GENERIC_TITLE.test(title);
}

/** The business's name, where the page's heading is only "FAQ" or a topic. */
export function siteName(elements: Element[], heading: Element | undefined): string | undefined {
	const named = elements.find(({ attribs }) => attribs.property === 'og:site_name')?.attribs
		.content;
	const title = elements.find(
		({ name, parent }) => name === 'title' && (parent as Element).name !== 'svg',
	);
	const parts = (title ? ownText(title) : '')
		.trim()
		.split(/\s[-–—|·]\s/)
		.filter(Boolean);
	const isGeneric = !heading || [textOf(heading), ...parts].some((it) => GENERIC_TITLE.test(it));
	return named?.trim() || (isGeneric ? parts.findLast((it) => !GENERIC_TITLE.test(it)) : undefined);
}

/** As a menu or a table of contents does. An accordion's link opens its answer instead. */
export function holdsOnlySiteLinks(nodes: HtmlNode[]): boolean {
	const links = elementsIn(nodes).filter(({ name, attribs }) => {
		const opens = attribs.href === '#' || /aria-expanded|toggle/.test(Object.keys(attribs).join());
		return name === 'a' && attribs.href && !/^\w+:/.test(attribs.href) && !opens;
	});
	const lettersOf = (parts: HtmlNode[]): string =>
		parts
			.map(textOf)
			.join('')
			.replace(/[^\p{L}\d]/gu, '');
	return links.length > 0 && lettersOf(links) !== '' && lettersOf(links) === lettersOf(nodes);
}

function isMarkedSummary(node: HtmlNode): boolean {
	return (
		'name' in node &&
		node.name === 'summary' &&
		!textOf(node).endsWith('?') &&
		markerOfHeading(textOf(node)) === 'internal'
	);
}

function namesOf({ name, attribs }: Element): string[] {
	const classes = attribs.class?.split(/\s+/).map((it) => `.${it}`) ?? [];
	return [name, ...classes, ...(attribs.id ? [`#${attribs.id}`] : [])];
}

function partsOf(selector: string): string[] {
	return selector.split(/(?=[.#])/);
}

function matches(element: Element, selector: string): boolean {
	const names = namesOf(element);
	return partsOf(selector).every((part) => names.includes(part));
}

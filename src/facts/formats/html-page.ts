import { isInternal } from '../internal';
import type { Document } from './document';
import { ancestorsOf, type Element, elementBefore, elementsIn, textOf } from './html-tree';

const NO_CONTENT_TAG =
	/^(script|style|noscript|template|svg|title|iframe|object|video|select|textarea|nav|footer|dialog)$/;
const NO_CONTENT_ROLE = /^(navigation|banner|contentinfo|(alert)?dialog|search|complementary)$/;
const BANNER = /cookie|consent|breadcrumb|sidebar|navbar|footer|popup|modal|comments/i;
const HIDING = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const STRIKING = /line-through/i;
const HIDING_CLASS = /(^|\s)(hidden|d-none|sr-only|visually-hidden|internal|staff-only)(\s|$)/;
const SHOWN_ON_SOME_SCREENS = /\b(sm|md|lg|xl)[:-](block|flex|grid|inline|table)/;
/** For one class. */
const MAX_RULES = 10;
const GENERIC_TITLE = /^(faqs?|frequently asked questions|help( cent(er|re))?|support|home)$/i;

/** Tells what a visitor reads on a page from its menus, its banners and what it hides. */
export class Page {
	private readonly styles = new Map<string, { within: string[]; style: string }[]>();
	private readonly frame: Set<Element>;
	readonly main?: Element;

	constructor(private readonly elements: Element[]) {
		const mains = elements.filter(
			({ name, attribs }) => name === 'main' || attribs.role === 'main',
		);
		this.main = mains.length === 1 ? mains[0] : undefined;
		const centre = this.first('h1') ?? this.main;
		this.frame = new Set(centre && [centre, ...ancestorsOf(centre)]);
		for (const style of elements.filter(({ name }) => name === 'style'))
			this.readStyles(textOf(style));
	}

	get about(): Pick<Document, 'title' | 'siteName' | 'link'> {
		const [title, heading] = ['title', 'h1'].map((name) => {
			const element = this.first(name);
			return element ? textOf(element).replace(/\s+/g, ' ').trim() : '';
		});
		const parts = title.split(/ [-–—|·] /);
		const isGeneric = [heading, ...parts].some((it) => GENERIC_TITLE.test(it));
		const { content } = this.withAttribute('property', 'og:site_name');
		const { href = '' } = this.withAttribute('rel', 'canonical');
		return {
			title: [heading, title].find((it) => it && !isInternal(it)),
			siteName:
				content || (isGeneric ? parts.findLast((it) => it && !GENERIC_TITLE.test(it)) : undefined),
			link: /^https?:\/\//.test(href) ? href : undefined,
		};
	}

	isFurniture(element: Element): boolean {
		const { name, attribs, children } = element;
		if (NO_CONTENT_TAG.test(name) || NO_CONTENT_ROLE.test(attribs.role ?? '')) return true;
		if (this.frame.has(element)) return false;
		if (name === 'header')
			return !ancestorsOf(element).some((it) => /^(main|article|section)$/.test(it.name));
		if (name === 'button')
			return !/\?/.test(textOf(element)) && !attribs['aria-controls'] && !attribs['aria-expanded'];
		// A bakery's page may have a section on cookies.
		const isBanner = name === 'div' && BANNER.test(`${attribs.class} ${attribs.id}`);
		return isBanner && !elementsIn(children).some((it) => /^h[12]$/.test(it.name));
	}

	/** Why a visitor would not take an element's words as said. */
	withholds(element: Element): string | undefined {
		const { name, attribs } = element;
		const { class: classes = '', hidden } = attribs;
		const rules = namesOf(element)
			.flatMap((it) => this.styles.get(it) ?? [])
			.filter(({ within }) =>
				within.every((it) => ancestorsOf(element).flatMap(namesOf).includes(it)),
			);
		const style = [attribs.style, ...rules.map((it) => it.style)].join(';');
		if (/^(s|del|strike)$/.test(name) || STRIKING.test(style)) return 'struck out';
		if (name === 'aside') return 'aside';
		const isHiddenClass =
			name !== 'a' && HIDING_CLASS.test(classes) && !SHOWN_ON_SOME_SCREENS.test(classes);
		const isHidden = hidden !== undefined || isHiddenClass || HIDING.test(style);
		return isHidden && !this.frame.has(element) && !opensOnClick(element) ? 'hidden' : undefined;
	}

	private first(name: string): Element | undefined {
		return this.elements.find((it) => it.name === name && (it.parent as Element).name !== 'svg');
	}

	private withAttribute(name: string, value: string): Element['attribs'] {
		return this.elements.find(({ attribs }) => attribs[name] === value)?.attribs ?? {};
	}

	/** Only the rules for a class or an id, and for every screen. */
	private readStyles(css: string): void {
		let depth = 0;
		for (const rule of css.replace(/\/\*[^]*?(\*\/|$)/g, '').split('}')) {
			const [selectors, ...bodies] = rule.split('{');
			for (const selector of depth || bodies.length !== 1 ? [] : selectors.split(',')) {
				const [style] = bodies;
				const within = selector
					.trim()
					.split(/[\s>]+/)
					.map((it) => it.replace(/^\w+(?=[.#])/, ''));
				const name = within.pop()!;
				if (!/^[.#]/.test(name) || !(HIDING.test(style) || STRIKING.test(style))) continue;
				this.styles.set(
					name,
					[...(this.styles.get(name) ?? []), { within, style }].slice(0, MAX_RULES),
				);
			}
			depth = Math.max(0, depth + bodies.length - 1);
		}
	}
}

function namesOf({ name, attribs: { class: classes = '', id } }: Element): string[] {
	return [name, `#${id}`, ...classes.split(/\s+/).map((it) => `.${it}`)];
}

/** An accordion hides each answer until its question is clicked. */
function opensOnClick(element: Element): boolean {
	const { name, attribs } = element;
	if (/^(region|tabpanel)$/.test(attribs.role) || attribs.hidden === 'until-found') return true;
	const before = elementBefore(element);
	if (!before) return false;
	const controls = elementsIn([before]).some(
		(it) => attribs.id && it.attribs['aria-controls'] === attribs.id,
	);
	const isPanel =
		name === 'dd' || /answer|panel|accordion|collapse|faq|content|body/i.test(attribs.class ?? '');
	return controls || (isPanel && /\?\W{0,3}$/.test(textOf(before).trim()));
}

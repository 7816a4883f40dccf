/** The one rule for what HTML hides from a reader, with as much CSS as that takes. */
export type Style = Record<string, string | undefined>;

const DECLARATION =
	/(?:^|;)\s*(display|visibility|opacity|overflow|(?:max-)?(?:height|width)|font-size|color|background|left|top|text-indent)(?:-[xy]|-color)?\s*:([^;!]*)/g;
const UNSEEN = /^(script|style|title|template|xml)$/;
const TINY = /^(?:0+(?:\.0+)?[a-z%]*|(?:1|0?\.\d+)p[xt])$/;

function parseStyle(css = ''): Style {
	const declarations = [...css.toLowerCase().matchAll(DECLARATION)];
	return Object.fromEntries(declarations.map(([, name, value]) => [name, value.trim()]));
}

/** The rules by selector. Those inside `@media` hold on some screens only. */
export function readRules(html: string): Map<string, Style> {
	const rules = new Map<string, Style>();
	const sheets = html.matchAll(/<!--[^]*?(?:-->|$)|<style\b[^<>]*>([^]*?)(?:<\/style|$)/gi);
	const css = [...sheets]
		.map(([, sheet]) => sheet)
		.join('')
		.slice(0, 100_000);
	let depth = 0;
	for (const block of css.replace(/\/\*[^]*?(?:\*\/|$)|<!--|-->/g, '').split('}')) {
		const pieces = block.split('{');
		const style = depth === 0 && pieces.length === 2 && parseStyle(pieces[1]);
		for (const selector of style ? pieces[0].split(/[,;]/) : []) {
			const name = selector.trim().replace(/^(?:[a-z]+[ >]+)+/, '');
			rules.set(name, { ...rules.get(name), ...style });
		}
		depth = Math.max(0, depth + pieces.length - 2);
	}
	return rules;
}

/** Layouts set a font size of 0 on a wrapper and undo it inside, so that is inherited. */
export function styleOf(
	tag: string,
	attributes: Style,
	rules: Map<string, Style>,
	outer: Style,
): Style {
	// A page may hide its body until a script has run.
	if (tag === 'body') return {};
	const classes = attributes.class?.split(/\s+/, 50).map((name) => `.${name}`) ?? [];
	const selectors = [...classes, `#${attributes.id}`].flatMap((name) => [name, tag + name]);
	const inherited = { 'font-size': outer['font-size'], color: attributes.color ?? outer.color };
	return Object.assign(
		inherited,
		...selectors.map((name) => rules.get(name)),
		parseStyle(attributes.style),
	);
}

/** The element is hidden, with all that is inside it. */
export function hidesElement(tag: string, attributes: Style, style: Style): boolean {
	const sizes = [style.height, style.width, style['max-height'], style['max-width']];
	return (
		UNSEEN.test(tag) ||
		'hidden' in attributes ||
		style.display === 'none' ||
		style.visibility === 'hidden' ||
		TINY.test(style.opacity ?? '') ||
		(style.overflow === 'hidden' && sizes.some((size = '') => TINY.test(size))) ||
		[style.left, style.top, style['text-indent']].some((offset = '') => /^-\d{3}/.test(offset))
	);
}

/** The element's own text is hidden, though an element inside it may show again. */
export function hidesText({ color = '', background, 'font-size': size = '' }: Style): boolean {
	return (
		TINY.test(size) ||
		color === 'transparent' ||
		(color === background && /^(#|rgb|white)/.test(color))
	);
}

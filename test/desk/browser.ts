import { DomUtils, parseDocument } from 'htmlparser2';

type Element = ReturnType<typeof DomUtils.findAll>[number];
type Fields = Record<string, string | string[] | File>;

const wordsOf = (element: Element) => DomUtils.textContent(element).replace(/\s+/g, ' ').trim();

/** A browser decodes a text field's entities, which this parser leaves, and drops its first line break. */
const contentOf = (field: Element) =>
	DomUtils.textContent(parseDocument(DomUtils.textContent(field))).replace(/^\n/, '');

/** Follows links and sends forms as a browser does, by what a person would read on them. */
export class Browser {
	cookie = '';
	response!: Response;
	html = '';

	constructor(public url: string) {}

	all(tag: string): Element[] {
		return DomUtils.findAll(({ name }) => name === tag, parseDocument(this.html).children);
	}

	/** With a space for each tag, and without the content of fields. */
	get text(): string {
		const spaced = this.html.replace(/<(style|textarea)[^]*?<\/\1>/g, '').replaceAll('<', ' <');
		return DomUtils.textContent(parseDocument(spaced)).replace(/\s+/g, ' ');
	}

	get typed(): string | undefined {
		const [field] = this.all('textarea');
		return field && contentOf(field);
	}

	get token(): string {
		return this.all('input').find(({ attribs }) => attribs.name === 'token')!.attribs.value;
	}

	async open(target: string = '?', init: RequestInit = {}): Promise<this> {
		const url = new URL(target, this.url).href;
		const headers = { cookie: this.cookie, referer: this.url, ...init.headers };
		this.response = await fetch(url, { ...init, headers, redirect: 'manual' });
		this.url = url;
		this.html = await this.response.text();
		this.cookie = this.response.headers.getSetCookie()[0]?.split(';')[0] ?? this.cookie;
		const location = this.response.headers.get('location');
		return location === null ? this : await this.open(location);
	}

	post(fields: Record<string, string>, headers: Record<string, string> = {}): Promise<this> {
		return this.open(this.url, { method: 'POST', body: new URLSearchParams(fields), headers });
	}

	follow(words: string): Promise<this> {
		return this.open(this.find('a', words).attribs.href);
	}

	press(words: string, given: Fields = {}): Promise<this> {
		const button = this.find('button', words);
		let form = button;
		while (form.name !== 'form') form = form.parent as Element;
		const fields: Fields = {};
		for (const control of DomUtils.findAll(({ attribs }) => 'name' in attribs, form.children)) {
			const { name, type, value = '', checked } = control.attribs;
			const isOff = /checkbox|radio|file/.test(type) && checked === undefined;
			if (control.name === 'textarea') fields[name] = contentOf(control);
			else if (control.name === 'input' ? !isOff : control === button) fields[name] = value;
		}
		const body = form.attribs.enctype ? new FormData() : new URLSearchParams();
		for (const [name, values] of Object.entries({ ...fields, ...given }))
			for (const value of [values].flat()) body.append(name, value as string);
		return form.attribs.method === 'post'
			? this.open(this.url, { method: 'POST', body })
			: this.open(`?${body}`);
	}

	private find(tag: string, words: string): Element {
		const found = this.all(tag).find((it) => wordsOf(it).includes(words));
		if (found) return found;
		throw new Error(`No ${tag} says "${words}". The page says: ${this.text}`);
	}
}

/** Just enough MIME to answer FETCH and SEARCH. Strings are latin1: one character a byte. */

export class Part {
	/** With the blank line that ends it. */
	readonly header: string;
	readonly body: string;

	constructor(source: string) {
		const blank = /(^|\n)\r?\n/.exec(source);
		const end = blank ? blank.index + blank[0].length : source.length;
		this.header = source.slice(0, end);
		this.body = source.slice(end);
	}

	/** Each field as written, folding and line end included. */
	get fields(): { name: string; line: string }[] {
		const lines = this.header.split(/(?<=\n)(?![ \t])/).filter((line) => line.includes(':'));
		return lines.map((line) => ({ name: line.split(':', 1)[0].trim().toLowerCase(), line }));
	}

	values(name: string): string[] {
		return this.fields
			.filter((field) => field.name === name.toLowerCase())
			.map(({ line }) => line.slice(line.indexOf(':') + 1))
			.map((value) => value.replace(/\r?\n/g, '').replace(/^[ \t]+/, ''));
	}

	value(name: string): string | undefined {
		return this.values(name)[0];
	}

	/** A field of the form `token; name=value`. */
	structured(name: string): { token: string; parameters: Map<string, string> } {
		const value = this.value(name) ?? '';
		const pairs = [...value.matchAll(/;\s*([^=;\s]+)\s*=\s*(?:"([^"]*)"|([^;\s]*))/g)];
		return {
			token: value.split(';')[0].trim().toLowerCase(),
			parameters: new Map(
				pairs.map(([, key, quoted, bare]) => [key.toLowerCase(), quoted ?? bare]),
			),
		};
	}

	get type(): string {
		const { token } = this.structured('content-type');
		return token.includes('/') ? token : 'text/plain';
	}

	get children(): Part[] {
		const boundary = this.structured('content-type').parameters.get('boundary');
		if (!boundary || !this.type.startsWith('multipart/')) return [];
		const escaped = boundary.replace(/\W/g, '\\$&');
		const [content] = this.body.split(new RegExp(`\\r?\\n--${escaped}--`));
		const pieces = content.split(new RegExp(`(?:^|\\r?\\n)--${escaped}[ \\t]*\\r?\\n`));
		return pieces.slice(1).map((piece) => new Part(piece));
	}

	/** The part with a number such as 2.1 (RFC 3501, 6.4.5). */
	find([index, ...rest]: number[]): Part | undefined {
		const { children } = this;
		const part = (children.length ? children : [this])[index - 1];
		if (!part || rest.length === 0) return part;
		return (part.type === 'message/rfc822' ? new Part(part.body) : part).find(rest);
	}
}

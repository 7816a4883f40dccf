import type { Withheld } from '../entry';

/** A source of any format, as the Markdown that the rules on facts read. */
export interface FactDocument {
	text: string;
	/** Where each line stood in its source, as in "Row 7". Markdown has its own line numbers. */
	places?: string[];
	/** What was left out on the way. Each has an empty line in `text`. */
	withheld?: Withheld[];
	warnings?: string[];
}

export class DocumentWriter {
	/** Where the lines that are written next stood. */
	place = '';
	/** Puts the lines that are written next under a bullet or a question. */
	indent = '';
	readonly warnings: string[] = [];
	private readonly lines: string[] = [];
	private readonly places: string[] = [];
	private readonly withheld: Withheld[] = [];

	line(markdown: string): void {
		this.lines.push(markdown && this.indent + markdown);
		this.places.push(this.place);
	}

	gap(): void {
		if (this.lines.at(-1)) this.line('');
	}

	paragraph(lines: string[]): void {
		this.gap();
		for (const line of lines) this.line(line);
		this.gap();
	}

	/** Writes a bullet or a question, and what `write` adds as all that stands under it. */
	nest(markdown: string, write: () => void): void {
		const { indent } = this;
		this.line(markdown);
		this.indent += '    ';
		write();
		this.indent = indent;
	}

	question(markdown: string, writeAnswer: () => void): void {
		this.gap();
		this.nest(`- Question: ${markdown}`, () => {
			this.paragraph(['Answer:']);
			writeAnswer();
		});
	}

	withhold(text: string, reason: string, warning?: string): void {
		// An empty line would end a table, and part its other rows from their header.
		this.line(this.lines.at(-1)?.endsWith('|') ? '|' : '');
		this.withheld.push({ line: this.lines.length, reason, text, warning });
	}

	finish(): FactDocument {
		const { places, withheld } = this;
		return { text: this.lines.join('\n'), places, withheld, warnings: [...new Set(this.warnings)] };
	}
}

/** Keeps text from being read as emphasis, a tag, a table or a comment. */
export function escaped(text: string): string {
	return text
		.replace(/[\s\u0085]+/g, ' ')
		.replace(/[\\*_`[\]<>~|#]|&(?=#?\w+;)|(?<!\S)[/;]|(?<=%)%/g, '\\$&');
}

/** Text of several lines, in which an empty line parts paragraphs and a star may be a bullet. */
export function escapedLines(text: string): string[] {
	return text.split(/\r\n?|\n/).map((line) => escaped(line.replace(/^\s*\* /, '- ')).trim());
}

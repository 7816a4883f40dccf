/** No line that a mail client writes about a quotation is longer. It bounds every pattern's cost. */
export const MAX_MARKER_CHARS = 400;

export const ADDRESS = /[^\s@<>]@[\w-]+\.\w/;
export const CLOCK = /\d[:h]\d\d(?!\d)|\b\d\d?\.\d\d(?![\d.])/;
export const YEAR_OR_DATE = /(?<!\d)(?:19|20)\d\d(?!\d)|\d\d?[./-]\d\d?[./-]\d\d/;

export function isBlank(line: string): boolean {
	return line.trim() === '';
}

/** ">From " is an mbox escape, and ">>> look <<<" is emphasis. */
export function isQuoted(line: string): boolean {
	return /^ {0,3}>(?!From )/.test(line) && !line.trimEnd().endsWith('<<');
}

export function isRule(line: string): boolean {
	return line.length <= MAX_MARKER_CHARS && /^[-_=*—─]{5,}$/.test(line.trim());
}

/** The first line from `start` on that is not blank, or the number of lines. */
export function skipBlank(lines: string[], start: number): number {
	let index = start;
	while (index < lines.length && isBlank(lines[index])) index++;
	return index;
}

/** The line as patterns see it, or '' when it is too long to be a marker. */
export function normalise(line: string): string {
	if (line.length > MAX_MARKER_CHARS) return '';
	return line
		.replace(/[\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g, '')
		.replace(/\s{2,}|[^\S ]/g, ' ')
		.trim();
}

/** The entries of a list as people type it: one a line, or with commas between. */
export function entriesOf(list: unknown, separator: RegExp = /[\n,]/): string[] {
	const parts: unknown[] = Array.isArray(list) ? list : String(list ?? '').split(separator);
	return parts.map((part) => String(part).trim()).filter(Boolean);
}

/** For entries that may hold a comma themselves. */
export function linesOf(list: unknown): string[] {
	return entriesOf(list, /\n/);
}

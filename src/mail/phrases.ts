/** A regular expression's source that matches any of the phrases, literally, the longest first. */
export function anyOf(phrases: readonly string[]): string {
	const longestFirst = [...phrases].sort((a, b) => b.length - a.length);
	const escaped = longestFirst.map((phrase) => phrase.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'));
	return `(?:${escaped.join('|')})`;
}

/** Reads a word list that is written as lines of comma-separated phrases. */
export function phrases(list: string): string[] {
	return list
		.split(/[,\n]/)
		.map((phrase) => phrase.trim())
		.filter(Boolean);
}

/** One pattern out of several, so that each can be written and explained on its own line. */
export function anyOf(...patterns: (RegExp | string)[]): string {
	const sources = patterns.map((pattern) =>
		typeof pattern === 'string' ? pattern : pattern.source,
	);
	return `(?:${sources.join('|')})`;
}

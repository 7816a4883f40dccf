/** What a part has beyond the approved content, which it holds whole. */
export interface Rest {
	/** Whether it is this footer and no more. For '', whether it is nothing. */
	is(footer: string): boolean;
	/** Itself as a footer. Empty where it carries on the last line, and so changes what that says. */
	footer: string;
}

/** The footer is exact. The blank space that sets it off is not, since a form field trims it. */
export function restOfCopy(approved: string, landed: string): Rest | undefined {
	// n8n indents the HTML that it adds its footer to.
	const copy = landed.startsWith(approved) ? landed : landed.trimStart();
	if (!copy.startsWith(approved)) return undefined;
	const rest = copy.slice(approved.length);
	return {
		is: (footer) => footer !== '' && footer === rest.trim(),
		footer: /^[ \t]*\n/.test(rest) || approved.endsWith('\n') ? rest.trim() : '',
	};
}

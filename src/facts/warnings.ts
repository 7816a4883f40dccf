import { unstatedLimits } from './limiting-headings';
import type { Entry, Withheld } from './outline';

const MAX_WARNINGS = 50;
const LONG_FACT = 400;

const DOUBTS: [RegExp, string][] = [
	[
		/^(it|they|this|these|that|those|dies|diese[rs]?) /i,
		'starts with a word that points at another line. Name the thing itself.',
	],
	[/\{\{|\?\?|\bxxx\b|lorem ipsum/i, 'seems to hold a placeholder.'],
	[
		/(^|: )(owner|author|created( by| time)?|last edited( by| time)?|tags|status|assignee): /i,
		'looks like a page property from an export. Delete it if customers should not read it.',
	],
	[/\ufffd|Ã[\u0080-\u00bf]|â€/, 'has garbled characters. Save the file as UTF-8.'],
	[
		/\b(password|passwort|secret|geheim|do not (share|tell)|don't (share|tell)|staff only|internally|our margin)\b|^private?:/i,
		'is quotable but looks private. If it is, start it with INTERNAL.',
	],
];

const PRIVATE_HEADING = /\b(staff|not for|drafts?|notizen)\b/i;

/** What looks wrong in a fact file. No warning quotes a withheld line. */
export function warningsFor(
	title: string | null,
	entries: Entry[],
	withheld: Withheld[],
): string[] {
	const warnings: string[] = [];
	if (!title) {
		warnings.push('The file has no title, so a sign-off passes only if it is configured.');
	}
	for (const { line, warning } of withheld) {
		if (warning) warnings.push(`Line ${line} ${warning}`);
	}
	for (const [{ line }, heading] of unstatedLimits(entries)) {
		warnings.push(
			`Line ${line} can be quoted without its heading "${heading}". If the heading limits the facts under it, write the limit into each.`,
		);
	}
	for (const entry of entries) {
		for (const doubt of doubtsAbout(entry)) warnings.push(`Line ${entry.line} ${doubt}`);
	}
	if (warnings.length <= MAX_WARNINGS) return warnings;
	return [...warnings.slice(0, MAX_WARNINGS), `And ${warnings.length - MAX_WARNINGS} more.`];
}

function doubtsAbout({ text, headings, mayContinueNote }: Entry): string[] {
	const doubts = DOUBTS.filter(([pattern]) => pattern.test(text)).map(([, doubt]) => doubt);
	if (mayContinueNote) doubts.push('is quotable. If it belongs to the note above, indent it.');
	if (text.length > LONG_FACT) doubts.push('is long, and a reply must keep all of it. Split it.');
	if (headings.some((heading) => PRIVATE_HEADING.test(heading))) {
		doubts.push('is quotable under a heading that looks private. Add INTERNAL to the heading.');
	}
	return doubts;
}

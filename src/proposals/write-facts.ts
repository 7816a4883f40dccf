import { escaped } from '../facts/formats/document';

/** A path through a menu is no markup, and people read this file. */
export const markdownOf = (text: string): string => escaped(text).replaceAll(' \\> ', ' > ');

export const comment = (text: string): string => `<!-- ${text.replace(/--+>?/g, '–')} -->`;

export const titleOf = (title: string | null | undefined): string[] =>
	title ? [`# ${markdownOf(title)}`] : [];

/**
 * Facts that stand alone, in blocks of Markdown. A section's name is only a comment: a heading
 * would be printed in each reply whose fact does not repeat its words.
 */
export function standaloneBlocks(facts: { section: string; new: string }[]): string[] {
	const sections = new Map<string, string[]>();
	for (const { section, new: text } of facts) {
		const lines = text.split('\n').map(markdownOf);
		const entry = lines.length > 1 ? `\n${lines.join('\n')}\n` : `- ${lines[0]}`;
		sections.set(section, [...(sections.get(section) ?? []), entry]);
	}
	return [...sections].flatMap(([section, entries]) => [
		...(section ? [comment(section)] : []),
		entries.join('\n').trim(),
	]);
}

export const fileOf = (blocks: string[]): string => `${blocks.join('\n\n')}\n`;

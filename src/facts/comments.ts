import { markerOfLine, opensSection } from './markers';

export interface Removed {
	line: number;
	reason: 'comment' | 'front matter' | 'code';
	text: string;
	warning?: string;
}

interface Uncommented {
	kept: string;
	/** From the first comment of the line on. */
	comment: string;
	closer?: string;
}

const PAIRS = new Map([
	['<!--', '-->'],
	['%%', '%%'],
	['/*', '*/'],
	['{>>', '<<}'],
	['<script', '</script>'],
	['<style', '</style>'],
]);
const OPENER =
	/(?<!\\)<(?:!--|script|style)|%%|\{>>|(?<=\S {2}|\w[.!?] )# |(?<!\S)\/\*|(?<!\S)\/\/|^\s{0,8}(?:;|\[(?:\/\/|comment)\]:)/;
/** Google Docs anchors a margin comment with "[a]", and Word with initials, as in "[SR1]". */
const ANCHORS = /\[(?:[a-z]{1,2}|[A-Z]{1,3}\d{1,3})\](?![(:[])/g;
const FIRST_MARGIN_COMMENT = /^ ?(\[(?:a|[A-Z]{1,3}1)\])(?![(:[])/;
const FENCE = /^\s{0,8}(```|~~~)/;

/** Blanks front matter, code blocks and comments. Line numbers stay as they are. */
export function removeComments(source: string[]): { lines: string[]; removed: Removed[] } {
	const removed: Removed[] = [];
	const frontMatter = frontMatterLength(source);
	let closer: string | undefined;
	let fence: string | undefined;
	let openedAt = 0;
	let inTable = false;
	const margin = marginComments(source);

	const lines = source.map((anchored, index) => {
		const line = index + 1;
		if (index >= margin) {
			if (anchored.trim()) removed.push({ line, reason: 'comment', text: anchored });
			return '';
		}
		const text = margin < source.length ? anchored.replace(ANCHORS, '') : anchored;
		if (!closer && !fence) openedAt = line;
		const fenceMark = closer ? undefined : FENCE.exec(text)?.[1];
		if (index < frontMatter || fence || fenceMark) {
			removed.push({ line, reason: index < frontMatter ? 'front matter' : 'code', text });
			if (fenceMark) fence = fence === fenceMark ? undefined : (fence ?? fenceMark);
			return '';
		}
		const result = withoutComments(text, closer);
		closer = result.closer;
		if (result.kept.trim() || result.kept === text) inTable = /^\s*\|/.test(result.kept);
		if (result.kept === text) return text;
		removed.push({ line, reason: 'comment', text });
		// A marker in a comment marks its line, or opens a section if that is all that it says.
		const marker = markerOfLine(text) ?? markerOfLine(result.comment);
		// An empty line would end the table, and part its other rows from their header.
		if (!result.kept.trim() && inTable) return '|';
		if (!marker || markerOfLine(result.kept) === marker) return result.kept;
		if (result.kept.trim()) return `${result.kept} (${marker.toUpperCase()})`;
		return marker === 'internal' && opensSection(text, true) && !closer ? 'INTERNAL' : '';
	});
	const unclosed = (closer ?? fence) && removed.find(({ line }) => line === openedAt);
	if (unclosed) unclosed.warning = `hides the rest of the file. Close it with ${closer ?? fence}`;
	return { lines, removed };
}

/** `closer` ends a comment that is still open; one that never ends hides the rest of the file. */
function withoutComments(text: string, open?: string): Uncommented {
	let [kept, rest, closer] = ['', text, open];
	let comment = open ? text : '';
	for (;;) {
		if (closer) {
			const end = rest.indexOf(closer);
			if (end < 0) return { kept, comment, closer };
			rest = rest.slice(end + closer.length);
		}
		const opener = OPENER.exec(rest);
		if (!opener) return { kept: kept + rest, comment };
		kept += rest.slice(0, opener.index);
		rest = rest.slice(opener.index + opener[0].length);
		comment ||= rest;
		closer = PAIRS.get(opener[0]);
		if (!closer) return { kept, comment };
	}
}

/** Where the margin comments start, which a text export lists at the end of the file. */
function marginComments(lines: string[]): number {
	const start = lines.findLastIndex((line) => FIRST_MARGIN_COMMENT.test(line));
	const anchor = FIRST_MARGIN_COMMENT.exec(lines[start] ?? '')?.[1];
	const isAnchored = anchor && lines.slice(0, start).some((line) => line.indexOf(anchor) > 1);
	return isAnchored ? start : lines.length;
}

function frontMatterLength(lines: string[]): number {
	const first = lines.findIndex((line) => line.trim());
	const mark = lines[first]?.trim();
	if (mark !== '---' && mark !== '+++') return 0;
	if (!/^(#|[\w-]{1,40} ?[:=])/.test(lines[first + 1] ?? '')) return 0;
	return lines.findIndex((line, index) => index > first && line.trim() === mark) + 1;
}

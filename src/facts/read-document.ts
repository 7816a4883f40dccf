import { stripVTControlCharacters } from 'node:util';
import { withoutHiddenCharacters } from '../text/hidden-characters';
import { readBlocks } from './blocks';
import { removeComments, type Removed } from './comments';
import type { FactDocument } from './formats/document';
import { inlineReferences, plainText } from './inline';
import { markerOfHeading } from './markers';
import { type Outline, readOutline } from './outline';
import { markPlainHeadings } from './plain-headings';
import { markQuestions } from './questions';
import { removeRegions } from './regions';
import { joinRunOns } from './run-ons';

/** Word saves its bullets as private-use characters. */
const WORD_BULLET = /[\uf0a7\uf0b7\uf0d8\uf0fc]/g;

/** The outline of one document, and its text as it is whatever its encoding and line ends. */
export function readDocument(document: FactDocument, today: string): Outline & { text: string } {
	const unixText = document.text.normalize('NFC').replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n');
	const text = withoutHiddenCharacters(
		stripVTControlCharacters(unixText).replace(WORD_BULLET, '•'),
	);
	const sourceLines = text.split('\n');
	const { lines, removed } = removeComments(sourceLines);
	const regions = removeRegions(lines, sourceLines);
	const blocks = markQuestions(readBlocks(inlineReferences(regions.lines)));
	const outline = readOutline(markPlainHeadings(joinRunOns(blocks)), today);
	return {
		...outline,
		text,
		title: outline.title ?? frontMatterTitle(removed),
		withheld: [...(document.withheld ?? []), ...removed, ...regions.removed, ...outline.withheld],
	};
}

function frontMatterTitle(removed: Removed[]): string | null {
	const entry = removed.find(
		({ reason, text }) => reason === 'front matter' && /^title ?[:=]/i.test(text),
	);
	const value =
		entry?.text
			.slice(0, 200)
			.replace(/^title ?[:=]/i, '')
			.trim() ?? '';
	const title = plainText(value.replace(/^(["'])(.*)\1$/, '$2'));
	return title && !markerOfHeading(title) ? title : null;
}

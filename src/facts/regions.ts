import { isPrivateName, roleOf } from './columns';
import { plainText } from './inline';
import { markerOfHeading, markerOfLine } from './markers';

export interface RegionLine {
	line: number;
	reason: string;
	text: string;
	warning?: string;
}

/** The index of the last line of a region, and what the owner should know about it. */
interface Region {
	last: number;
	reason?: string;
	warning?: string;
}

const MAX_NOTICE_LENGTH = 300;
const REST_OF_FILE =
	/\b((everything|anything|all) (below|after this|from here)|below this (line|point)|ab hier|alles (folgende|weitere)|tout ce qui suit|lo que sigue|a partir d(e aquí|aqui)|da qui in poi|quanto segue|vanaf hier|alles hieronder|tudo abaixo)(?!\p{L})/iu;
const START =
	/^\P{L}*((start|beginn?|anfang|début|in[ií]cio|inizio)( of)? \p{L}+|\p{L}+ (start|beginn?|anfang))\P{L}*$/iu;
const END = /^\P{L}*((ende?|fine?|fim|einde)( of)? \p{L}+|\p{L}+ ende?)\P{L}*$/iu;
const BOX_START = /(?<!\\)<(details|aside|blockquote|div|table)\b|^\s{0,8}::: ?\w/gi;
const BOX_END = /<\/(details|aside|blockquote|div|table)>|^\s{0,8}:::\s*$/gi;
const HIDDEN_BOX = /<div [^<>]*(\bhidden\b|display: ?none)/i;
const QUOTE = /^\s{0,8}>/;
const PROPERTY = /^[\p{L}\p{N} ./'’-]{1,40}: \S/u;
const NOTION_PROPERTY =
	/^(created|last edited|tags|status|statut|estado|stato|verification|assignee|erstellt|zuletzt bearbeitet|créé|dernière modification|étiquettes|creado|última edi|etiquetas|creato|ultima modifica|gemaakt|laatst bewerkt|criado)[^:]{0,15}:/i;
const CSV_HEADER = /^\p{L}[\p{L} ()]*([,;]\p{L}[\p{L} ()]*)+$/u;
const CELL_BREAK = /\||(?<=[\p{L}\d)]{2})\t/u;

/**
 * Blanks the marked parts of a file whose end is not a heading: a box, a block quote, a table,
 * a START and END pair, or the rest of the file. `source` still has its comments.
 */
export function removeRegions(
	lines: string[],
	source: string[],
): { lines: string[]; removed: RegionLine[] } {
	const kept = [...lines];
	const removed: RegionLine[] = [];
	const boxEnds = findBoxEnds(lines);
	const lastEnd = source.findLastIndex(isEndNotice);

	for (let index = 0; index < lines.length; index++) {
		const region =
			noticeRegion(source, index, lastEnd) ??
			containerRegion(lines, index, boxEnds) ??
			calloutRegion(lines, index, boxEnds) ??
			propertiesRegion(lines, index) ??
			tableRegion(lines, index) ??
			csvRegion(lines, index);
		if (!region) continue;
		for (let at = index; at <= region.last; at++) {
			const warning = at === index ? region.warning : undefined;
			if (kept[at].trim() || warning) {
				removed.push({
					line: at + 1,
					reason: region.reason ?? 'internal',
					text: kept[at],
					warning,
				});
			}
			kept[at] = '';
		}
		index = region.last;
	}
	return { lines: kept, removed };
}

function isNotice(line: string, wording: RegExp): boolean {
	return (
		line.length <= MAX_NOTICE_LENGTH && wording.test(line) && markerOfHeading(line) === 'internal'
	);
}

function isEndNotice(line: string): boolean {
	return isNotice(line, END);
}

function noticeRegion(source: string[], index: number, lastEnd: number): Region | undefined {
	const hidesRest = isNotice(source[index], REST_OF_FILE) && isAboutTheFile(source[index]);
	if (index < lastEnd && (hidesRest || isNotice(source[index], START))) {
		return { last: lastBefore(source, index, (line) => !isEndNotice(line)) + 1 };
	}
	if (!hidesRest) return undefined;
	const last = source.length - 1;
	const hidesHeading = source.slice(index + 1).some((line) => line.startsWith('#'));
	const warning = 'withholds the rest of the file. To end that, write END INTERNAL on a line.';
	return { last, warning: hidesHeading ? warning : undefined };
}

/** "INTERNAL: anything below £5 is free" is a note about prices. */
function isAboutTheFile(line: string): boolean {
	return !/\d|\bbelow (?!(is|are|this|here|internal)\b)\w/i.test(line);
}

function containerRegion(lines: string[], index: number, boxEnds: number[]): Region | undefined {
	const line = lines[index].slice(0, MAX_NOTICE_LENGTH);
	const inQuote = QUOTE.test(line);
	if (!inQuote && boxEnds[index] < index) return undefined;
	const text = plainText(line.replace(/^[\s>]+/, ''));
	const isCaption = /<summary|<th\b|\[!\w+\]|^\s*:::/i.test(line);
	const marker = isCaption ? markerOfHeading(text) : undefined;
	if (HIDDEN_BOX.test(line) && !inQuote) return { last: boxEnds[index] };
	if ((marker ?? markerOfLine(line, text)) !== 'internal') return undefined;
	// A marked bullet is one note among others.
	if (/^([-*+•]|\d{1,4}[.)]) /.test(text)) return undefined;
	const last = inQuote ? lastBefore(lines, index, (next) => QUOTE.test(next)) : boxEnds[index];
	if (last === index && !isCaption) return undefined;
	const warning = `withholds its box or quote down to line ${last + 1}. Move any facts out of it.`;
	return { last, warning: isCaption ? undefined : warning };
}

/** Notion exports a callout as an aside. Teams use them for remarks to each other. */
function calloutRegion(lines: string[], index: number, boxEnds: number[]): Region | undefined {
	if (!/^\s*<aside\b/i.test(lines[index])) return undefined;
	const warning = 'is a callout, and is withheld. If customers may read it, make it plain text.';
	return { last: Math.max(index, boxEnds[index]), reason: 'callout', warning };
}

/** Notion lists a page's properties under its title. */
function propertiesRegion(lines: string[], index: number): Region | undefined {
	if (!(lines[index - 1] || lines[index - 2])?.startsWith('# ')) return undefined;
	if (!PROPERTY.test(lines[index])) return undefined;
	const last = lastBefore(lines, index, (line) => PROPERTY.test(line));
	const hasKnown = lines.slice(index, last + 1).some((line) => NOTION_PROPERTY.test(line));
	return hasKnown ? { last, reason: 'page property' } : undefined;
}

/** For each line, where the innermost box around it ends, or -1. An unclosed box never ends. */
function findBoxEnds(lines: string[]): number[] {
	const open: { last: number }[] = [];
	const boxes = lines.map((line, index) => {
		line.match(BOX_START)?.forEach(() => open.push({ last: lines.length - 1 }));
		const box = open.at(-1);
		line.match(BOX_END)?.forEach(() => Object.assign(open.pop() ?? {}, { last: index }));
		return box;
	});
	return boxes.map((box) => box?.last ?? -1);
}

/** Word and Google Docs save tables with tabs, with no ruler, or with an empty header row. */
function tableRegion(lines: string[], index: number): Region | undefined {
	const isRow = (line = ''): boolean => CELL_BREAK.test(line);
	if (!isRow(lines[index])) return undefined;
	const above = lines.slice(Math.max(0, index - 2), index);
	const isFirst = !isRow(above.at(-1)) || !above.some((line) => /[\p{L}\d]/u.test(line));
	if (!isFirst || /\d|: /.test(lines[index])) return undefined;
	if (markerOfHeading(lines[index]) !== 'internal') return undefined;
	const last = lastBefore(lines, index, isRow);
	const warning = 'marks a column, so the whole table is withheld. Move that column out of it.';
	return last > index ? { last, warning } : undefined;
}

/** Among other text, a table with commas is read as plain lines, private column and all. */
function csvRegion(lines: string[], index: number): Region | undefined {
	const header = lines[index];
	if (header.length > MAX_NOTICE_LENGTH || !CSV_HEADER.test(header)) return undefined;
	if (!header.split(/[,;]/).some((name) => isPrivateName(name) || roleOf(name) === 'remarks'))
		return undefined;
	const last = lastBefore(lines, index, (line) => line.trim() !== '');
	const warning =
		'starts a table with a private column, which is withheld. Make it a source of its own.';
	return last > index ? { last, warning } : undefined;
}

function lastBefore(lines: string[], index: number, belongs: (line: string) => boolean): number {
	let last = index;
	while (last + 1 < lines.length && belongs(lines[last + 1])) last++;
	return last;
}

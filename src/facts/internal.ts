const IN_CAPITALS = /(?<![\p{L}\d])INTERNAL(?![\p{L}\d])/u;

/** At the start of a line, a sentence, a cell or a bracket, or after a dash or a colon. */
const OPENS =
	/(?:^\P{L}{0,20}|(?:[([{<|\t]|[.!?:;–—] |\s[-#/]{1,2})[\s*_]{0,4})internal(?![\p{L}\d])/iu;

/** At the end of a label or a line. In "docker.internal:80" it is part of a name. */
const CLOSES =
	/(?<![\p{L}\d./])internal(?: (?:use|only|notes?)(?!\p{L})|[*_]{0,3}(?: ?[:)\]|\t]| [-–—] |[\s.!]{0,4}$))/iu;

/**
 * Whether a line or a heading bears the one marker: INTERNAL in capitals, or in any case where a
 * label stands. In "Exclude internal traffic" it is a word like any other.
 */
export function isInternal(line: string): boolean {
	return /internal/i.test(line) && [IN_CAPITALS, OPENS, CLOSES].some((it) => it.test(line));
}

const BARE_MARKER =
	/^\P{L}*(for )?internal(\P{L}+(use|only|notes?( for .*)?|information|do not share))*(\P{L}*|[^:]*:)$/iu;

/** A marked line that says nothing itself, such as "INTERNAL USE ONLY", marks what follows. */
export function isBareMarker(line: string): boolean {
	return line.length <= 200 && BARE_MARKER.test(line);
}

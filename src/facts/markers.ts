import { EVERYDAY_THINGS, PRIVATE_THINGS } from './word-lists';

export type MarkerReason = 'internal' | 'todo';

const WORD_START = String.raw`(?<![\p{L}\d])`;
const WORD_END = String.raw`(?![\p{L}\d])`;

/** "Intern", "interne" and compounds such as "praxisintern", but not "überwintern". */
const GERMAN_INTERNAL = '(?:[a-zäöü]{3,20}(?<!w|pr|po))?intern(?:e[mnrs]?)?';
const INTERNAL = `internal|${GERMAN_INTERNAL}`;
const MARKERS: [MarkerReason, string][] = [
	['internal', `${INTERNAL}|internally|interna|confidential|vertraulich(?:e[mnrs]?)?`],
	['todo', 'todo|todos|to-do|fixme|tbd|tbc'],
];

const PRIVATE_PHRASE =
	'staff only|staff notes?|private notes?|not for customers|notes? to self|do not share|nur fürs? (?:das )?team|nicht für kunden';
const PRIVATE_HEADING = new RegExp(String.raw`^\P{L}{0,20}(?:private?|${PRIVATE_PHRASE}):?$`, 'iu');
const PRIVATE_LABEL = new RegExp(
	String.raw`(?:^\P{L}{0,20}|[(\[]|[.!?,;–—-] )(?:${PRIVATE_PHRASE})[*_]{0,3}(?:[:)\]]| [-–—] )`,
	'iu',
);
const TO_DO_LABEL = /(?:^\P{L}{0,20}|[([#] ?|[.!?,;–—-] )to do ?[:)\]]|^(?:\[ ?\] |☐)/iu;
const NOTICE_WORD =
	/^(use|only|notes?|staff|team|do|not|share|send|with|to|for|customers|start|begin|section|info|information|nur|für|nicht|kunden|notizen|hinweise|den|zum|gebrauch)$/i;
/** "The lines below are internal", but not "never sell below cost". */
const POINTS_DOWN =
	/\bbelow(?! (?!(is|are|this|here|internal)\b))|\bthe following\b(?! (day|week|month|year))|^following|\bfolgend|\bab hier|:$/i;
const NOTES_TITLE = /^\P{L}{0,20}\p{L}+ (notes|information|notizen|hinweise) [^:.!?]+$/iu;
/** What follows a marker in "internal use", "internal cost" or "interner Vermerk". */
const NOTE_NOUN =
	'only|use|note|memo(?!r)|comment|remark|info|cost|margin|gebrauch|notiz|hinweis|vermerk';

const EVERYDAY_USE = new RegExp(
	`${WORD_START}(?:${INTERNAL})(?= (?:${EVERYDAY_THINGS}|(?:and|or|&|und|oder) extern\\p{L}*)${WORD_END})`,
	'giu',
);
const PRIVATE_THING = new RegExp(`${WORD_START}${PRIVATE_THINGS}${WORD_END}`, 'iu');

const PATTERNS = MARKERS.map(([reason, words]) => {
	const word = `${WORD_START}(?:${words})${WORD_END}`;
	const places = [
		String.raw`^[^\p{L}]{0,20}${word}`,
		String.raw`(?:[(\[{<|#@\t]|[.!?,;:] |[-–—>→] )[\s*_]{0,4}(?:nur |for )?${word}`,
		String.raw`${word}[*_]{0,3} ?(?:[:)\]|]|[-–—] |${NOTE_NOUN})`,
		String.raw`\d[%€]? ${word}\.?$`,
	];
	return {
		reason,
		anywhere: new RegExp(word, 'iu'),
		shouted: new RegExp(`${WORD_START}(?:${words.toUpperCase()})${WORD_END}`, 'u'),
		placed: new RegExp(places.join('|'), 'iu'),
		beforeWord: new RegExp(String.raw`${word},? (?!note|only|notiz)\p{L}`, 'iu'),
	};
});

/** A line is marked by a marker in capitals, or in any case where a label would stand. */
export function markerOfLine(source: string, rendered = source): MarkerReason | undefined {
	return markerIn(source) ?? (rendered === source ? undefined : markerIn(rendered));
}

function markerIn(line: string): MarkerReason | undefined {
	if (PRIVATE_LABEL.test(line)) return 'internal';
	const found = PATTERNS.find(
		({ anywhere, shouted, placed }) =>
			anywhere.test(line) && (shouted.test(line) || placed.test(withoutEverydayUses(line))),
	);
	return found?.reason ?? (TO_DO_LABEL.test(line) ? 'todo' : undefined);
}

/** A heading is marked by a marker anywhere in it. */
export function markerOfHeading(heading: string): MarkerReason | undefined {
	if (PRIVATE_HEADING.test(heading) || PRIVATE_LABEL.test(heading)) return 'internal';
	if (/^to do:?$/i.test(heading)) return 'todo';
	return PATTERNS.find(
		({ anywhere, shouted }) =>
			anywhere.test(heading) &&
			(shouted.test(heading) || anywhere.test(withoutEverydayUses(heading))),
	)?.reason;
}

function withoutEverydayUses(text: string): string {
	return PRIVATE_THING.test(text) ? text : text.replace(EVERYDAY_USE, 'inner');
}

/** Whether the marker of a withheld line reads like a word of its sentence. */
export function mayBeEverydayWord(text: string): boolean {
	const [{ shouted, beforeWord }] = PATTERNS;
	return !shouted.test(text) && !/^[^:]{0,60}:/.test(text) && beforeWord.test(text);
}

/** A marked line that says nothing itself, such as "INTERNAL USE ONLY.", marks what follows. */
export function opensSection(line: string, isUnbulleted: boolean): boolean {
	const marker = line.length <= 200 && markerOfHeading(line);
	if (!marker) return false;
	const words = line.match(/\p{L}+/gu) ?? [];
	if (marker === 'todo') return isUnbulleted && words.join('').length <= 5;
	const isBare = words.every((word) => NOTICE_WORD.test(word) || markerOfHeading(word));
	return isUnbulleted
		? isBare || NOTES_TITLE.test(line) || POINTS_DOWN.test(line)
		: isBare && !/\p{Ll}/u.test(line);
}

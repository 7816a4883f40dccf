import { asksForSecrecy, isSecrecyMark } from './secrecy';
import {
	EVERYDAY_THINGS,
	EVERYDAY_THINGS_BEFORE,
	FOR_WORDS,
	IBERIAN_WORDS,
	NOT_FOR_CUSTOMERS,
	NOTE_WORDS,
	ONLY_WORDS,
	PRIVATE_THINGS,
	STAFF,
} from './word-lists';

export type MarkerReason = 'internal' | 'todo';

const WORD_START = String.raw`(?<![\p{L}\d])`;
const WORD_END = String.raw`(?![\p{L}\d])`;

/** "Intern", "interne" and compounds such as "praxisintern", but not "überwintern". */
const GERMAN_INTERNAL = '(?:[a-zäöü]{3,20}(?<!w|pr|po))?intern(?:e[mnrs]?)?';
const INTERNAL = `internal|intern[oa]s?|intern[it]|${GERMAN_INTERNAL}`;
const CONFIDENTIAL =
	'confidential|vertraulich(?:e[mnrs]?)?|confidentiel(?:le)?s?|confidencial(?:es)?|confidenzial[ei]|vertrouwelijke?';
const MARKERS: [MarkerReason, string][] = [
	['internal', `${INTERNAL}|internally|${CONFIDENTIAL}`],
	['todo', 'todo|todos|to-do|fixme|tbd|tbc'],
];

const FOR_STAFF = `(?:${FOR_WORDS} ){1,2}(?:l['’])?${STAFF}`;
const PRIVATE_NOTE = [
	`${NOTE_WORDS} ${FOR_STAFF}`,
	`(?:staff|team|private) ${NOTE_WORDS}`,
	`(?:team|mitarbeiter)-?${NOTE_WORDS}`,
	`${NOTE_WORDS} (?:privées?|privadas?|privat[ae]|riservat[ae])`,
].join('|');
const PRIVATE_PHRASE = `${PRIVATE_NOTE}|(?:for )?(?:staff|employees?) (?:use )?only|nur fürs? (?:das )?team|${NOT_FOR_CUSTOMERS}`;
/** Only at the start of a line: "API access (Team only)" speaks of a plan. */
const AUDIENCE = `(?:for )?(?:the )?(?:${STAFF}|admins?|office) (?:use |eyes )?only|${ONLY_WORDS} (?:${FOR_STAFF}|${STAFF})|for (?:the |our )?staff`;
const PRIVATE_HEADING = new RegExp(
	String.raw`^\P{L}{0,20}(?:private?|privé|privad[oa]|privato|riservato|${PRIVATE_PHRASE}|${AUDIENCE})\P{L}{0,5}$|\((?:private?|privé|privad[oa]|privato)\)|^🔒.*${STAFF}`,
	'iu',
);
const LABEL_END = String.raw`[*_]{0,3}(?: ?[:)\]]| [-–—] )`;
const PRIVATE_LABEL = new RegExp(
	String.raw`(?:^\P{L}{0,20}|[(\[]|[.!?,;–—-] )(?:${PRIVATE_PHRASE})${LABEL_END}|^\P{L}{0,20}(?:${AUDIENCE})${LABEL_END}`,
	'iu',
);
const SHOUTED_AUDIENCE = /\b(?:TEAM|STAFF|OFFICE|ADMIN) (?:USE )?ONLY\b/;
const NOTE_LABEL = new RegExp(
	String.raw`^\P{L}{0,20}(?:(?:${INTERNAL}|${CONFIDENTIAL}) ${NOTE_WORDS}|${NOTE_WORDS} \(?(?:${INTERNAL}|${CONFIDENTIAL})|${PRIVATE_NOTE}|${AUDIENCE}|staff only)${WORD_END}`,
	'iu',
);
const TO_DO_LABEL = /(?:^\P{L}{0,20}|[([#] ?|[.!?,;–—-] )to do ?[:)\]]|^(?:\[[ x]?\] |☐)/iu;
const NOTICE_WORD =
	/^(use|only|notes?|staff|team|do|not|share|send|with|to|for|customers|start|begin|section|info|information|nur|für|nicht|kunden|notizen|hinweise|den|zum|gebrauch|usage|à|uso|de|s[oó]lo|para|ad|per|notas?|información|informações|informazioni|informations|alleen|voor|gebruik|notities?|informatie|apenas)$/i;
/** "The lines below are internal", but not "never sell below cost". */
const POINTS_DOWN =
	/\bbelow(?! (?!(is|are|this|here|internal)\b))|\bthe following\b(?! (day|week|month|year))|^following|\bfolgend|\bab hier|ci-dessous|a continuación|di seguito|hieronder|a seguir|:$/i;
const NOTES_TITLE = /^\P{L}{0,20}\p{L}+ (notes|information|notizen|hinweise) [^:.!?]+$/iu;
/** What follows a marker in "internal use", "internal cost" or "interner Vermerk". */
const NOTE_NOUN =
	'only|use|note|memo(?!r)|comment|remark|info|cost|margin|gebrauch|notiz|hinweis|vermerk';

const EVERYDAY_USE = new RegExp(
	`${WORD_START}(?:${INTERNAL})(?= (?:${EVERYDAY_THINGS}|(?:and|or|&|und|oder) extern\\p{L}*)${WORD_END})|(?<=${WORD_START}${EVERYDAY_THINGS_BEFORE} )intern(?:[oae]s?|i)${WORD_END}`,
	'giu',
);
const IBERIAN = new RegExp(`${WORD_START}${IBERIAN_WORDS}${WORD_END}`, 'iu');
/** "Todos los días" and "TODO INCLUIDO", but not "Todo: revisar" or "TODO revisar". */
const ALL =
	/(?<![\p{L}([])[Tt]odos?(?![\p{L}:])|(?<=[\p{L},] |\()todos?(?=[ :])|TODOS?(?= (?:el|los?|os?|inclu|EL|LOS?|OS?|INCLU))/gu;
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

function markerIn(source: string): MarkerReason | undefined {
	const line = withoutIberianAll(source);
	if (PRIVATE_LABEL.test(line) || SHOUTED_AUDIENCE.test(line)) return 'internal';
	const found = PATTERNS.find(
		({ anywhere, shouted, placed }) =>
			anywhere.test(line) && (shouted.test(line) || placed.test(withoutEverydayUses(line))),
	);
	if (found) return found.reason;
	if (asksForSecrecy(line)) return 'internal';
	return TO_DO_LABEL.test(line) ? 'todo' : undefined;
}

/** A heading is marked by a marker anywhere in it. */
export function markerOfHeading(source: string): MarkerReason | undefined {
	const heading = withoutIberianAll(source);
	if (PRIVATE_HEADING.test(heading) || PRIVATE_LABEL.test(heading)) return 'internal';
	if (isSecrecyMark(heading)) return 'internal';
	if (/^to do:?$/i.test(heading)) return 'todo';
	return PATTERNS.find(
		({ anywhere, shouted }) =>
			anywhere.test(heading) &&
			(shouted.test(heading) || anywhere.test(withoutEverydayUses(heading))),
	)?.reason;
}

function withoutIberianAll(text: string): string {
	return /todo/i.test(text) && IBERIAN.test(text) ? text.replace(ALL, 'all') : text;
}

function withoutEverydayUses(text: string): string {
	return PRIVATE_THING.test(text) ? text : text.replace(EVERYDAY_USE, 'inner');
}

/** Whether the marker of a withheld line reads like a word of its sentence. */
export function mayBeEverydayWord(text: string): boolean {
	const [{ anywhere, shouted, beforeWord }] = PATTERNS;
	if (!anywhere.test(text)) return !PRIVATE_LABEL.test(text) && asksForSecrecy(text);
	return !shouted.test(text) && !/^[^:]{0,60}:/.test(text) && beforeWord.test(text);
}

/** A marked line that says nothing itself, such as "INTERNAL USE ONLY.", marks what follows. */
export function opensSection(line: string, isUnbulleted: boolean): boolean {
	const marker = line.length <= 200 && markerOfHeading(line);
	if (!marker) return false;
	const words = line.match(/\p{L}+/gu) ?? [];
	if (marker === 'todo') return isUnbulleted && words.join('').length <= 5;
	const isBare =
		PRIVATE_HEADING.exec(line)?.index === 0 ||
		isSecrecyMark(line) ||
		words.every((word) => NOTICE_WORD.test(word) || markerOfHeading(word));
	return isUnbulleted
		? isBare || NOTES_TITLE.test(line) || POINTS_DOWN.test(line)
		: isBare && !/\p{Ll}/u.test(line);
}

/** "Internal note: …" starts a note, which may go on for several paragraphs. */
export function startsNote(text: string): boolean {
	return NOTE_LABEL.test(text);
}

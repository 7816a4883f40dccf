export type MarkerReason = 'internal' | 'todo';

const MARKERS: [MarkerReason, string][] = [
	[
		'internal',
		'internal|intern|interne[mnrs]?|interna|(?:haus|firmen|team|betriebs)intern|confidential|vertraulich',
	],
	['todo', 'todo|todos|to-do|fixme|tbd'],
];

const PRIVATE_HEADING =
	/^(private|privat|staff only|not for customers|notes? to self|nur fürs? (das )?team):?$/i;
const NOTICE_WORD =
	/^(use|only|notes?|staff|team|do|not|share|send|with|to|for|customers|start|begin|section|info|information|nur|für|nicht|kunden|notizen|hinweise)$/i;

const WORD_START = String.raw`(?<![\p{L}\d])`;
const WORD_END = String.raw`(?![\p{L}\d])`;

const PATTERNS = MARKERS.map(([reason, words]) => {
	const word = `${WORD_START}(?:${words})${WORD_END}`;
	const places = [
		String.raw`^[^\p{L}]{0,20}${word}`,
		String.raw`(?:[(\[{<|#]|[.!?] |[-–—] )[\s*_]{0,4}(?:nur |for )?${word}`,
		String.raw`${word}[*_]{0,3} ?(?:[:)\]|]|only|use|note)`,
	];
	return {
		reason,
		anywhere: new RegExp(word, 'iu'),
		shouted: new RegExp(`${WORD_START}(?:${words.toUpperCase()})${WORD_END}`, 'u'),
		placed: new RegExp(places.join('|'), 'iu'),
	};
});

/** A line is marked by a marker in capitals, or in any case where a label would stand. */
export function markerOfLine(source: string, rendered = source): MarkerReason | undefined {
	return markerIn(source) ?? (rendered === source ? undefined : markerIn(rendered));
}

function markerIn(line: string): MarkerReason | undefined {
	if (/^[^\p{L}]{0,20}to do ?:|^\[ \] /iu.test(line)) return 'todo';
	return PATTERNS.find(
		({ anywhere, shouted, placed }) =>
			anywhere.test(line) && (shouted.test(line) || placed.test(line)),
	)?.reason;
}

/** A heading is marked by a marker anywhere in it. */
export function markerOfHeading(heading: string): MarkerReason | undefined {
	if (PRIVATE_HEADING.test(heading)) return 'internal';
	if (/^to do:?$/i.test(heading)) return 'todo';
	return PATTERNS.find(({ anywhere }) => anywhere.test(heading))?.reason;
}

/** A marked line that says nothing itself, such as "INTERNAL USE ONLY.", marks what follows. */
export function opensSection(line: string, isUnbulleted: boolean): boolean {
	const marker = line.length <= 100 && markerOfHeading(line);
	const words = line.match(/\p{L}+/gu) ?? [];
	if (marker !== 'internal') return !!marker && isUnbulleted && words.join('').length <= 5;
	const isBare = words.every((word) => NOTICE_WORD.test(word) || markerOfHeading(word));
	return isUnbulleted
		? isBare || /\b(below|following|folgend|ab hier)|:$/i.test(line)
		: isBare && !/\p{Ll}/u.test(line);
}

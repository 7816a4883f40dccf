import type { Entry, Withheld } from './entry';
import { MAX_FACT_LENGTH } from './fact';

const MARK = String.raw`\[\^[^\]\s]{1,40}\]|\[\d{1,2}\]|\(\*{1,3}\)|\*{1,3}|[†‡]|[⁰¹²³⁴-⁹]{1,2}`;
const NOTE = new RegExp(String.raw`^(${MARK})[:)]? ?(?=[^\s*])`, 'u');
/** A mark behind a word, or a bracketed one anywhere. The star of "2*3" is none. */
const REFERENCE = new RegExp(
	String.raw`(?:(?<=[^\s*])| (?=[[(†‡]|\*+\.?$))(${MARK})(?![\p{L}\d*])`,
	'gu',
);
const NOTE_IN_LINE = /[ (](\*{1,3}|[†‡]) ?\p{L}/u;
/** Marks with another use: "4* hotel", "grade A*", "20 m²", "[1]". */
const OTHER_USE = /(?<=(?:^|[ (])[1-7A])\*|[⁰¹²³⁴-⁹]|\[\d+\]/gu;
const UNIT_POWER = /(?<=(?:\d|\b)(?:[ckm]?m|ft))[²³]/;

interface Note {
	entry: Entry;
	text: string;
	parts: Entry[];
	isUsed?: boolean;
}

/** Puts each footnote into the facts that it limits. A fact whose note is missing is withheld. */
export function attachFootnotes(
	entries: Entry[],
	hidden: Withheld[],
): { entries: Entry[]; withheld: Withheld[] } {
	const notes = findNotes(entries);
	const hiddenMarks = new Map<string, number[]>();
	for (const { line, text } of hidden) {
		const mark = noteMark(text);
		if (mark) append(hiddenMarks, mark, line);
	}
	const noteParts = new Set([...notes.values()].flat().flatMap(({ parts }) => parts));
	const withheld: Withheld[] = [];
	const result = new Map(entries.map((entry) => [entry, entry]));

	for (const entry of entries.filter((candidate) => !noteParts.has(candidate))) {
		const whole = withNotes(entry, (mark) => noteFor(entry, mark, notes, hiddenMarks));
		if (whole) result.set(entry, whole);
		else {
			result.delete(entry);
			const warning = 'is left out: its footnote is missing or withheld. Write it into the fact.';
			withheld.push({ line: entry.line, reason: 'footnote', text: entry.text, warning });
		}
	}
	// The note of a private line is private too.
	const privateMarks = new Set(hidden.flatMap(({ text }) => marksIn(text)));
	for (const [mark, list] of notes) {
		for (const { entry, text, parts, isUsed } of list) {
			const isOrphan = !isUsed && (mark.startsWith('[^') || privateMarks.has(mark));
			if (isOrphan) withheld.push({ line: entry.line, reason: 'footnote', text });
			if (isOrphan || isUsed) parts.forEach((part) => result.delete(part));
		}
	}
	return { entries: [...result.values()], withheld };
}

function append<T>(lists: Map<string, T[]>, key: string, item: T): void {
	if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

function keyOf(mark: string): string {
	return mark.replace(/[()]/g, '').toLowerCase();
}

function noteMark(text: string): string | undefined {
	const mark = NOTE.exec(text)?.[1];
	return mark && keyOf(mark);
}

function marksIn(text: string): string[] {
	return [...text.replace(UNIT_POWER, '').matchAll(REFERENCE)].map((match) => keyOf(match[1]));
}

export function hasFootnote(text: string): boolean {
	return marksIn(text).length > 0;
}

function findNotes(entries: Entry[]): Map<string, Note[]> {
	const notes = new Map<string, Note[]>();
	let open: Note | undefined;
	for (const entry of entries) {
		const mark = noteMark(entry.ownText) ?? (entry.isLoneStar ? '*' : undefined);
		if (mark) {
			open = { entry, text: entry.ownText.replace(NOTE, ''), parts: [entry] };
			append(notes, mark, open);
		} else if (open && entry.parentLine === open.entry.line) {
			open.text += ` ${entry.ownText}`;
			open.parts.push(entry);
		}
	}
	return notes;
}

/** The next note with this mark, unless a withheld one comes first. */
function noteFor(
	{ line }: Entry,
	mark: string,
	notes: Map<string, Note[]>,
	hiddenMarks: Map<string, number[]>,
): Note | undefined {
	const candidates = notes.get(mark) ?? [];
	const note = candidates.find(({ entry }) => entry.line > line);
	if (!note) return mark.startsWith('[^') ? candidates[0] : undefined;
	const isShadowed = hiddenMarks.get(mark)?.some((at) => at > line && at < note.entry.line);
	return isShadowed ? undefined : note;
}

function withNotes(entry: Entry, find: (mark: string) => Note | undefined): Entry | undefined {
	const marked = [...entry.headings, entry.text].join('; ');
	const found = new Map<string, Note>();
	for (const mark of new Set(marksIn(marked))) {
		if (NOTE_IN_LINE.exec(entry.text)?.[1] === mark) continue;
		const note = find(mark);
		if (note) found.set(mark, note);
		else if (marksIn(marked.replace(OTHER_USE, '')).includes(mark)) return undefined;
	}
	if (!found.size) return entry;
	const unmarked = (text: string): string =>
		text.replace(REFERENCE, (whole, mark: string) => (found.has(keyOf(mark)) ? '' : whole));
	const notes = [...found.values()];
	const sentences = [unmarked(entry.text), ...notes.map((note) => note.text)];
	const text = sentences.map((part) => (/[.!?]$/.test(part) ? part : `${part}.`)).join(' ');
	if (text.length > MAX_FACT_LENGTH) return undefined;
	for (const note of notes) note.isUsed = true;
	return { ...entry, text, ownText: unmarked(entry.ownText) };
}

import type { Fact, Layout } from '../../facts/fact';
import { hasFootnote } from '../../facts/footnotes';
import { type Cues, cuesFor, EXCEPTION_MARKER, INNER_EXCEPTION_MARKER } from '../cues';
import { FRAME_LANGUAGES } from '../frames';
import { splitSentences } from '../sentences';
import type { Heading, Passage } from './passage';
import { cutRow } from './tables';

/** A fact with its passages, before they are tied to those of other facts. */
export interface CutFact {
	fact: Fact;
	layout: Layout;
	passages: Passage[];
	/** The reader of the file put the fact before it in front of it. */
	pointsBack: boolean;
	/** The owner marked it as an exception. */
	marked: boolean;
}

interface Place {
	/** The fact's number in its sheet, from 1. */
	number: number;
	previous?: Fact;
	/** Of a table row: the columns that name it. */
	keys?: number[];
}

/** Room in `position` for the passages of one fact. */
const PARTS = 1000;
const FULL_STOP = /[.!?。！？]["”’»)]?$|:\/\/\S+$/;
/** A line without a full stop is a note, unless it is longer than this. */
const TERSE_LENGTH = 160;
const LEADING_QUESTION = /^([^.!?]{8,200}\?) (?=\S)/;

/** `cues` is null for a language that has none: its paragraphs stay whole. */
export function cutFact(fact: Fact, layout: Layout, place: Place, cues: Cues | null): CutFact {
	const at = Math.max(0, fact.text.lastIndexOf(layout.ownText));
	const whole = !fact.text.includes(layout.ownText);
	const leadIn = fact.text.slice(0, at).trim();
	// An indented exception has become part of its rule's fact.
	const [rule, ...exceptions] = (whole ? fact.text : layout.ownText).split(INNER_EXCEPTION_MARKER);
	const behind = whole ? '' : fact.text.slice(at + layout.ownText.length).replace(/^\./, '');
	const rider = [...exceptions, behind.trim().replace(EXCEPTION_MARKER, withoutCapitals)]
		.join(' ')
		.trim();
	const pointsBack = leadIn !== '' && leadIn === place.previous?.text;
	const headings = headingsOf(layout.headings, pointsBack ? '' : leadIn);

	let own = rule.replace(EXCEPTION_MARKER, withoutCapitals);
	const marked = EXCEPTION_MARKER.test(rule);

	const row = layout.cells && place.keys && !whole ? cutRow(layout.cells, place.keys) : null;
	const question = row ? null : LEADING_QUESTION.exec(own);
	if (question) {
		headings.push({ text: question[1], needed: true });
		own = own.slice(question[0].length);
	}
	const isProse = !layout.cells && (FULL_STOP.test(own) || own.length > TERSE_LENGTH);
	const texts =
		row?.cells.map(({ text }) => text) ??
		(isProse && cues && !marked ? splitSentences(own, cues.hasOrdinals) : [own]);
	if (rider && texts.length === 1) texts[0] += ` ${rider}`;
	else if (rider) texts.push(rider);

	const passages = texts.map((text, part): Passage => ({
		id: `F${place.number}${texts.length > 1 ? letters(part) : ''}`,
		text,
		form: row ? 'cell' : isProse ? 'sentence' : 'line',
		fact,
		position: place.number * PARTS + part,
		headings,
		row: row?.row,
		brings: [],
	}));
	// A bare price list shows no language, and its notes must still go with its prices.
	const isNoteColumn = (name: string): boolean =>
		(cues ? [cues] : FRAME_LANGUAGES.map(cuesFor)).some((it) => it.isNoteColumn(name));
	const isLimit = (part: number): boolean =>
		(rider !== '' && part === texts.length - 1) || !!(row && isNoteColumn(row.cells[part].column));
	const limits = passages.filter((_, part) => isLimit(part));
	// The footnote of one column, such as "High season*", says nothing about the others.
	const isOfColumn =
		row && rider && ![row.row, ...layout.headings].some(hasFootnote) && texts.some(hasFootnote);
	for (const { text, brings } of passages) {
		brings.push(...(isOfColumn && !hasFootnote(text) ? limits.slice(0, -1) : limits));
	}
	if (rider && !row && passages.length > 1) limits[0].leansOn = passages.at(-2);
	return { fact, layout, passages, pointsBack, marked };
}

/** In capitals a marker is for us; otherwise it is the owner's wording. */
const withoutCapitals = (marker: string): string => (marker === marker.toUpperCase() ? '' : marker);

/** What the lead-in has beyond the headings, such as a parent bullet, becomes the innermost one. */
function headingsOf(names: string[], leadIn: string): Heading[] {
	let rest = leadIn;
	const headings = names.map((text) => {
		const leads = rest.startsWith(text);
		if (leads) rest = rest.slice(text.length).replace(/^:?\s*/, '');
		return { text, needed: leads || text.endsWith('?') };
	});
	return rest ? [...headings, { text: rest.replace(/:$/, ''), needed: true }] : headings;
}

function letters(index: number): string {
	const last = String.fromCharCode(97 + (index % 26));
	return index < 26 ? last : letters(Math.floor(index / 26) - 1) + last;
}

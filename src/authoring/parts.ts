import type { Line } from './lines';

/** What one call of the model is about. */
export interface Part {
	/** Its own lines, and those that are shown with them, in the source's order. */
	lines: Line[];
	/** The places of its first and its last own line. */
	from: number;
	to: number;
	/** The own lines for which facts are wanted. */
	open: number[];
}

/** The answer is about three times as long, and must fit the model's limit of output. */
const PART_CHARACTERS = 5000;
const PART_LINES = 80;
const NEIGHBOUR_CHARACTERS = 1200;

export const ownLines = ({ lines, from, to }: Part): Line[] =>
	lines.filter(({ at }) => at >= from && at <= to);

/** The nearest text on one side. Beside a long table that is its lead-in or its footnotes. */
function neighbours(texts: Line[], start: number, step: number): Line[] {
	const near: Line[] = [];
	for (let at = start, room = NEIGHBOUR_CHARACTERS; texts[at] && room > 0; at += step) {
		near.push(texts[at]);
		room -= texts[at].text.length + 40;
	}
	return near;
}

export function* partsOf(
	all: Line[],
	isOpen: (line: Line) => boolean = () => true,
): Iterable<Part> {
	const texts = all.filter(({ kind }) => kind === 'text');
	let next = 0;
	for (let from = 0; from < all.length;) {
		let to = from;
		for (let characters = 0, lines = 0; ; to++) {
			if (all[to].kind !== 'internal')
				[characters, lines] = [characters + all[to].text.length, lines + 1];
			const fullness = Math.max(characters / PART_CHARACTERS, lines / PART_LINES);
			const endsSection = all[to + 1]?.kind === 'heading' && all[to].kind !== 'heading';
			const isLastStretch = all.length - to < PART_LINES / 4;
			if (to === all.length - 1 || fullness >= (endsSection && !isLastStretch ? 0.75 : 1)) break;
		}
		const own = all.slice(from, to + 1);
		const before = neighbours(texts, next - 1, -1);
		while (texts[next]?.at <= to) next++;
		const shown = [...before, ...own, ...neighbours(texts, next, 1)];
		const places = new Set(shown.flatMap(({ at, above }) => [at, ...above]));
		const lines = [...places].sort((one, other) => one - other).map((at) => all[at]);
		const open = own.filter((line) => line.kind !== 'internal' && isOpen(line));
		yield { lines, from, to, open: open.map(({ at }) => at) };
		from = to + 1;
	}
}

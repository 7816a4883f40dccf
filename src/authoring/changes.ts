// What an import means for the facts that its source already has.
import { isProposal, type KeptFact } from './kept-fact';
import { pairUp } from './likeness';
import type { Line } from './lines';
import { ownLines, type Part, partsOf } from './parts';
import { type LeftReason, leftOut, type Reading, type Row } from './read-part';
import { eachInTurns } from '../turns';

/** A part as the store keeps it. It is finished once no line is open. */
export interface KeptPart extends Part {
	/** The open lines that no fact had. The others are open since a line beside them changed. */
	fresh: number[];
	left: [at: number, why: LeftReason][];
}

/** With no `to`, the fact is deleted. */
export interface Change {
	from: KeptFact;
	to?: KeptFact;
}

export interface ImportPlan {
	parts: KeptPart[];
	changes: Change[];
}

/** Old facts that a part's rows are compared with. */
const NEAREST = 200;

/**
 * The key of each line, and of each two lines of text that follow one another: "Price: 59" means
 * something else under another line. A row of a table means the same wherever it is sorted to.
 */
function marksOf(lines: Line[]): string[] {
	return lines.flatMap(({ at, key, kind }, index) => {
		const before = lines[index - 1];
		const follows = kind === 'text' && before?.kind === 'text' && before.at === at - 1;
		return follows ? [key, before.key + key] : [key];
	});
}

/** Null if the source is as it was, so that an import that is under way just goes on. */
export async function planImport(
	lines: Line[],
	earlier: KeptPart[],
	facts: KeptFact[],
): Promise<ImportPlan | null> {
	const [open, fresh, covered] = [new Set<string>(), new Set<string>(), new Set<string>()];
	const left = new Map<string, LeftReason>();
	const before: Line[] = [];
	await eachInTurns(earlier, (part) => {
		const reasons = new Map(part.left);
		for (const line of ownLines(part)) {
			const why = reasons.get(line.at);
			before.push(line);
			if (why) left.set(line.key, why);
			if (part.open.includes(line.at)) open.add(line.key);
			if (part.fresh.includes(line.at)) fresh.add(line.key);
		}
	});
	const isSame = (line: Line, at: number): boolean => line.key === before[at].key;
	if (lines.length === before.length && lines.every(isSame)) return null;
	const [had, has] = [new Set<string>(), new Set<string>()];
	await eachInTurns(marksOf(before), (mark) => had.add(mark));
	await eachInTurns(marksOf(lines), (mark) => has.add(mark));

	const plan: ImportPlan = { parts: [], changes: [] };
	const shaken = new Set<string>();
	await eachInTurns(facts, (fact) => {
		const { marks = [], state } = fact;
		const change = (fields: Partial<KeptFact>): number =>
			plan.changes.push({ from: fact, to: { ...fact, ...fields } });
		const lost = marks.filter((mark) => !has.has(mark));
		if (!lost.length) {
			for (const mark of marks) covered.add(mark);
			if (fact.outdated) change({ outdated: false });
		} else if (lost.some((mark) => had.has(mark))) {
			// Only what went just now counts, so a fact that a person kept stays in use.
			for (const mark of marks) shaken.add(mark);
			if (isProposal(fact) || state === 'closed') plan.changes.push({ from: fact });
			else if (state === 'active' || !fact.outdated) change({ state: 'stale', outdated: true });
		}
	});

	const isFresh = ({ key }: Line): boolean =>
		fresh.has(key) || !(covered.has(key) || left.has(key));
	const isOpen = (line: Line): boolean =>
		isFresh(line) || open.has(line.key) || (shaken.has(line.key) && line.kind !== 'heading');
	await eachInTurns(partsOf(lines, isOpen), (part) => {
		const reasons = ownLines(part).flatMap((line): KeptPart['left'] => {
			if (line.kind === 'internal') return [[line.at, 'internal']];
			const why = isOpen(line) || covered.has(line.key) ? undefined : left.get(line.key);
			return why ? [[line.at, why]] : [];
		});
		plan.parts.push({
			...part,
			fresh: part.open.filter((at) => isFresh(lines[at])),
			left: reasons,
		});
	});
	return plan;
}

/** The proposals that a part's rows make, each with the fact that it changes, and the finished part. */
export async function settlePart(
	part: KeptPart,
	reading: Reading,
	facts: KeptFact[],
): Promise<{ proposals: Omit<KeptFact, 'id' | 'source' | 'state'>[]; finished: KeptPart }> {
	const keys = new Set(ownLines(part).map(({ key }) => key));
	const taken = new Set(facts.filter(isProposal).map(({ replaces }) => replaces));
	const distance = ({ position }: KeptFact): number =>
		Math.abs(position - (part.from + part.to) / 2);
	const holding = facts.filter((it) => !it.outdated && it.marks?.some((mark) => keys.has(mark)));
	const outdated = facts
		.filter(({ id, state, outdated: is }) => is && state !== 'closed' && !taken.has(id))
		.sort((one, other) => distance(one) - distance(other));
	const pairs = await pairUp(reading.rows, [
		...outdated.slice(0, NEAREST),
		...holding.slice(0, NEAREST),
	]);

	const isNew = ({ source }: Row): boolean =>
		!source.length || source.some(({ at }) => part.fresh.includes(at));
	const rows = reading.rows.filter((row) => isNew(row) || pairs.get(row)?.outdated);
	const proposals = rows.map((row) => {
		const { source, ...wording } = row;
		const [marks, old] = [marksOf(source), pairs.get(row)];
		// A new line can also add a condition to a fact whose own lines are as they were.
		const isAmended = old?.state === 'active' && old.marks?.every((it) => marks.includes(it));
		const own = source.filter(({ at }) => part.open.includes(at));
		return {
			...wording,
			marks,
			position: (own.find(({ kind }) => kind !== 'heading') ?? own[0])?.at ?? part.from,
			replaces: old?.outdated || isAmended ? old?.id : undefined,
		};
	});

	const covered = new Set(holding.flatMap(({ marks = [] }) => marks));
	const open = ownLines(part).filter(({ at, key }) => part.open.includes(at) && !covered.has(key));
	const used = new Set(rows.flatMap(({ source }) => source.map(({ at }) => at)));
	const left = part.left.filter(([at]) => !used.has(at));
	for (const { line, why } of leftOut(open, { ...reading, rows })) left.push([line.at, why]);
	left.sort(([one], [other]) => one - other);
	return { proposals, finished: { ...part, open: [], fresh: [], left } };
}

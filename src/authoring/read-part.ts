import { numbered } from '../model/ask-for-list';
import { type Fields, isFields, readModelJson } from '../model/json';
import type { Model } from '../model/model';
import { languageOf } from '../text/language';
import { checkRow } from './check-row';
import { importPrompt } from './import-prompt';
import { pairUp } from './likeness';
import type { Line } from './lines';
import type { Part } from './parts';
import { unreadableAnswer } from './prompt';
import { eachInTurns } from '../turns';
import { isLanguage, isLink, oneLine, type Wording, wordingOf } from './wording';

/** Line 1 of the prompt is `lines[0]`. */
export type ImportModel = Model<{ lines: string[] }>;

/** `internal` was never shown to the model, and `missed` is what it passed over twice. */
export type LeftReason = 'internal' | 'staff' | 'heading' | 'other' | 'missed';

export interface Row extends Wording {
	source: Line[];
	/** The texts of those lines. */
	lines: string[];
	problem?: string;
}

export interface Reading {
	rows: Row[];
	/** The model's reasons, by the line's place. */
	left: Map<number, LeftReason>;
}

const MAX_HALVINGS = 2;
const MAX_ROWS = 500;

/** Has the model propose facts for a part's open lines. What fails a check gets one more try. */
export async function readPart(
	part: Part,
	model: ImportModel,
	instructions = '',
): Promise<Reading> {
	const shown = part.lines.filter(({ kind }) => kind !== 'internal');
	const lines = shown.map(({ text }) => text);
	const numberOf = (line: Line): number => shown.indexOf(line) + 1;

	async function ask(open: Line[], faults: string[] = []): Promise<Reading | null> {
		const prompt = importPrompt(shown, open, faults, instructions);
		const answer = readModelJson(await model({ prompt, lines }), (fields) =>
			Array.isArray(fields.rows) && fields.rows.length <= MAX_ROWS ? fields : null,
		);
		return answer && (await readingOf(answer, shown, open));
	}

	/** The usual cause of an answer that cannot be read is that it was cut off. */
	async function read(open: Line[], halvings: number): Promise<Reading> {
		const first = await ask(open);
		if (first) return await mended(first, open);
		if (halvings === MAX_HALVINGS) throw unreadableAnswer();
		const half = Math.ceil(open.length / 2);
		const upper = await read(open.slice(0, half), halvings + 1);
		return half < open.length ? joined(upper, await read(open.slice(half), halvings + 1)) : upper;
	}

	async function mended(first: Reading, open: Line[]): Promise<Reading> {
		const failed = first.rows.filter(({ problem }) => problem);
		const missed = leftOut(open, first).filter(({ why }) => why === 'missed');
		const faults = [
			...failed.map(({ topic, text, source, problem }) => {
				return `${JSON.stringify({ topic, text, lines: source.map(numberOf) })} ${problem}`;
			}),
			...missed.map(({ line }) => `Line ${numberOf(line)} is in no row, and not in "left".`),
		];
		const second = faults.length ? await ask(open, faults) : null;
		if (!second) return first;
		const sound = first.rows.filter(({ problem }) => !problem);
		const fresh = second.rows.filter(({ text }) => !sound.some((it) => it.text === text));
		const replaced = new Set((await pairUp(fresh, failed)).values());
		const kept = first.rows.filter((row) => !replaced.has(row));
		return joined({ ...first, rows: kept }, { ...second, rows: fresh });
	}

	const open = shown.filter(({ at }) => part.open.includes(at));
	return open.length ? await read(open, 0) : { rows: [], left: new Map() };
}

/** Rows with the same text become one, which has the lines of both. */
function joined(...readings: Reading[]): Reading {
	const rows = new Map<string, Row>();
	for (const row of readings.flatMap((it) => it.rows)) {
		const same = rows.get(row.text);
		const source = [...new Set([...row.source, ...(same?.source ?? [])])];
		source.sort((one, other) => one.at - other.at);
		const better = same && !same.problem ? same : row;
		rows.set(row.text, { ...better, source, lines: source.map(({ text }) => text) });
	}
	return { rows: [...rows.values()], left: new Map(readings.flatMap((it) => [...it.left])) };
}

async function readingOf(answer: Fields, shown: Line[], open: Line[]): Promise<Reading> {
	const reading: Reading = { rows: [], left: new Map() };
	await eachInTurns([answer.rows].flat().filter(isFields), (entry) => {
		const { link, language, ...wording }: Wording = wordingOf(entry);
		const cited = numbered(entry.lines, shown);
		if (!wording.text || (cited.length && !cited.some((line) => open.includes(line)))) return;
		const codes = [language, oneLine(answer.language)].map((it) => it?.toLowerCase().split('-')[0]);
		const code = codes.find((it) => it && isLanguage(it)) ?? languageOf(wording.text);
		const whole = {
			...wording,
			...(link && isLink(link) && { link }),
			...(code && { language: code }),
		};
		reading.rows.push({ ...whole, ...checkRow(whole, cited, shown), lines: [] });
	});
	for (const { line, why } of [answer.left].flat().filter(isFields)) {
		const reason = why === 'staff' || why === 'heading' ? why : 'other';
		for (const { at } of numbered(line, shown)) reading.left.set(at, reason);
	}
	return joined(reading);
}

/** Those of the lines that are in no row. */
export function leftOut(lines: Line[], { rows, left }: Reading): { line: Line; why: LeftReason }[] {
	const used = new Set(rows.flatMap(({ source }) => source.map(({ at }) => at)));
	return lines
		.filter(({ at }) => !used.has(at))
		.map((line) => {
			if (line.kind === 'internal') return { line, why: 'internal' };
			// With a number in it, it may be the first row of a table that has no header.
			const isBare = line.kind === 'heading' && (!/\d/.test(line.text) || !line.text.includes('|'));
			return { line, why: left.get(line.at) ?? (isBare ? 'heading' : 'missed') };
		});
}

import { createHash } from 'node:crypto';
import { Problem } from '../problem';
import { Recent } from '../recent';
import { attachReading } from './citations';
import { dayOf } from './dates';
import { decodeFactFile, refuseOversize } from './decode';
import type { Fact, FactSheet } from './fact';
import { checkSource, isWord, type Source, textDocument } from './formats/source';
import type { Columns } from './formats/table';
import { readDocuments, type Reading } from './reading';
import { type Job, readInWorker, readSources } from './worker';

export { decodeFactFile };
export type { Columns, Fact, FactSheet, Source };

export interface ReadOptions extends Omit<Source, 'content'> {
	/** Headings. If any is given, only the facts under them are quotable. */
	sections?: string[];
	/** The day, as 2026-12-31, on which a fact must be valid. Default: today in `timeZone`. */
	today?: string;
	timeZone?: string;
}

export const NO_TITLE = 'The file has no title, so a sign-off passes only if it is configured.';

const MAX_WARNINGS = 50;
const MAX_SOURCES = 20;
/** Up to here, reading takes less time than starting a thread. */
const SMALL_BYTES = 20_000;

const sheets = new Recent<{ sheet?: FactSheet; pending?: Promise<FactSheet> }>(16);

/** Reads a fact file of any format but Word. The result is shared and must not be changed. */
export function loadFacts(source: string | Buffer, options: ReadOptions = {}): FactSheet {
	const job = jobOf(source, options);
	const cached = sheets.get(keyOf(job), () => ({}));
	cached.sheet ??= sheetOf(
		readDocuments([textDocument(job.sources[0], job)], job.sections, job.today),
	);
	return cached.sheet;
}

/** Reads one fact file of any format, or several into one sheet, and leaves the event loop free. */
export async function readFacts(
	source: string | Buffer | Source[],
	options: ReadOptions = {},
): Promise<FactSheet> {
	return await read(jobOf(source, options));
}

/** Reads the texts of an earlier reading, which may be longer than their sources were. */
export function readFactsAgain(
	texts: string[],
	sections: string[],
	today: string,
): Promise<FactSheet> {
	const sources = texts.map((content) => ({ content, fileName: 'facts.md' }));
	return read({ sources, sections, today });
}

async function read(job: Job): Promise<FactSheet> {
	const cached = sheets.get(keyOf(job), () => ({}));
	const isSmall = sizeOf(job.sources) <= SMALL_BYTES && !job.sources.some(isWord);
	if (cached.sheet) return cached.sheet;
	cached.pending ??= (isSmall ? readSources(job) : readInWorker(job))
		.then((reading) => (cached.sheet = sheetOf(reading)))
		.finally(() => delete cached.pending);
	return await cached.pending;
}

function jobOf(source: string | Buffer | Source[], options: ReadOptions): Job {
	const { fileName, columns, timeZone, today = dayOf(new Date(), timeZone) } = options;
	const sources = Array.isArray(source) ? source : [{ content: source, fileName, columns }];
	if (!sources.length || sources.length > MAX_SOURCES) {
		throw new Problem('factFileMissing', `Facts need from 1 to ${MAX_SOURCES} sources.`);
	}
	sources.forEach(checkSource);
	refuseOversize(
		sizeOf(sources.filter((it) => !isWord(it))),
		sources.length > 1 ? 4_000_000 : undefined,
	);
	const sections = (options.sections ?? []).map((name) => name.trim()).filter(Boolean);
	return { sources, sections, today, timeZone };
}

function sizeOf(sources: Source[]): number {
	return sources.reduce((sum, { content }) => sum + content.length, 0);
}

function keyOf({ sources, ...settings }: Job): string {
	const hash = createHash('sha256').update(JSON.stringify(settings));
	for (const { content, ...about } of sources) {
		hash.update(JSON.stringify([about, typeof content, content.length])).update(content);
	}
	return hash.digest('hex');
}

function sheetOf(reading: Reading): FactSheet {
	const { title, digest } = reading;
	const sheet: FactSheet = { title, digest, facts: [], withheld: [], warnings: [] };
	const ofWithheld: string[] = [];
	const ofFacts: string[] = [];
	for (const { line, place, warnings, quotable, withheld } of reading.lines) {
		if (quotable) sheet.facts.push(quotable.fact);
		if (withheld) sheet.withheld.push({ line, reason: withheld.reason });
		for (const warning of warnings) (quotable ? ofFacts : ofWithheld).push(`${place} ${warning}`);
	}
	const all = [...(title ? [] : [NO_TITLE]), ...reading.warnings, ...ofWithheld, ...ofFacts];
	sheet.warnings = all.slice(0, MAX_WARNINGS);
	if (all.length > MAX_WARNINGS) sheet.warnings.push(`And ${all.length - MAX_WARNINGS} more.`);
	attachReading(sheet, reading);
	return sheet;
}

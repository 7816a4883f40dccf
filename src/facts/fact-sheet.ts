import { createHash, type Hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Problem } from '../problem';
import { Recent } from '../recent';
import { Assembly, NO_TITLE, type Settings } from './assemble';
import type { Columns } from './columns';
import { dayOf } from './dates';
import type { Fact, FactSheet } from './fact';
import { checkSource, isWord, type Source, textDocument } from './source';
import { readInWorker } from './worker';

export { NO_TITLE };
export type { Columns, Fact, FactSheet, Source };

export interface ReadOptions extends Pick<Source, 'fileName' | 'link' | 'columns'> {
	/** Headings. If any is given, only the facts under them are quotable. */
	sections?: string[];
	/** The day, as 2026-12-31, on which a fact must be valid. Default: today in `timeZone`. */
	today?: string;
	timeZone?: string;
}

const MAX_SOURCES = 1000;
const MAX_TOTAL_BYTES = 100_000_000;
/** Up to here, reading takes less time than starting a thread. */
const SMALL_BYTES = 20_000;
/** In characters. With their search indexes, the sheets take about 14 bytes for each. */
const CACHE_SIZE = 5_000_000;

/** The day is no part of the key, so a new day replaces a sheet. */
const sheets = new Recent<{ today: string; sheet: FactSheet }>(CACHE_SIZE);
const pending = new Map<string, Promise<FactSheet>>();

/** Reads a source of any format but Word. The result is shared and must not be changed. */
export function loadFacts(content: string | Buffer, options: ReadOptions = {}): FactSheet {
	const [settings, [source]] = [settingsOf(options), sourcesOf(content, options)];
	const key = hashed(newHash(settings), source).digest('hex');
	const read = (): FactSheet =>
		new Assembly([source], settings).add(textDocument(source, settings.timeZone), 0).finish();
	return cached(key, settings) ?? keep(key, settings, read());
}

/** Reads a source of any format, or several into one sheet, and leaves the event loop free. */
export async function readFacts(
	content: string | Buffer | Source[],
	options: ReadOptions = {},
): Promise<FactSheet> {
	const [settings, sources] = [settingsOf(options), sourcesOf(content, options)];
	const isSmall = sizeOf(sources) <= SMALL_BYTES && !sources.some(isWord);
	const hash = newHash(settings);
	for (const source of sources) {
		hashed(hash, source);
		if (!isSmall) await nextTurn();
	}
	const key = hash.digest('hex');
	const sheet = cached(key, settings) ?? pending.get(key + settings.today);
	if (sheet) return await sheet;
	const reading = (
		isSmall ? new Assembly(sources, settings).read() : readInWorker(sources, settings)
	)
		.then((it) => keep(key, settings, it))
		.finally(() => pending.delete(key + settings.today));
	pending.set(key + settings.today, reading);
	return await reading;
}

function settingsOf({
	sections = [],
	timeZone,
	today = dayOf(new Date(), timeZone),
}: ReadOptions): Settings {
	return { sections: sections.map((name) => name.trim()).filter(Boolean), today, timeZone };
}

function sourcesOf(
	content: string | Buffer | Source[],
	{ fileName, link, columns }: ReadOptions,
): Source[] {
	const sources = Array.isArray(content)
		? content.map((it) => ({ columns, ...it }))
		: [{ content, fileName, link, columns }];
	if (!sources.length || sources.length > MAX_SOURCES) {
		throw new Problem('factFileMissing', `Facts need from 1 to ${MAX_SOURCES} sources.`);
	}
	sources.forEach(checkSource);
	if (sizeOf(sources) <= MAX_TOTAL_BYTES) return sources;
	throw new Problem(
		'factFileTooLarge',
		`The sources have over ${MAX_TOTAL_BYTES / 1_000_000} MB in all. Pass fewer.`,
	);
}

function sizeOf(sources: Source[]): number {
	return sources.reduce((sum, { content }) => sum + content.length, 0);
}

function newHash({ sections, timeZone }: Settings): Hash {
	return createHash('sha256').update(JSON.stringify([sections, timeZone]));
}

function hashed(hash: Hash, { content, ...about }: Source): Hash {
	return hash.update(JSON.stringify([about, typeof content, content.length])).update(content);
}

function cached(key: string, { today }: Settings): FactSheet | undefined {
	const found = sheets.get(key);
	return found?.today === today ? found.sheet : undefined;
}

function keep(key: string, { today }: Settings, sheet: FactSheet): FactSheet {
	const overhead = 100 * (sheet.facts.length + sheet.withheld.length + 10);
	sheets.set(
		key,
		{ today, sheet },
		sheet.facts.reduce((sum, it) => sum + it.text.length + it.context.length, overhead),
	);
	return sheet;
}

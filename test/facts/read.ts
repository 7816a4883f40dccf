import { loadFacts, type ReadOptions } from '../../src/facts/fact-sheet';

export const TODAY = '2026-06-15';

export const sheetOf = (source: string | Buffer, fileName?: string, options: ReadOptions = {}) =>
	loadFacts(source, { fileName, today: TODAY, ...options });

export const textsOf = (...given: Parameters<typeof sheetOf>) =>
	sheetOf(...given).facts.map(({ text }) => text);

import { setImmediate } from 'node:timers/promises';
import type { IDataObject, IExecuteFunctions } from 'n8n-workflow';
import { entriesOf, linesOf } from '../../src/entries';
import { MAX_FACT_FILE_BYTES } from '../../src/facts/decode';
import type { Source } from '../../src/facts/fact-sheet';
import type { Records } from '../../src/facts/records';
import { type LoadedFacts, loadSources } from '../../src/flows/facts';
import { Problem } from '../../src/problem';
import { fileSource, sourceReader, textSource } from '../shared/fact-file';
import { badParameter, textOf, wholeNumberIn } from '../shared/parameters';
import { MAX_ROW_INPUTS } from './properties';

const ROWS_PER_TURN = 2000;

/** Gives each item's facts. Items with the same settings share one reading. */
export function factsLoader(context: IExecuteFunctions): (index: number) => Promise<LoadedFacts> {
	const mainSource = sourceReader(context);
	let last: { key: unknown[]; loaded: Promise<LoadedFacts> } | undefined;

	const load = async (index: number, options: IDataObject): Promise<LoadedFacts> => {
		const columns = {
			quotable: entriesOf(context.getNodeParameter('columns', index, '') || options.columns),
			validFrom: textOf(options.validFrom),
			validUntil: textOf(options.validUntil),
		};
		const count = rowInputs(context);
		const first = count ? await rowSources(context, count) : [await mainSource(index)];
		const files = await Promise.all(
			linesOf(options.moreFiles).map((path) => fileSource(context, path)),
		);
		const text = options.moreFacts
			? [{ fileName: 'More Facts', ...textSource(options.moreFacts) }]
			: [];
		const all = [...first, ...files, ...text];
		const sources = all.map((it) => ({
			...it,
			columns: { ...columns, areShared: all.length > 1 },
		}));
		return await loadSources(sources, linesOf(options.sections), context.getTimezone());
	};

	return (index) => {
		const options = context.getNodeParameter('options', index, {});
		const parameter = (name: string): unknown => context.getNodeParameter(name, index, '');
		const { question: _, instructions: __, ...reading } = options;
		const isOwnFile = parameter('factSource') === 'binary';
		const key = [
			isOwnFile && index,
			JSON.stringify(reading),
			...['factsText', 'factsFile', 'columns'].map(parameter),
		];
		if (!last?.key.every((part, at) => part === key[at]))
			last = { key, loaded: load(index, options) };
		return last.loaded;
	};
}

/** Gives the rows of the Records input, with each item's settings. */
export function recordsLoader(context: IExecuteFunctions): (index: number) => Records | undefined {
	return (index) => {
		const parameter = (name: string): unknown => context.getNodeParameter(name, index, '');
		if (parameter('useRecords') !== true) return undefined;
		const ownerField = textOf(parameter('ownerField'));
		const templates = linesOf(parameter('recordTemplates'));
		const fields = entriesOf(parameter('recordFields'));
		if (!ownerField) throw badParameter('Owner Field', "the field with the customer's address");
		if (!templates.length && !fields.length) {
			throw badParameter(
				'Record Fields',
				'the fields that a customer may read, unless there are Record Templates',
			);
		}
		const rows = rowsAt(context, 1 + rowInputs(context));
		return { rows, ownerField, templates, fields, timeZone: context.getTimezone() };
	};
}

function rowInputs(context: IExecuteFunctions): number {
	if (context.getNodeParameter('factSource', 0, '') !== 'rows') return 0;
	const count = context.getNodeParameter('options.rowInputs', 0, 1);
	return wholeNumberIn(count, 'Row Inputs', 1, MAX_ROW_INPUTS);
}

/** With Always Output Data, a look-up that finds nothing gives one empty item. */
export function rowsAt(context: IExecuteFunctions, input: number): object[] {
	let items;
	try {
		items = context.getInputData(input);
	} catch {
		// n8n throws for an input that nothing is wired to.
		return [];
	}
	return items.map(({ json }) => json).filter((row) => Object.keys(row).length);
}

async function rowSources(context: IExecuteFunctions, count: number): Promise<Source[]> {
	const sources: Source[] = [];
	for (let input = 1; input <= count; input++) {
		const fileName = count > 1 ? `Rows ${input}` : 'Rows';
		// A node runs once for each mail of a batch, and gives all its rows each time.
		const rows = new Set<string>();
		let size = 0;
		for (const [at, row] of rowsAt(context, input).entries()) {
			if (at % ROWS_PER_TURN === ROWS_PER_TURN - 1) await setImmediate();
			const json = JSON.stringify(row);
			if (!rows.has(json)) size += json.length + 1;
			rows.add(json);
			if (size >= MAX_FACT_FILE_BYTES) {
				throw new Problem(
					'factFileTooLarge',
					`The input ${fileName} has over ${MAX_FACT_FILE_BYTES / 1_000_000} MB of rows. Fetch fewer rows or columns.`,
				);
			}
		}
		if (rows.size) sources.push({ content: `[${[...rows].join(',')}]`, fileName });
	}
	if (sources.length) return sources;
	throw new Problem(
		'noRows',
		'No rows reached the input Rows. Wire the node that fetches them from the trigger to that input, and check that it finds some.',
	);
}

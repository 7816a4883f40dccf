import { setImmediate } from 'node:timers/promises';
import type { IDataObject, IExecuteFunctions } from 'n8n-workflow';
import { entriesOf, linesOf } from '../../src/entries';
import { sameName } from '../../src/facts/columns';
import { type FactSheet, readFacts, type Source } from '../../src/facts/fact-sheet';
import { fieldOf } from '../../src/facts/field-values';
import { ADDED } from '../../src/facts/formats/rows';
import { allSlots, type Records } from '../../src/facts/records';
import { MAX_SOURCE_BYTES } from '../../src/facts/source';
import type { RecordSettings } from '../../src/flows/chain';
import { Problem } from '../../src/problem';
import { fileSource, sourceReader, textSource } from '../shared/fact-file';
import { textOf, wholeNumberIn } from '../shared/parameters';
import { pageSources } from './pages';
import { MAX_ROW_INPUTS } from './properties';
import { recordSettings } from './record-settings';
import { checkedRows } from './rows';

const ROWS_PER_TURN = 2000;

/** Gives each item's facts. Items with the same settings share one reading. */
export function factsLoader(context: IExecuteFunctions): (index: number) => Promise<FactSheet> {
	const mainSource = sourceReader(context);
	let last: { key: unknown[]; loaded: Promise<FactSheet> } | undefined;

	const load = async (index: number, options: IDataObject): Promise<FactSheet> => {
		const columns = {
			quotable: entriesOf(context.getNodeParameter('columns', index, '') || options.columns),
			validFrom: textOf(options.validFrom),
			validUntil: textOf(options.validUntil),
		};
		const from = context.getNodeParameter('factSource', index, '');
		const first =
			from === 'pages'
				? await pageSources(context, 1)
				: from === 'rows'
					? await rowSources(context, columns.quotable)
					: [await mainSource(index)];
		const files = await Promise.all(
			linesOf(options.moreFiles).map((path) => fileSource(context, path)),
		);
		const text = options.moreFacts
			? [{ fileName: 'More Facts', ...textSource(options.moreFacts) }]
			: [];
		return await readFacts([...first, ...files, ...text], {
			columns,
			sections: linesOf(options.sections),
			timeZone: context.getTimezone(),
		});
	};

	return (index) => {
		const options = context.getNodeParameter('options', index, {});
		const parameter = (name: string): unknown => context.getNodeParameter(name, index, '');
		const isOwnFile = parameter('factSource') === 'binary';
		const key = [
			isOwnFile && index,
			JSON.stringify(options),
			...['factsText', 'factsFile', 'columns'].map(parameter),
		];
		if (!last?.key.every((part, at) => part === key[at]))
			last = { key, loaded: load(index, options) };
		return last.loaded;
	};
}

/** Gives the Fact Sheet's records, which are read once for the whole batch. */
export function recordsLoader(context: IExecuteFunctions): () => Records | undefined {
	let records: Records | undefined;
	return () => {
		const settings = recordSettings(context.getNode().parameters);
		return settings && (records ??= recordsAt(context, 1 + factInputs(context), settings));
	};
}

export function recordsAt(
	context: IExecuteFunctions,
	input: number,
	settings: RecordSettings,
): Records {
	const records = { ...settings, rows: [], timeZone: context.getTimezone() };
	const slots = allSlots(records).filter(({ currency }) => !currency);
	const printed = (row: object): unknown[] => slots.map(({ field }) => fieldOf(row, field));
	const { ownerField } = settings;
	return { ...records, rows: checkedRows(context, input, { printed, ownerField }) };
}

function factInputs(context: IExecuteFunctions): number {
	const from = context.getNodeParameter('factSource', 0, '');
	if (from !== 'rows') return from === 'pages' ? 1 : 0;
	const count = context.getNodeParameter('options.rowInputs', 0, 1);
	return wholeNumberIn(count, 'Row Inputs', 1, MAX_ROW_INPUTS);
}

async function rowSources(context: IExecuteFunctions, quotable: string[]): Promise<Source[]> {
	const count = factInputs(context);
	const printing = new Map<string, boolean>();
	const isPrinted = (name: string): boolean => {
		if (!printing.has(name))
			printing.set(
				name,
				!ADDED.includes(name) && (!quotable.length || quotable.some((it) => sameName(name, it))),
			);
		return printing.get(name)!;
	};
	const printed = (row: object): unknown[] =>
		Object.keys(row)
			.filter(isPrinted)
			.map((name) => fieldOf(row, name));
	const sources: Source[] = [];
	for (let input = 1; input <= count; input++) {
		const fileName = count > 1 ? `Rows ${input}` : 'Rows';
		// A node runs once for each mail of a batch, and gives all its rows each time.
		const rows = new Set<string>();
		let size = 0;
		for (const [at, row] of checkedRows(context, input, { printed }).entries()) {
			if (at % ROWS_PER_TURN === ROWS_PER_TURN - 1) await setImmediate();
			const json = JSON.stringify(row);
			if (!rows.has(json)) size += json.length + 1;
			rows.add(json);
			if (size >= MAX_SOURCE_BYTES) {
				throw new Problem(
					'factFileTooLarge',
					`The input ${fileName} has over ${MAX_SOURCE_BYTES / 1_000_000} MB of rows. Fetch fewer rows or columns.`,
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

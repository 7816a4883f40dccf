import type {
	IDataObject,
	IExecuteFunctions,
	INodeExecutionData,
	NodeTypeAndVersion,
} from 'n8n-workflow';
import { fieldOf, refuseUnclearDay } from '../../src/facts/field-values';
import { Problem } from '../../src/problem';
import { isNotionPage, notionRow } from './notion';

/** How the rows of an input will be used. */
export interface RowUse {
	/** The values of a row that a reply may print. */
	printed(row: object): unknown[];
	/** Of records, whose whole numbers are order numbers and counts, and need no format. */
	ownerField?: string;
}

const N8N_DEFAULT_ZONE = 'America/New_York';

export function itemsAt(context: IExecuteFunctions, input: number): INodeExecutionData[] {
	try {
		return context.getInputData(input);
	} catch {
		// n8n throws for an input that nothing is wired to.
		return [];
	}
}

/** With Always Output Data, a look-up that finds nothing gives one empty item. */
function rowsAt(context: IExecuteFunctions, input: number): object[] {
	const rows = itemsAt(context, input).map(({ json }) =>
		isNotionPage(json) ? notionRow(json) : json,
	);
	return rows.filter((row) => Object.keys(row).length);
}

/** Refuses rows that the node which fetched them has cut short, or given otherwise than they are shown. */
export function checkedRows(context: IExecuteFunctions, input: number, use: RowUse): object[] {
	const rows = rowsAt(context, input);
	if (!rows.length) return rows;
	const feeders = feedersOf(context, input);
	for (const node of feeders) checkLimit(context, node, use.ownerField);
	const [sheets, notion] = ['googleSheets', 'notion'].map((name) =>
		feeders.find(({ type }) => type.endsWith(`.${name}`)),
	);
	const values = rows.flatMap(use.printed).flat();
	const numbers = values.filter((it) => typeof it === 'number');
	const hasFraction = !numbers.every(Number.isInteger);

	const isSimplified = notion
		? notion.parameters?.simple !== false
		: 'url' in rows[0] && Object.keys(rows[0]).some((it) => it.startsWith('property_'));
	if (isSimplified) {
		throw new Problem(
			'rowsSimplified',
			'The rows are Notion\'s simplified output, which keeps struck text and drops dates. Switch off Simplify in the Notion node, and name columns and fields as Notion does, without "property_".',
		);
	}
	if (hasFraction && itemsAt(context, input).some(({ json }) => isNotionPage(json))) {
		throw new Problem(
			'rowsUnformatted',
			'Notion gives a number without its format, so 25% would be told as 0.25. Make that property Text, or leave it out of Quotable Columns. In a record, write an amount as {total as EUR}.',
		);
	}
	const format = fieldOf(sheets?.parameters, 'options.outputFormatting.values.general');
	const isUnformatted = sheets ? format !== 'FORMATTED_VALUE' : 'row_number' in rows[0];
	if (isUnformatted && (use.ownerField ? hasFraction : numbers.length)) {
		throw new Problem(
			'rowsUnformatted',
			'Google Sheets gives numbers without their format, so $27.50 would be told as 27.5 and 25% as 0.25. In that node, add the option Output Formatting, and set General Formatting to Values (formatted).',
		);
	}
	if (
		context.getTimezone() === N8N_DEFAULT_ZONE &&
		context.getWorkflowSettings?.().timezone !== N8N_DEFAULT_ZONE
	) {
		values.forEach(refuseUnclearDay);
	}
	return rows;
}

/** The enabled nodes that lead to this input, and not to the mail's. */
function feedersOf(context: IExecuteFunctions, input: number): NodeTypeAndVersion[] {
	const [own, mails] = [input, 0].map((at) => {
		const name = context.getInputSourceData(at)?.previousNode;
		return name ? [name, ...context.getParentNodes(name).map((node) => node.name)] : [];
	});
	return context
		.getParentNodes(context.getNode().name, { includeNodeParameters: true })
		.filter(({ name, disabled }) => !disabled && own.includes(name) && !mails.includes(name));
}

/** A limit of one is meant, and so is one that cuts a single customer's records. */
function checkLimit(
	context: IExecuteFunctions,
	{ name, parameters }: NodeTypeAndVersion,
	ownerField?: string,
): void {
	const limit = Number(parameters?.limit);
	if (parameters?.returnAll !== false || !(limit > 1)) return;
	const proxy = context.getWorkflowDataProxy(0) as unknown as {
		$(name: string): { isExecuted: boolean; all(): INodeExecutionData[] };
	};
	const runs = new Map<string, IDataObject[]>();
	for (const { json, pairedItem } of proxy.$(name).isExecuted ? proxy.$(name).all() : []) {
		const run = JSON.stringify(pairedItem);
		if (!runs.get(run)?.push(json)) runs.set(run, [json]);
	}
	const ownersOf = (rows: object[]): Set<unknown> =>
		new Set(rows.map((row) => fieldOf(isNotionPage(row) ? notionRow(row) : row, ownerField!)));
	const isCut = (rows: object[]): boolean =>
		rows.length >= limit && (!ownerField || ownersOf(rows).size > 1);
	if (![...runs.values()].some(isCut)) return;
	throw new Problem(
		'rowsCut',
		`The node "${name}" stopped at its limit of ${limit} rows, so some may be missing. Switch on its Return All.`,
	);
}

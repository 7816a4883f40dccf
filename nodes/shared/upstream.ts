import type { IDataObject, IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { ReceivedMail } from '../../src/flows/receive/inbox';
import { Problem } from '../../src/problem';

// A model node replaces the item and may write any field, so these read the earlier node's own output.

interface NodeOutput {
	itemMatching(index: number): INodeExecutionData | undefined;
	all(): INodeExecutionData[];
}

/** The enabled nodes of one of our types that come before this one, the nearest first. */
function earlierNodes(context: IExecuteFunctions, typeName: string): string[] {
	const { name, type } = context.getNode();
	const wanted = `${type.slice(0, type.lastIndexOf('.'))}.${typeName}`;
	const parents = context.getParentNodes(name);
	return parents
		.filter((node) => node.type === wanted && !node.disabled)
		.map((node) => node.name)
		.reverse();
}

/** n8n throws when the node has not run or the pairing is lost; both mean "not found" here. */
function readOutput<T>(
	context: IExecuteFunctions,
	node: string,
	index: number,
	read: (output: NodeOutput) => T,
): T | undefined {
	try {
		const proxy = context.getWorkflowDataProxy(index) as unknown as { $(name: string): NodeOutput };
		return read(proxy.$(node));
	} catch {
		return undefined;
	}
}

function pairedField(
	context: IExecuteFunctions,
	nodes: string[],
	index: number,
	field: string,
): IDataObject | undefined {
	for (const node of nodes) {
		const value = readOutput(
			context,
			node,
			index,
			(output) => output.itemMatching(index)?.json[field],
		);
		if (value) return value as IDataObject;
	}
	return undefined;
}

/** Gives each item's mail. The item's own copy serves in a sub-workflow; the gate checks it against the store. */
export function mailFinder(
	context: IExecuteFunctions,
): (index: number) => ReceivedMail | undefined {
	const triggers = earlierNodes(context, 'inboxTrigger');
	return (index) => {
		const found =
			pairedField(context, triggers, index, 'mail') ?? context.getInputData()[index].json.mail;
		const mail = found as Partial<ReceivedMail> | undefined;
		const ours = typeof mail?.id === 'string' || mail?.test === true;
		return ours && mail.from && Array.isArray(mail.replyTo) ? (mail as ReceivedMail) : undefined;
	};
}

/** Gives a field of the own output of the nearest earlier node of one of our types. */
export function outputFinder<T>(
	context: IExecuteFunctions,
	typeName: string,
	field: string,
): (index: number) => T | undefined {
	const nodes = earlierNodes(context, typeName);
	return (index) => pairedField(context, nodes, index, field) as T | undefined;
}

/** Gives what each item's facts and plan say about the mail that they were made for. */
export function madeForFinder(context: IExecuteFunctions): (index: number) => unknown[] {
	const finders = [
		outputFinder<IDataObject>(context, 'factSheet', 'facts'),
		outputFinder<IDataObject>(context, 'draftReply', 'plan'),
	];
	return (index) => {
		const { facts, plan } = context.getInputData()[index].json as Record<string, IDataObject>;
		return [...finders.map((find) => find(index)), facts, plan].map((made) => made?.madeFor);
	};
}

/** Gives the ids by which the store has each item's facts and records. */
export function factsFinder(
	context: IExecuteFunctions,
): (index: number) => { sheetId: string; recordsId?: string } {
	const sheets = earlierNodes(context, 'factSheet');
	return (index) => {
		const paired = pairedField(context, sheets, index, 'facts');
		if (typeof paired?.sheetId === 'string')
			return { sheetId: paired.sheetId, recordsId: paired.recordsId as string | undefined };
		// Without the pairing, it is still clear which file is meant if only one was loaded.
		const items = sheets.flatMap(
			(node) => readOutput(context, node, index, (it) => it.all()) ?? [],
		);
		const [only, ...others] = new Set(
			items.map(({ json }) => (json.facts as IDataObject)?.sheetId),
		);
		if (typeof only === 'string' && !others.length) return { sheetId: only };
		if (items.some(({ json }) => 'place' in json)) throw leftOnPreview();
		throw new Problem(
			'noFactSheet',
			"No enabled Fact Sheet node before this one has loaded facts for this item. Add one before the model, or set the gate's Facts From to Text.",
		);
	};
}

export function leftOnPreview(): Problem {
	return new Problem(
		'leftOnPreview',
		'The Fact Sheet is set to Preview, which loads no facts for a reply. Set its Operation to Load, and publish the workflow.',
	);
}

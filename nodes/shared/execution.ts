import type {
	IBinaryKeyData,
	IDataObject,
	IExecuteFunctions,
	INodeExecutionData,
	ITriggerFunctions,
} from 'n8n-workflow';
import type { MailboxRun, Run } from '../../src/flows/run';
import { mailboxAccount } from './account';
import { nodeError } from './errors';
import { isManualRun } from './manual-run';

export interface Routed {
	/** The first, unless given. */
	output?: number;
	json: object;
	binary?: IBinaryKeyData;
}

export type Work<R> = (run: R, index: number) => Promise<Routed | Routed[]>;

interface Job {
	/** As in the table of grants. */
	operation: string;
	outputs?: number;
	/** Where a failed item goes under Continue On Fail. The last output, unless given. */
	failureOutput?: number;
	/** How many items may be worked on at once. One, unless given. */
	parallel?: number;
	/** For a node that answers a question about the store, however many items ask it. */
	once?: boolean;
	/** A failure must not pass on the item either. */
	hidesInput?: boolean;
}

export async function openRun(
	context: IExecuteFunctions | ITriggerFunctions,
	lostStoreId?: string,
): Promise<Run> {
	const { startRun } = await import('../../src/flows/run');
	const actor = {
		workflow: context.getWorkflow().id,
		node: context.getNode().name,
		execution: context.getExecutionId(),
		manual: isManualRun(context),
	};
	return await startRun(actor, context.getWorkflowStaticData('global'), lostStoreId);
}

/** The input item with one more key. It comes first, where the editor's table shows it. */
export function withKey(
	context: IExecuteFunctions,
	index: number,
	added: object,
	output: number = 0,
): Routed {
	const { json, binary } = context.getInputData()[index];
	return { output, json: { ...added, ...json, ...added }, binary };
}

/** Runs `work` for each item, and routes what it gives or throws. It touches no store. */
export async function routeItems(
	context: IExecuteFunctions,
	job: Omit<Job, 'operation'>,
	work: (index: number) => Promise<Routed | Routed[]>,
): Promise<INodeExecutionData[][]> {
	const { outputs = 1, failureOutput = outputs - 1, parallel = 1, once, hidesInput } = job;
	const items = context.getInputData().slice(0, once ? 1 : undefined);
	const toErrorOutput = context.getNode().onError === 'continueErrorOutput';
	const results: Routed[][] = [];
	let failure: Error | undefined;
	// The workers share one iterator, so each item is taken once.
	const waiting = items.entries();
	const worker = async (): Promise<void> => {
		for (const [index, item] of waiting) {
			if (failure) return;
			try {
				results[index] = [await work(index)].flat();
			} catch (thrown) {
				const error = await nodeError(context.getNode(), thrown, index);
				if (!context.continueOnFail()) failure ??= error;
				// Left to n8n, the item would pass to the first output, which means success.
				const json = { ...(!hidesInput && !toErrorOutput && item.json), error: error.message };
				results[index] = [{ output: failureOutput, json }];
			}
		}
	};
	await Promise.all(Array.from({ length: parallel }, worker));
	if (failure) throw failure;

	const routes = Array.from({ length: outputs }, (): INodeExecutionData[] => []);
	results.forEach((routed, index) => {
		for (const { output = 0, json, binary } of routed) {
			// n8n moves an item that looks like an error to that output, and adds its paired input to it.
			const unpaired = hidesInput && toErrorOutput && 'error' in json;
			const pairedItem = unpaired ? undefined : { item: index };
			routes[output].push({ json: json as IDataObject, ...(binary && { binary }), pairedItem });
		}
	});
	return routes;
}

/** The one wrapper: every node that has a store runs inside it, so every failure leaves a row. */
function execute<R extends Run>(
	context: IExecuteFunctions,
	job: Job,
	extend: (run: Run) => Promise<R>,
	work: Work<R>,
): Promise<INodeExecutionData[][]> {
	let opening: Promise<R> | undefined;
	const each = async (index: number): Promise<Routed | Routed[]> => {
		const { audited } = await import('../../src/flows/run');
		opening ??= openRun(context).then((run) => audited(run, job.operation, () => extend(run)));
		const run = await opening;
		return await audited(run, job.operation, () => work(run, index));
	};
	return routeItems(context, job, each);
}

export function executeAudited(
	context: IExecuteFunctions,
	job: Job,
	work: Work<Run>,
): Promise<INodeExecutionData[][]> {
	return execute(context, job, async (run) => run, work);
}

export function executeOnMailbox(
	context: IExecuteFunctions,
	job: Job,
	work: Work<MailboxRun>,
): Promise<INodeExecutionData[][]> {
	const extend = async (run: Run): Promise<MailboxRun> => {
		const { openMailbox } = await import('../../src/flows/run');
		return await openMailbox(run, await mailboxAccount(context));
	};
	return execute(context, job, extend, work);
}

/** An operation that the node does not have is refused like one without a grant. */
export async function handlerFor<Handler>(
	handlers: Record<string, Handler>,
	operation: string,
): Promise<Handler> {
	if (Object.hasOwn(handlers, operation)) return handlers[operation];
	const { undeclaredOperation } = await import('../../src/account/grants');
	throw undeclaredOperation();
}

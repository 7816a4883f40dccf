import type { IDataObject, IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { keepChain } from '../../src/flows/chain';
import { chainAfter } from '../shared/chain';
import { openRun } from '../shared/execution';
import { textOf, wholeNumberIn } from '../shared/parameters';
import { KEEPS_MAIL, previewsFacts } from './chain';
import { auditedSettings, onInbox } from './open-inbox';
import { itemsOf, outputsOf } from './outlet';
import { type Parameter, readingOf } from './settings';
import { toolDenial } from './tools';

/** For each trigger, the settings that this process has last put in the store. */
const keptChains = new Map<string, string>();

/**
 * The tools and the chain's settings are looked at here as well as at the start, because publishing
 * a new version does not restart a trigger whose own node is unchanged, and only an execution sees it.
 */
export async function beginExecution(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const parameter: Parameter = (name, fallback) => context.getNodeParameter(name, 0, fallback);
	const options = parameter('options', {}) as IDataObject;
	const denied = toolDenial(context, options);
	const manual = context.getMode() === 'manual';
	// A preview of the facts needs no mail, and so works on an empty folder too.
	if (manual && previewsFacts(context)) return outputsOf(context, [{ json: {} }]);
	const inputs = manual ? [] : options.singleOutput === true ? [0] : [0, 1];
	const items = inputs.flatMap((input) => context.getInputData(input));
	const chain = chainAfter(context, readingOf(options));
	const [key, json] = [
		`${context.getWorkflow().id} ${context.getNode().id}`,
		JSON.stringify(chain),
	];
	if (!denied && !manual && (!chain || keptChains.get(key) === json))
		return outputsOf(context, items);

	const run = await openRun(context, textOf(options.lostStoreId));
	const settings = await auditedSettings(context, parameter);
	return await onInbox(context, run, settings, async (inbox) => {
		if (denied) throw denied;
		if (chain) await keepChain(inbox, chain);
		if (!manual) {
			keptChains.set(key, json);
			return outputsOf(context, items);
		}
		if (chain?.keepsMail)
			context.addExecutionHints({ message: KEEPS_MAIL, type: 'warning', location: 'outputPane' });
		const { preview } = await import('../../src/flows/receive/preview');
		const count = wholeNumberIn(options.testCount ?? 3, 'Test Messages', 1, 50);
		return outputsOf(context, await itemsOf(context, await preview(inbox, count)));
	});
}

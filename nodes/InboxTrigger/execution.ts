import type { IDataObject, IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { openRun } from '../shared/execution';
import { textOf, wholeNumberIn } from '../shared/parameters';
import { auditedSettings, onInbox } from './open-inbox';
import { itemsOf, outputsOf } from './outlet';
import type { Parameter } from './settings';
import { toolDenial } from './tools';

/**
 * The tools are checked here as well as at the start, because publishing a new version does not
 * restart a trigger whose own node is unchanged, and only an execution sees that version.
 */
export async function beginExecution(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const parameter: Parameter = (name, fallback) => context.getNodeParameter(name, 0, fallback);
	const options = parameter('options', {}) as IDataObject;
	const denied = toolDenial(context, options);
	if (!denied && context.getMode() !== 'manual') {
		return outputsOf(context, [
			...context.getInputData(0),
			...(options.singleOutput === true ? [] : context.getInputData(1)),
		]);
	}

	const run = await openRun(context, textOf(options.lostStoreId));
	const settings = await auditedSettings(context, parameter);
	return await onInbox(context, run, settings, async (inbox) => {
		if (denied) throw denied;
		const { preview } = await import('../../src/flows/receive/preview');
		const count = wholeNumberIn(options.testCount ?? 3, 'Test Messages', 1, 50);
		return outputsOf(context, await itemsOf(context, await preview(inbox, count)));
	});
}

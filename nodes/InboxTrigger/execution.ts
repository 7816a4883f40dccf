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
	const manual = context.getMode() === 'manual';
	const inputs = manual ? [] : options.singleOutput === true ? [0] : [0, 1];
	const items = inputs.flatMap((input) => context.getInputData(input));
	// A message that comes again comes alone.
	const { deferred, ...json } = items[0]?.json ?? {};
	if (!denied && !manual && !deferred) return outputsOf(context, items);

	const run = await openRun(context, textOf(options.lostStoreId));
	const settings = await auditedSettings(context, parameter);
	return await onInbox(context, run, settings, async (inbox) => {
		if (denied) throw denied;
		if (deferred) {
			const { sendDeferredReply } = await import('./deferred-reply');
			const done = await sendDeferredReply(context, inbox, String((json.mail as IDataObject).id));
			return outputsOf(context, done ? [] : [{ ...items[0], json }]);
		}
		const { preview } = await import('../../src/flows/receive/preview');
		const count = wholeNumberIn(options.testCount ?? 3, 'Test Messages', 1, 50);
		return outputsOf(context, await itemsOf(context, await preview(inbox, count)));
	});
}

import type { IDataObject, IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { type Chain, keepChain } from '../../src/flows/chain';
import type { Inbox } from '../../src/flows/receive/inbox';
import { Problem } from '../../src/problem';
import { chainAfter } from '../shared/chain';
import { openRun } from '../shared/execution';
import { textOf, wholeNumberIn } from '../shared/parameters';
import { KEEPS_MAIL, previewsFacts } from './chain';
import { auditedSettings, onInbox } from './open-inbox';
import { itemsOf, outputsOf } from './outlet';
import { type Parameter, readingOf } from './settings';
import { toolDenial } from './tools';

/**
 * The tools and the chain's settings are looked at here as well as at the start, because publishing
 * a new version does not restart a trigger whose own node is unchanged, and only an execution sees it.
 */
export async function beginExecution(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const parameter: Parameter = (name, fallback) => context.getNodeParameter(name, 0, fallback);
	const options = parameter('options', {}) as IDataObject;
	const denied = toolDenial(context, options);
	const chain = chainAfter(context, readingOf(options));
	if (!denied && context.getMode() !== 'manual') {
		const inputs = options.singleOutput === true ? [0] : [0, 1];
		const items = inputs.flatMap((input) => context.getInputData(input));
		// The trigger's own reports name no mailbox.
		const mailbox = (items[0]?.json.mail as IDataObject | undefined)?.mailbox;
		if (chain && typeof mailbox === 'string')
			await keepChain({ ...(await openRun(context)), mailbox }, chain);
		return outputsOf(context, items);
	}

	const run = await openRun(context, textOf(options.lostStoreId));
	const settings = await auditedSettings(context, parameter);
	return await onInbox(context, run, settings, async (inbox) => {
		if (denied) throw denied;
		const count = wholeNumberIn(options.testCount ?? 3, 'Test Messages', 1, 50);
		return outputsOf(context, await testItems(context, inbox, chain, count));
	});
}

async function testItems(
	context: IExecuteFunctions,
	inbox: Inbox,
	chain: Chain | null,
	count: number,
): Promise<INodeExecutionData[]> {
	if (chain) await keepChain(inbox, chain);
	if (chain?.keepsMail)
		context.addExecutionHints({ message: KEEPS_MAIL, type: 'warning', location: 'outputPane' });
	const { preview } = await import('../../src/flows/receive/preview');
	try {
		return await itemsOf(context, await preview(inbox, count));
	} catch (error) {
		// A preview of the facts needs no mail.
		if (error instanceof Problem && error.code === 'emptyFolder' && previewsFacts(context))
			return [{ json: {} }];
		throw error;
	}
}

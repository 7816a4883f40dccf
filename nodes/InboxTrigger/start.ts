import type { IDataObject, ITriggerFunctions, ITriggerResponse } from 'n8n-workflow';
import { inboxOf } from '../../src/flows/receive/inbox';
import { preview } from '../../src/flows/receive/preview';
import { Receiver } from '../../src/flows/receive/receiver';
import { audited, onMailbox } from '../../src/flows/run';
import {
	describeRefusedTool,
	liveGraph,
	parseAllowedTools,
	refusedTools,
} from '../../src/guard/agent-tools';
import { Denial } from '../../src/guard/grants';
import { mailboxAccount } from '../shared/account';
import { openRun } from '../shared/execution';
import { textOf, wholeNumberIn } from '../shared/parameters';
import { outletOf, outputsOf } from './outlet';
import { inboxSettings } from './settings';

const OPERATION = 'inboxTrigger.receive';

export async function start(context: ITriggerFunctions): Promise<ITriggerResponse> {
	const options = context.getNodeParameter('options', {}) as IDataObject;
	const opened = await openRun(context, textOf(options.lostStoreId));
	const run = onMailbox(opened, await audited(opened, OPERATION, () => mailboxAccount(context)));

	return await audited(run, OPERATION, async () => {
		assertToolsAllowed(context, options);
		const { id, name } = context.getNode();
		const inbox = inboxOf(run, id ?? name, inboxSettings(context, options));
		if (context.getMode() === 'manual') {
			const count = wholeNumberIn(options.testCount ?? 3, 'Test Messages', 1, 50);
			const outputs = await outputsOf(context, await preview(inbox, count));
			return { manualTriggerFunction: async (): Promise<void> => context.emit(outputs) };
		}
		const receiver = new Receiver(inbox, outletOf(context, options.handOff !== 'noWait'));
		await receiver.start();
		return { closeFunction: (): Promise<void> => receiver.stop() };
	});
}

function assertToolsAllowed(context: ITriggerFunctions, options: IDataObject): void {
	const allowed = parseAllowedTools(options.allowedTools);
	const refused = refusedTools(liveGraph(context), context.getNode().name, allowed);
	if (!refused.length) return;
	throw new Denial(
		'toolNotAllowed',
		`${refused.map(describeRefusedTool).join(' ')} Remove it, or enter its name under the Inbox Trigger's option Allowed Tools.`,
	);
}

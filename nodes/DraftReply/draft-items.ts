import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { planReply } from '../../src/flows/reply/plan';
import { laterGate } from '../shared/chain';
import { chatModel } from '../shared/chat-model';
import { executeAudited, withKey } from '../shared/execution';
import { askedFinder } from '../shared/inquiry';
import { textOf, wholeNumberIn } from '../shared/parameters';
import { factsFinder } from '../shared/upstream';
import { draftSettings, MAX_CALLS_PER_DAY, parallelCalls } from './settings';

export async function draftItems(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const askedOf = askedFinder(context);
	const factsOf = factsFinder(context);
	const gate = laterGate(context);
	const parallel = parallelCalls(context.getNodeParameter('options', 0, {}).parallel);

	return await executeAudited(
		context,
		{ operation: 'draftReply.plan', parallel },
		async (run, index) => {
			const options = context.getNodeParameter('options', index, {});
			const request = {
				asked: askedOf(index, textOf(options.question)),
				facts: factsOf(index),
				timeZone: context.getTimezone(),
			};
			const ownModel = context.getNodeParameter('planFrom', index) === 'chatModel';
			const calls = options.maxCallsPerDay ?? MAX_CALLS_PER_DAY;
			const plan = await planReply(run, request, {
				draft: draftSettings(context.getNodeParameter('wording', index), options),
				gate,
				model: ownModel ? await chatModel(context, index) : undefined,
				maxCallsPerDay: wholeNumberIn(calls, 'Max Model Calls per Day', 1, 10_000_000),
			});
			return withKey(context, index, { plan });
		},
	);
}

import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { FACT_BUDGET } from '../../src/drafting/limits';
import { chatModel } from '../shared/chat-model';
import { executeAudited } from '../shared/execution';
import { inquiryFinder } from '../shared/inquiry';
import { choiceOf, textOf, wholeNumberIn } from '../shared/parameters';
import { outputFinder, sheetFinder } from '../shared/upstream';
import { PARALLEL_CALLS, properties } from './properties';

export class DraftReply implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Draft Reply',
		name: 'draftReply',
		icon: { light: 'file:draftReply.svg', dark: 'file:draftReply.dark.svg' },
		group: ['transform'],
		version: 1,
		subtitle:
			'={{ $parameter.wording === "natural" ? "picks facts and words them" : "picks facts" }}',
		description: 'Has a model pick the facts that answer each question of a mail',
		defaults: { name: 'Draft Reply' },
		inputs: `={{ $parameter.planFrom === "otherNode" ? ["main"] : ["main", { type: "${NodeConnectionTypes.AiLanguageModel}", displayName: "Chat Model", required: true, maxConnections: 1 }] }}`,
		outputs: [NodeConnectionTypes.Main],
		properties,
	};

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { planReply } = await import('../../src/flows/reply/plan');
		const { sheetFor } = await import('../../src/flows/facts');
		const inquiryOf = inquiryFinder(this);
		const sheetIdOf = sheetFinder(this);
		const factsOf = outputFinder<{ recordsId?: string }>(this, 'factSheet', 'facts');
		const calls = this.getNodeParameter('options.parallel', 0, PARALLEL_CALLS);

		const job = {
			operation: 'draftReply.plan',
			parallel: wholeNumberIn(calls, 'Parallel Calls', 1, 50),
		};
		return await executeAudited(this, job, async (run, index) => {
			const options = this.getNodeParameter('options', index, {});
			const inquiry = await inquiryOf(index, textOf(options.question));
			const sheet = await sheetFor(run, { sheetId: sheetIdOf(index) });
			const ownModel = this.getNodeParameter('planFrom', index) === 'chatModel';
			const plan = await planReply(
				run,
				{ sheet, recordsId: factsOf(index)?.recordsId, inquiry },
				{
					model: ownModel ? await chatModel(this, index) : undefined,
					wording: choiceOf(this.getNodeParameter('wording', index), 'Wording', [
						'quoted',
						'natural',
					]),
					instructions: textOf(options.instructions),
					factBudget: wholeNumberIn(
						options.factBudget ?? FACT_BUDGET,
						'Fact Budget',
						1000,
						2_000_000,
					),
				},
			);
			const { json, binary } = this.getInputData()[index];
			return { json: Object.assign({ plan }, json, { plan }), binary };
		});
	}
}

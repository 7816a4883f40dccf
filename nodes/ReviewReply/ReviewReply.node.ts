import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import type { GateIds } from '../../src/flows/reply/review';
import { executeOnMailbox } from '../shared/execution';
import { testMailbox } from '../shared/methods';
import { choiceOf, textOf } from '../shared/parameters';
import { mailboxCredentials } from '../shared/properties';
import { mailFinder, outputFinder } from '../shared/upstream';
import { properties } from './properties';

const OUTPUTS = ['approved', 'dismissed', 'refused'];

export class ReviewReply implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Review Reply',
		name: 'reviewReply',
		icon: { light: 'file:reviewReply.svg', dark: 'file:reviewReply.dark.svg' },
		group: ['transform'],
		version: 1,
		subtitle: "a person's decision",
		description:
			"Approves a person's reply to a mail that the Citation Gate held, or dismisses the mail",
		defaults: { name: 'Review Reply' },
		inputs: [NodeConnectionTypes.Main],
		outputs: [NodeConnectionTypes.Main, NodeConnectionTypes.Main, NodeConnectionTypes.Main],
		outputNames: ['Approved', 'Dismissed', 'Refused'],
		credentials: mailboxCredentials(),
		properties,
	};

	methods = { credentialTest: { testMailbox } };

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { reviewReply } = await import('../../src/flows/reply/review');
		const gateOf = outputFinder<GateIds>(this, 'citationGate', 'gate');
		const mailOf = mailFinder(this);

		return await executeOnMailbox(
			this,
			{ operation: 'reviewReply.decide', outputs: 3 },
			async (run, index) => {
				// A form gives the label of its choice.
				const decision = textOf(this.getNodeParameter('decision', index)).toLowerCase();
				const result = await reviewReply(run, {
					// The item's own copy serves in a sub-workflow.
					gate: gateOf(index) ?? (this.getInputData()[index].json.gate as GateIds | undefined),
					decision: choiceOf(decision, 'Decision', ['send', 'dismiss']),
					text: this.getNodeParameter('text', index, ''),
					reviewer: textOf(this.getNodeParameter('reviewer', index, '')),
				});
				// The form's own fields stay behind: Send Reply would take one named "text" for a late edit.
				return {
					output: OUTPUTS.indexOf(result.review.status),
					json: { ...result, mail: mailOf(index) },
				};
			},
		);
	}
}

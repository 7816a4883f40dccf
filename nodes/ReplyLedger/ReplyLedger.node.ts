import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { executeOnMailbox, handlerFor } from '../shared/execution';
import { mailboxCredentials } from '../shared/properties';
import { testMailbox } from '../shared/methods';
import { properties } from './properties';

export class ReplyLedger implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Reply Ledger',
		name: 'replyLedger',
		icon: { light: 'file:replyLedger.svg', dark: 'file:replyLedger.dark.svg' },
		group: ['transform'],
		// With a bare number, n8n adds an operation "Custom API Call".
		version: [1],
		defaultVersion: 1,
		subtitle: '={{ $parameter.operation.replace(/[A-Z]/g, " $&").toLowerCase() }}',
		description: 'Shows what became of each email, and replays, resolves or pauses',
		defaults: { name: 'Reply Ledger' },
		inputs: [NodeConnectionTypes.Main],
		outputs: [NodeConnectionTypes.Main],
		credentials: mailboxCredentials(),
		properties,
	};

	methods = { credentialTest: { testMailbox } };

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { HANDLERS, PER_ITEM } = await import('./handlers');
		const { recogniseMailbox } = await import('../../src/flows/mailbox-name');
		const operation = this.getNodeParameter('operation', 0);
		const job = { operation: `replyLedger.${operation}`, once: !PER_ITEM.includes(operation) };

		return await executeOnMailbox(this, job, async (run, index) => {
			const handler = await handlerFor(HANDLERS, operation);
			const result = await handler(
				await recogniseMailbox(run),
				(name) => this.getNodeParameter(name, index),
				this.getTimezone(),
			);
			return [result].flat().map((json: object) => ({ json }));
		});
	}
}

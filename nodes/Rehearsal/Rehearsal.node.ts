import {
	type IExecuteFunctions,
	type ILoadOptionsFunctions,
	type INodeExecutionData,
	type INodePropertyOptions,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { executeOnMailbox, handlerFor } from '../shared/execution';
import { folderChoices, testMailbox } from '../shared/methods';
import { mailboxCredentials } from '../shared/properties';
import { INPUTS, properties } from './properties';

export class Rehearsal implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Rehearsal',
		name: 'rehearsal',
		icon: { light: 'file:rehearsal.svg', dark: 'file:rehearsal.dark.svg' },
		group: ['transform'],
		// With a bare number, n8n adds an operation "Custom API Call".
		version: [1],
		defaultVersion: 1,
		subtitle: '={{ $parameter.operation === "run" ? "rehearse" : "count first" }}',
		description: 'Reports what would have been answered to past mail, and which facts are missing',
		defaults: { name: 'Rehearsal' },
		inputs: INPUTS,
		outputs: [NodeConnectionTypes.Main],
		credentials: mailboxCredentials(),
		properties,
	};

	methods = {
		credentialTest: { testMailbox },
		loadOptions: {
			folders(this: ILoadOptionsFunctions): Promise<INodePropertyOptions[]> {
				return folderChoices(this, 'rehearsal.run');
			},
		},
	};

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { HANDLERS } = await import('./handlers');
		const operation = this.getNodeParameter('operation', 0);
		const job = { operation: `rehearsal.${operation}`, once: true };
		return await executeOnMailbox(this, job, async (run) => {
			const handler = await handlerFor(HANDLERS, operation);
			return await handler(this, run);
		});
	}
}

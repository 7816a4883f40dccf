import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { testMailbox } from '../shared/methods';
import { mailboxCredentials } from '../shared/properties';
import { properties } from './properties';

export class ProposeFacts implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Propose Facts',
		name: 'proposeFacts',
		icon: { light: 'file:proposeFacts.svg', dark: 'file:proposeFacts.dark.svg' },
		group: ['transform'],
		// With a bare number, n8n adds an operation "Custom API Call".
		version: [1],
		defaultVersion: 1,
		subtitle: '={{ $parameter.operation }}',
		description: 'Has a model import, reword, translate or learn facts, for a person to approve',
		defaults: { name: 'Propose Facts' },
		inputs: [
			NodeConnectionTypes.Main,
			{
				type: NodeConnectionTypes.AiLanguageModel,
				displayName: 'Chat Model',
				required: true,
				maxConnections: 1,
			},
		],
		outputs: [NodeConnectionTypes.Main, NodeConnectionTypes.Main],
		outputNames: ['Summary', 'Rows'],
		credentials: mailboxCredentials(),
		properties,
	};

	methods = { credentialTest: { testMailbox } };

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { propose } = await import('./operations');
		return await propose(this);
	}
}

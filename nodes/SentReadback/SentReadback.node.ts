import {
	type IExecuteFunctions,
	type ILoadOptionsFunctions,
	type INodePropertyOptions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { folderChoices, testMailbox } from '../shared/methods';
import { credentials, properties } from './properties';

export class SentReadback implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Sent Readback',
		name: 'sentReadback',
		icon: { light: 'file:sentReadback.svg', dark: 'file:sentReadback.dark.svg' },
		group: ['transform'],
		// With a bare number, n8n adds an operation "Custom API Call".
		version: [1],
		defaultVersion: 1,
		subtitle: '={{ $parameter.source === "witness" ? "witness mailbox" : "Sent folder" }}',
		description: 'Fetches the copy of a sent email and diffs it against the approved text',
		defaults: { name: 'Sent Readback' },
		inputs: [NodeConnectionTypes.Main],
		outputs: [NodeConnectionTypes.Main, NodeConnectionTypes.Main, NodeConnectionTypes.Main],
		outputNames: ['Match', 'Differs', 'Unverified'],
		credentials,
		properties,
	};

	methods = {
		credentialTest: { testMailbox },
		loadOptions: {
			folders(this: ILoadOptionsFunctions): Promise<INodePropertyOptions[]> {
				return folderChoices(this, 'sentReadback.reply');
			},
		},
	};

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { readBack } = await import('./read-back');
		return await readBack(this);
	}
}

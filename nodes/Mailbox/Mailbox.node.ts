import {
	type IExecuteFunctions,
	type ILoadOptionsFunctions,
	type INodePropertyOptions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { executeOnMailbox, handlerFor } from '../shared/execution';
import { mailboxCredentials } from '../shared/properties';
import { folderChoices, testMailbox } from '../shared/methods';
import { properties } from './properties';
import { assertNotRetired } from '../shared/retired';

export class Mailbox implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Mailbox',
		name: 'mailbox',
		icon: { light: 'file:mailbox.svg', dark: 'file:mailbox.dark.svg' },
		group: ['transform'],
		version: [1, 2],
		defaultVersion: 2,
		subtitle: '={{ $parameter.operation.replace(/[A-Z]/g, " $&").toLowerCase() }}',
		description:
			'Lists, searches and reads email over IMAP, and saves drafts. It cannot send or delete.',
		defaults: { name: 'Mailbox' },
		inputs: [NodeConnectionTypes.Main],
		outputs: [NodeConnectionTypes.Main],
		usableAsTool: true,
		credentials: mailboxCredentials(),
		properties,
	};

	methods = {
		credentialTest: { testMailbox },
		loadOptions: {
			folders(this: ILoadOptionsFunctions): Promise<INodePropertyOptions[]> {
				return folderChoices(this, 'mailbox.list');
			},
		},
	};

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { HANDLERS } = await import('./handlers');
		const { auditStart } = await import('../../src/flows/mailbox/audit-start');
		const operation = this.getNodeParameter('operation', 0);

		return await executeOnMailbox(
			this,
			{ operation: `mailbox.${operation}` },
			async (run, index) => {
				assertNotRetired(this.getNode());
				const handler = await handlerFor(HANDLERS, operation);
				await auditStart(run, `mailbox.${operation}`);
				return await handler(this, run, index);
			},
		);
	}
}

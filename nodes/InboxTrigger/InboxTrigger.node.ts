import {
	type IExecuteFunctions,
	type ILoadOptionsFunctions,
	type INodeExecutionData,
	type INodePropertyOptions,
	type INodeType,
	type INodeTypeDescription,
	type ITriggerFunctions,
	type ITriggerResponse,
} from 'n8n-workflow';
import { folderName } from '../../src/account/grants';
import { nodeError } from '../shared/errors';
import { mailboxCredentials } from '../shared/properties';
import { folderChoices, testMailbox } from '../shared/methods';
import { properties } from './properties';

export class InboxTrigger implements INodeType {
	description: INodeTypeDescription = {
		// The editor's search ranks a name by how it starts.
		displayName: 'Email Inbox Trigger',
		name: 'inboxTrigger',
		icon: { light: 'file:inboxTrigger.svg', dark: 'file:inboxTrigger.dark.svg' },
		group: ['trigger'],
		version: 1,
		subtitle: '={{ $parameter.folder }}',
		description: 'Starts the workflow for every email that reaches an IMAP folder',
		eventTriggerDescription: 'Fetching the newest messages',
		activationMessage: 'Every message that reaches the folder now starts an execution.',
		defaults: { name: 'Inbox Trigger' },
		inputs: [],
		outputs: '={{ $parameter.options?.singleOutput ? ["main"] : ["main", "main"] }}',
		outputNames: ['Mail', 'Notices'],
		credentials: mailboxCredentials(),
		properties,
	};

	methods = {
		credentialTest: { testMailbox },
		loadOptions: {
			folders(this: ILoadOptionsFunctions): Promise<INodePropertyOptions[]> {
				return folderChoices(this, 'inboxTrigger.receive');
			},
			async moveTargets(this: ILoadOptionsFunctions): Promise<INodePropertyOptions[]> {
				const watched = folderName(String(this.getCurrentNodeParameter('folder') || 'INBOX'));
				const choices = await folderChoices(this, 'inboxTrigger.organize');
				return choices.filter(({ value }) => value !== watched);
			},
		},
	};

	async trigger(this: ITriggerFunctions): Promise<ITriggerResponse> {
		// Loaded on first use, like every flow, since n8n loads all nodes when it starts.
		// The parsers come first, one to a turn, which shortens the stall that loading causes.
		await (await import('../../src/mail/libraries')).loadParsers();
		const { start } = await import('./start');
		return await start(this);
	}

	/** n8n runs this in place of `trigger` for a manual test, and first in every other execution. */
	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { beginExecution } = await import('./execution');
		try {
			return await beginExecution(this);
		} catch (error) {
			throw await nodeError(this.getNode(), error);
		}
	}
}

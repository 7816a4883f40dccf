import {
	type IHookFunctions,
	type INodeType,
	type INodeTypeDescription,
	type IWebhookDescription,
	type IWebhookFunctions,
	type IWebhookResponseData,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { testMailbox } from '../shared/methods';
import { credentials, properties } from './properties';

const webhook = {
	responseMode: 'onReceived',
	path: '={{ $parameter.path }}',
	isFullPath: true,
} satisfies Partial<IWebhookDescription>;

export class Desk implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Desk',
		name: 'desk',
		icon: { light: 'file:desk.svg', dark: 'file:desk.dark.svg' },
		group: ['trigger'],
		version: 1,
		subtitle: '={{ "/webhook/" + $parameter.path }}',
		description: 'Serves the page on which the owner answers waiting mail and approves facts',
		eventTriggerDescription: 'Publish the workflow, and open the Production URL',
		triggerPanel: {
			header: 'The Desk is a page, and starts no execution',
			activationHint: 'Publish the workflow, and open the Production URL.',
		},
		activationMessage: 'The Desk is now open at its Production URL.',
		defaults: { name: 'Desk' },
		inputs: [
			{ type: NodeConnectionTypes.AiLanguageModel, displayName: 'Chat Model', maxConnections: 1 },
		],
		outputs: [],
		credentials,
		webhooks: [
			{ ...webhook, name: 'default', httpMethod: 'GET' },
			{ ...webhook, name: 'setup', httpMethod: 'POST', ndvHideUrl: true },
		],
		properties,
	};

	methods = { credentialTest: { testMailbox } };

	webhookMethods = {
		default: {
			/** So that every publication keeps the address anew. */
			async checkExists(this: IHookFunctions): Promise<boolean> {
				return false;
			},
			async create(this: IHookFunctions): Promise<boolean> {
				return await (await import('./address')).publish(this);
			},
			async delete(this: IHookFunctions): Promise<boolean> {
				return await (await import('./address')).unpublish(this);
			},
		},
	};

	async webhook(this: IWebhookFunctions): Promise<IWebhookResponseData> {
		await (await import('./serve')).serve(this);
		// With no workflow data, n8n starts no execution.
		return { noWebhookResponse: true };
	}
}

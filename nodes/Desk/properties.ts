import type { INodeCredentialDescription, INodeProperties } from 'n8n-workflow';
import { authenticationProperty, mailboxCredentials, optionsProperty } from '../shared/properties';

export const DESK_CREDENTIAL = 'safeReplyDeskApi';

export const credentials: INodeCredentialDescription[] = [
	...mailboxCredentials(),
	{
		name: DESK_CREDENTIAL,
		displayName: 'Desk Login',
		required: true,
		// With no condition at all, the editor offers the mailbox's credentials in its place.
		displayOptions: { show: { '@version': [1] } },
	},
];

export const properties: INodeProperties[] = [
	authenticationProperty,
	{
		displayName: 'Path',
		name: 'path',
		type: 'string',
		default: 'desk',
		required: true,
		noDataExpression: true,
		description: "The end of the page's address. Each mailbox needs a Desk with a path of its own.",
	},
	optionsProperty([
		{
			displayName: 'Notify',
			name: 'notify',
			type: 'string',
			default: '',
			noDataExpression: true,
			placeholder: 'owner@example.com',
			description:
				'Who gets one short mail when something waits or is wrong, with a link to the Desk',
		},
	]),
	{
		displayName:
			'Publish the workflow, and open the Production URL under Webhook URLs. A Chat Model is needed to import notes and to try a question.',
		name: 'notice',
		type: 'notice',
		default: '',
	},
];

import type { INodeProperties } from 'n8n-workflow';
import { authenticationProperty } from '../shared/properties';

export const properties: INodeProperties[] = [
	{
		displayName:
			"Approves a person's reply to a held mail, for Send Reply. Put it after a step that waits for a person, such as a form. Nothing checks the text. The recipient and the thread are those of the mail that left the Citation Gate.",
		name: 'about',
		type: 'notice',
		default: '',
	},
	authenticationProperty,
	{
		displayName: 'Decision',
		name: 'decision',
		type: 'options',
		default: 'send',
		options: [
			{ name: 'Send', value: 'send', description: 'Approve the text, for Send Reply to send' },
			{ name: 'Dismiss', value: 'dismiss', description: 'The mail needs no reply' },
		],
		description: 'What the person decided. An expression may give "send" or "dismiss".',
	},
	{
		displayName: 'Text',
		name: 'text',
		type: 'string',
		typeOptions: { rows: 4 },
		default: '',
		description: 'The whole reply, with its greeting and signature. Dismiss needs none.',
	},
	{
		displayName: 'Reviewer',
		name: 'reviewer',
		type: 'string',
		default: '',
		description: 'The name of the person who decided. The audit trail keeps a pseudonym for it.',
	},
];

import type { Icon, ICredentialType, INodeProperties } from 'n8n-workflow';

const login: INodeProperties[] = [
	{
		displayName: 'User',
		name: 'user',
		type: 'string',
		default: '',
		required: true,
		placeholder: 'Ana',
		description:
			'The name that a person logs in with, and that the Desk shows beside their decisions',
	},
	{
		displayName: 'Password',
		name: 'password',
		type: 'string',
		typeOptions: { password: true },
		default: '',
		required: true,
		description: "A long one of its own, and not the mailbox's",
	},
];

export class SafeReplyDeskApi implements ICredentialType {
	name = 'safeReplyDeskApi';

	displayName = 'Safe Reply Desk API';

	icon: Icon = { light: 'file:safeReply.svg', dark: 'file:safeReply.dark.svg' };

	properties: INodeProperties[] = [
		...login,
		{
			displayName: 'More People',
			name: 'people',
			type: 'fixedCollection',
			typeOptions: { multipleValues: true },
			placeholder: 'Add Person',
			default: {},
			options: [{ displayName: 'Person', name: 'person', values: login }],
			description: 'Any change to this credential logs everyone out',
		},
	];
}

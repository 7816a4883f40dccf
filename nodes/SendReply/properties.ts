import type { INodeProperties } from 'n8n-workflow';
import { authenticationProperty, optionsProperty } from '../shared/properties';

export const properties: INodeProperties[] = [
	{
		displayName:
			'Sends a reply that the Citation Gate or a person approved, exactly as approved and at most once. Start with Dry Run, which sends nothing.',
		name: 'about',
		type: 'notice',
		default: '',
	},
	authenticationProperty,
	{
		displayName: 'Mode',
		name: 'mode',
		type: 'options',
		noDataExpression: true,
		default: 'dryRun',
		options: [
			{
				name: 'Dry Run',
				value: 'dryRun',
				description: 'Shows the exact message under Not Sent, and sends nothing',
			},
			{ name: 'Draft', value: 'draft', description: 'Files it in Drafts for a person to send' },
			{ name: 'Live', value: 'live', description: 'Sends it. The credential must allow Send.' },
		],
		description: 'What to do with an approved reply',
	},
	{
		displayName:
			'The recipient, subject and text are those that the Citation Gate approved. A signature is an option of the gate.',
		name: 'approvalNotice',
		type: 'notice',
		default: '',
	},
	optionsProperty([
		{
			displayName: 'Max Message Age (Days)',
			name: 'maxAgeDays',
			type: 'number',
			typeOptions: { minValue: 0 },
			default: 7,
			description: 'A message that reached the mailbox longer ago is not answered',
		},
		{
			displayName: 'Max Replies per Correspondent',
			name: 'maxPerCorrespondent',
			type: 'number',
			typeOptions: { minValue: 1 },
			default: 5,
			description: 'The most replies to one address in 24 hours. It ends a loop with a robot.',
		},
		{
			displayName: 'Max Replies per Day',
			name: 'maxPerDay',
			type: 'number',
			typeOptions: { minValue: 1 },
			default: 200,
			description:
				'The most replies from this mailbox in 24 hours. Further ones wait, and go when the cap lifts.',
		},
		{
			displayName: 'Sent Copy',
			name: 'sentCopy',
			type: 'options',
			default: 'auto',
			options: [
				{
					name: 'File One if the Provider Does Not',
					value: 'auto',
					description: "Once a day, a reply waits a few seconds for the provider's copy",
				},
				{
					name: 'File One Without Waiting',
					value: 'always',
					description: 'Also where the provider files its own, as Gmail does',
				},
				{ name: 'Never File One', value: 'never' },
			],
			description: 'When to put our own copy of the reply in Sent',
		},
		{
			displayName: 'Witness Address',
			name: 'witness',
			type: 'string',
			noDataExpression: true,
			default: '',
			placeholder: 'witness@example.net',
			description:
				'A mailbox of yours, best at another provider, that gets each reply unseen by the customer, for Sent Readback to read',
		},
	]),
];

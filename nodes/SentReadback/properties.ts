import type { INodeCredentialDescription, INodeProperties } from 'n8n-workflow';
import {
	authenticationProperty,
	folderProperty,
	mailboxCredentials,
	optionsProperty,
	shownFor,
	WITNESS_CREDENTIAL,
} from '../shared/properties';

/** A witness's credential opens none of the sender's records, so the node takes both. */
export const credentials: INodeCredentialDescription[] = [
	...mailboxCredentials(),
	{
		name: WITNESS_CREDENTIAL,
		displayName: 'Witness Mailbox',
		required: true,
		testedBy: 'testMailbox',
		displayOptions: { show: { source: ['witness'] } },
	},
];

const expected: INodeProperties[] = [
	{
		displayName: 'Message-ID',
		name: 'messageId',
		type: 'string',
		default: '={{ $json.messageId }}',
		description: 'The Message-ID of the sent email, as Send Email outputs it',
	},
	{
		displayName: 'Format',
		name: 'format',
		type: 'options',
		default: 'text',
		options: [
			{ name: 'Text', value: 'text' },
			{ name: 'HTML', value: 'html' },
			{ name: 'Both', value: 'both' },
		],
		description: 'The format in which the email was sent',
	},
	{
		displayName: 'Expected Text',
		name: 'expectedText',
		type: 'string',
		typeOptions: { rows: 4 },
		default: '',
		description: 'The text that the email should have, and no more',
		displayOptions: { show: { format: ['text', 'both'] } },
	},
	{
		displayName: 'Expected HTML',
		name: 'expectedHtml',
		type: 'string',
		typeOptions: { rows: 4 },
		default: '',
		description: 'The HTML that the email should have, and no more',
		displayOptions: { show: { format: ['html', 'both'] } },
	},
];

const options: INodeProperties[] = [
	{
		displayName: 'Allowed Footers',
		name: 'allowedFooters',
		type: 'fixedCollection',
		typeOptions: { multipleValues: true },
		placeholder: 'Add Footer',
		default: {},
		description: 'Footers that your provider or gateway adds, and that are no difference',
		options: [
			{
				displayName: 'Footer',
				name: 'footer',
				values: [
					{
						displayName: 'Text',
						name: 'text',
						type: 'string',
						typeOptions: { rows: 3 },
						default: '',
						description: 'The whole footer, exactly as it is added',
					},
				],
			},
		],
	},
	...shownFor(
		{ '/operation': ['message'] },
		{
			displayName: 'Expected Recipients',
			name: 'expectedTo',
			type: 'string',
			default: '',
			description: 'Addresses with commas between them. Without this, recipients are not checked.',
		},
		{
			displayName: 'Expected Subject',
			name: 'expectedSubject',
			type: 'string',
			default: '',
			description: 'Without this, the subject is not checked',
		},
	),
	folderProperty({
		displayName: 'Folder',
		name: 'folder',
		default: '',
		description: 'The folder that holds the copies, if not Sent',
		displayOptions: { show: { '/source': ['sent'] } },
	}),
	{
		displayName: 'Witness Folder',
		name: 'witnessFolder',
		type: 'string',
		default: 'INBOX',
		description: 'The path of the folder in the witness mailbox that gets the copies',
		displayOptions: { show: { '/source': ['witness'] } },
	},
	{
		displayName: 'Wait (Seconds)',
		name: 'waitSeconds',
		type: 'number',
		typeOptions: { minValue: 0, maxValue: 600 },
		default: 30,
		description: 'How long to wait for the copy before the result is Unverified',
		displayOptions: { hide: { '/operation': ['unverified'] } },
	},
];

export const properties: INodeProperties[] = [
	{
		displayName:
			'Finds the copy of a sent reply in the mailbox and compares it with what was approved. Put it after Send Reply.',
		name: 'about',
		type: 'notice',
		default: '',
	},
	authenticationProperty,
	{
		displayName: 'Operation',
		name: 'operation',
		type: 'options',
		noDataExpression: true,
		default: 'reply',
		options: [
			{
				name: 'Check This Reply',
				value: 'reply',
				action: 'Read back a reply',
				description: 'The reply that Send Reply has just sent',
			},
			{
				name: 'Check All Unverified',
				value: 'unverified',
				action: 'Read back all unverified replies',
				description: 'Every reply not yet found; for a schedule',
			},
			{
				name: 'Check Any Email',
				value: 'message',
				action: 'Read back any email',
				description: 'An email that another node, such as Send Email, has sent',
			},
		],
	},
	{
		displayName: 'Look In',
		name: 'source',
		type: 'options',
		noDataExpression: true,
		default: 'sent',
		options: [
			{ name: 'The Sent Folder', value: 'sent', description: 'Shows what the provider accepted' },
			{
				name: 'A Witness Mailbox',
				value: 'witness',
				description: 'Shows one real delivery, after relays and gateways',
			},
		],
		description: 'Where the copy is',
	},
	...shownFor({ operation: ['message'] }, ...expected),
	{
		displayName: 'On Difference',
		name: 'onDifference',
		type: 'options',
		default: 'route',
		options: [
			{ name: 'Route It', value: 'route', description: 'The item leaves by Differs' },
			{ name: 'Fail the Execution', value: 'fail' },
			{
				name: 'Pause Sending',
				value: 'pause',
				description: 'Send Reply sends nothing from this mailbox until you resume it',
			},
		],
		description: 'What to do when the copy is not what was approved',
	},
	optionsProperty(options),
];

import type { INodeProperties } from 'n8n-workflow';
import { EVENTS } from '../../src/audit/events';
import { authenticationProperty, optionsProperty, shownFor } from '../shared/properties';

export const ON_MAILBOX = { operation: ['record', 'export', 'erase'], scope: ['mailbox'] };

// n8n hides every field that the `show` of a credential's own fields names, so these two use `hide`.
const UNSCOPED = { operation: ['mask', 'verify'] };

const preset: INodeProperties = {
	displayName: 'Item Comes From',
	name: 'preset',
	type: 'options',
	default: 'safeReply',
	options: [
		{ name: 'Another Node (Only the Fields Below)', value: 'none' },
		{ name: 'Email Trigger (IMAP)', value: 'imap' },
		{ name: 'Gmail', value: 'gmail' },
		{ name: 'Microsoft Outlook', value: 'outlook' },
		{ name: 'Safe Reply Nodes', value: 'safeReply' },
		{ name: 'Send Email', value: 'sendEmail' },
	],
	description: 'Chooses a ready list of fields. A field that is not listed never appears.',
};

const keepSubject: INodeProperties = {
	displayName: 'Keep Subject',
	name: 'keepSubject',
	type: 'boolean',
	default: false,
	description:
		'Whether to keep the subject. Addresses and numbers are removed from it; names are not.',
	displayOptions: { hide: { preset: ['none'] } },
};

const treatment: INodeProperties = {
	displayName: 'Treatment',
	name: 'treatment',
	type: 'options',
	default: 'noText',
	options: [
		{ name: 'Byte Count', value: 'byteCount', description: 'Only its size' },
		{ name: 'Keep', value: 'keep', description: 'As it is, up to a cap' },
		{
			name: 'Mask Address',
			value: 'maskAddress',
			description: 'The domain and at most one more character',
		},
		{ name: 'No Text', value: 'noText', description: 'Only an amount, a date, or true or false' },
		{
			name: 'Pseudonym',
			value: 'pseudonym',
			description: 'The same code for the same value; needs a Pseudonym Key',
		},
		{
			name: 'Scrubbed Text',
			value: 'scrub',
			description:
				'Without email addresses, long numbers or secrets. Names and all other words stay.',
		},
	],
	description: 'What is left of the value',
};

const masking: INodeProperties[] = [
	preset,
	keepSubject,
	{
		displayName: 'Fields',
		name: 'fields',
		type: 'fixedCollection',
		typeOptions: { multipleValues: true },
		placeholder: 'Add Field',
		default: {},
		description: 'Further fields that may appear, each with its treatment',
		options: [
			{
				displayName: 'Field',
				name: 'field',
				values: [
					{
						displayName: 'Path',
						name: 'path',
						type: 'string',
						default: '',
						placeholder: 'customer.email',
						requiresDataPath: 'single',
						description: "The field's name, with dots between levels",
					},
					treatment,
				],
			},
		],
	},
	optionsProperty([
		{
			displayName: 'Pseudonym Key',
			name: 'pseudonymKey',
			type: 'string',
			typeOptions: { password: true },
			default: '',
			description: 'A long random text. Whoever has it can test a guess at a pseudonym.',
		},
	]),
];

const exporting: INodeProperties[] = [
	{
		displayName: 'Format',
		name: 'format',
		type: 'options',
		default: 'items',
		options: [
			{ name: 'Items', value: 'items' },
			{ name: 'JSON Lines File', value: 'jsonl' },
			{ name: 'CSV File', value: 'csv' },
		],
		description: 'Rows come oldest first. A file is put in the binary field "data".',
	},
	{
		displayName: 'Limit',
		name: 'limit',
		type: 'number',
		typeOptions: { minValue: 1 },
		default: 50,
		description: 'Max number of results to return',
		displayOptions: { show: { format: ['items'] } },
	},
	{
		displayName: 'Filters',
		name: 'filters',
		type: 'collection',
		placeholder: 'Add Filter',
		default: {},
		description: 'A row must match all of them',
		options: [
			{
				displayName: 'Correspondent',
				name: 'correspondent',
				type: 'string',
				default: '',
				description: 'Their address or pseudonym',
			},
			{
				displayName: 'Events',
				name: 'events',
				type: 'multiOptions',
				default: [],
				options: Object.keys(EVENTS).map((event) => ({ name: event, value: event })),
				description: 'The kinds of row',
			},
			{
				displayName: 'Since',
				name: 'since',
				type: 'dateTime',
				default: '',
				description: 'Rows from this time on',
			},
			{
				displayName: 'Until',
				name: 'until',
				type: 'dateTime',
				default: '',
				description: 'Rows before this time',
			},
		],
	},
];

export const properties: INodeProperties[] = [
	{
		displayName:
			'The other Safe Reply nodes keep an audit trail by themselves. This one masks an item for your own logs, adds to the trail, checks or exports it, or erases a person from it.',
		name: 'about',
		type: 'notice',
		default: '',
	},
	{
		displayName: 'Operation',
		name: 'operation',
		type: 'options',
		noDataExpression: true,
		default: 'mask',
		options: [
			{
				name: 'Erase Correspondent',
				value: 'erase',
				action: 'Erase a correspondent',
				description: "Delete a person's key, so that no row leads to them",
			},
			{
				name: 'Export',
				value: 'export',
				action: 'Export audit rows',
				description: 'Get the rows as items or as a file',
			},
			{
				name: 'Mask',
				value: 'mask',
				action: 'Mask an item',
				description: 'Make a new item that is safe to log',
			},
			{
				name: 'Record',
				value: 'record',
				action: 'Record a masked item',
				description: 'Mask the item and add it to the trail',
			},
			{
				name: 'Verify',
				value: 'verify',
				action: 'Verify the audit trail',
				description: 'Check that no row was edited, removed or moved',
			},
		],
	},
	{
		displayName: 'Rows Of',
		name: 'scope',
		type: 'options',
		noDataExpression: true,
		default: 'mailbox',
		options: [
			{
				name: 'A Mailbox',
				value: 'mailbox',
				description: 'All rows about the mailbox of a credential',
			},
			{
				name: 'This Workflow',
				value: 'workflow',
				description: 'For a workflow that has no mailbox',
			},
		],
		description: 'Whose rows and correspondents the node works with',
		displayOptions: { hide: UNSCOPED },
	},
	{ ...authenticationProperty, displayOptions: { hide: { ...UNSCOPED, scope: ['workflow'] } } },
	{
		displayName: 'Correspondent',
		name: 'correspondent',
		type: 'string',
		default: '',
		placeholder: "The sender of the Inbox Trigger's mail",
		description: 'The address of the person whom the record concerns. Erasing them erases it.',
		displayOptions: { show: { operation: ['record'] } },
	},
	...shownFor({ operation: ['mask', 'record'] }, ...masking),
	...shownFor(
		{ operation: ['verify'] },
		{
			displayName: 'Anchor',
			name: 'anchor',
			type: 'string',
			default: '',
			description:
				'The anchor from an earlier Verify. Without one, rows cut from the end go unnoticed.',
		},
		{
			displayName: 'Fail if Broken',
			name: 'failIfBroken',
			type: 'boolean',
			default: false,
			description:
				'Whether a broken chain fails the execution, rather than giving an item with "ok" false',
		},
	),
	...shownFor({ operation: ['export'] }, ...exporting),
	{
		displayName:
			"Running this erases the person's stored mail text, and every link from the audit trail to them. It cannot be undone. Their mail stays in the mailbox.",
		name: 'eraseWarning',
		type: 'notice',
		default: '',
		displayOptions: { show: { operation: ['erase'] } },
	},
	{
		displayName: 'Address to Erase',
		name: 'address',
		type: 'string',
		default: '',
		placeholder: 'name@example.com',
		description: 'One email address, with or without a name',
		displayOptions: { show: { operation: ['erase'] } },
	},
];

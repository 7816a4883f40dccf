import type { INodeProperties } from 'n8n-workflow';
import { type Endpoint, PROVIDERS } from '../../src/account/providers';

export const providerField: INodeProperties = {
	displayName: 'Provider',
	name: 'provider',
	type: 'options',
	default: 'custom',
	options: [
		{ name: 'Other (Enter the Servers)', value: 'custom' },
		// Microsoft takes no password over IMAP; it has an OAuth2 credential of its own.
		...Object.entries(PROVIDERS)
			.filter(([value]) => value !== 'microsoft')
			.map(([value, { name }]) => ({ name, value })),
	],
	description: 'Fills in the servers. Most of these providers need an app password.',
};

export const userField: INodeProperties = {
	displayName: 'User',
	name: 'user',
	type: 'string',
	default: '',
	required: true,
	placeholder: 'support@example.com',
	description: 'The login name of the mailbox, usually its address',
};

export const passwordField: INodeProperties = {
	displayName: 'Password',
	name: 'password',
	type: 'string',
	typeOptions: { password: true },
	default: '',
	description: "The mailbox's password, or an app password where the provider issues those",
};

export function serverFields(protocol: 'imap' | 'smtp', port: number): INodeProperties[] {
	const label = protocol.toUpperCase();
	const displayOptions = { show: { provider: ['custom'] } };
	const job = protocol === 'imap' ? 'holds the mailbox' : 'sends replies; needed only for Send';
	return [
		{
			displayName: `${label} Host`,
			name: `${protocol}Host`,
			type: 'string',
			default: '',
			placeholder: `${protocol}.example.com`,
			description: `The server that ${job}`,
			displayOptions,
		},
		{
			displayName: `${label} Port`,
			name: `${protocol}Port`,
			type: 'number',
			default: port,
			description: `Usually ${port} with TLS, and ${protocol === 'imap' ? 143 : 587} with STARTTLS`,
			displayOptions,
		},
		{
			displayName: `${label} Security`,
			name: `${protocol}Security`,
			type: 'options',
			default: 'tls',
			options: [
				{ name: 'TLS', value: 'tls' },
				{ name: 'STARTTLS', value: 'starttls' },
				{ name: 'None (Unencrypted)', value: 'none' },
			],
			description: 'With STARTTLS the connection fails rather than go on unencrypted',
			displayOptions,
		},
	];
}

/** For an OAuth2 credential, whose token must go to its provider's servers only. */
export function fixedServerFields(provider: { imap: Endpoint; smtp: Endpoint }): INodeProperties[] {
	return (['imap', 'smtp'] as const).flatMap((protocol) => {
		const { host, port, security } = provider[protocol];
		return Object.entries({ Host: host, Port: port, Security: security }).map(([part, value]) =>
			hiddenField(`${protocol}${part}`, value),
		);
	});
}

export function hiddenField(name: string, value: string | number): INodeProperties {
	return { displayName: name, name, type: 'hidden', default: value };
}

export const grantsFields: INodeProperties[] = [
	// n8n draws a new credential before it fills in the defaults, and a list drawn without a value
	// empties itself. So the list waits for this default.
	hiddenField('defaultsLoaded', 'yes'),
	{
		displayName: 'Allowed Operations',
		name: 'grants',
		type: 'multiOptions',
		default: ['read'],
		required: true,
		hint: 'To start, allow Read, Draft and Review. Add Send when replies should go out.',
		options: [
			{ name: 'Read', value: 'read', description: 'Receive, list, search and read back' },
			{ name: 'Organize', value: 'organize', description: 'Mark read, flag and move' },
			{ name: 'Draft', value: 'draft', description: 'File drafts and review notes' },
			{ name: 'Send', value: 'send', description: 'Send approved replies and file them in Sent' },
			{
				name: 'Review',
				value: 'review',
				description: 'Let a person approve facts and replies, on the Desk or with Review Reply',
			},
			{
				name: 'Erase',
				value: 'erase',
				description: 'Erase a person from the audit trail, for good',
			},
		],
		description: 'What nodes may do with this credential. Everything else is refused.',
		displayOptions: { show: { defaultsLoaded: ['yes'] } },
	},
];

export const senderFields: INodeProperties[] = [
	{
		displayName: 'From Address',
		name: 'fromAddress',
		type: 'string',
		default: '',
		placeholder: 'Same as User',
		description: 'The address that customers write to, and that replies come from',
	},
	{
		displayName: 'From Name',
		name: 'fromName',
		type: 'string',
		default: '',
		description:
			'The name shown beside that address. It also signs replies, unless the gate has a Signature.',
	},
	{
		displayName: 'Other Addresses',
		name: 'otherAddresses',
		type: 'fixedCollection',
		typeOptions: { multipleValues: true },
		placeholder: 'Add Address',
		default: {},
		description:
			'Further addresses that lead to this mailbox. A reply comes from the one that was written to, and mail to any other goes to a person.',
		options: [
			{
				displayName: 'Address',
				name: 'entries',
				values: [
					{
						displayName: 'Address',
						name: 'address',
						type: 'string',
						default: '',
						placeholder: 'bookings@example.com',
					},
					{ displayName: 'Name', name: 'name', type: 'string', default: '' },
					{
						displayName: 'Signature',
						name: 'signature',
						type: 'string',
						typeOptions: { rows: 3 },
						default: '',
						placeholder: 'Same as Name',
					},
				],
			},
		],
	},
	{
		displayName: 'Colleagues',
		name: 'colleagues',
		type: 'string',
		default: '',
		placeholder: '@example.com, sam@example.org',
		description: 'Addresses or @domains whose mail is never answered automatically',
	},
	{
		displayName: 'Automatic Mail in Sent',
		name: 'automaticMail',
		type: 'string',
		typeOptions: { rows: 2 },
		default: '',
		placeholder: 'Your order',
		description:
			"Senders, or the words that subjects start with, one a line. A customer's reply to such mail, as to an order confirmation, may be answered; any other thread in Sent stays with the person who wrote in it.",
	},
];

export const limitFields: INodeProperties[] = [
	{
		displayName: 'Allowed Folders',
		name: 'allowedFolders',
		type: 'string',
		typeOptions: { rows: 2 },
		default: '',
		placeholder: 'Any folder',
		description: 'The only folders that nodes may use, one path a line',
	},
	{
		displayName: 'Allowed Recipient Domains',
		name: 'allowedRecipientDomains',
		type: 'string',
		default: '',
		placeholder: 'Any domain',
		description: 'The only domains that replies and drafts may go to, with commas between them',
	},
	...['Sent', 'Drafts'].map((label): INodeProperties => ({
		displayName: `${label} Folder`,
		name: `${label.toLowerCase()}Folder`,
		type: 'string',
		default: '',
		placeholder: 'Found automatically',
		description: `The path of the ${label} folder, if it is not found by its flag or name`,
	})),
];

export const certificateFields: INodeProperties[] = [
	{
		displayName: 'Certificate Authority',
		name: 'certificateAuthority',
		type: 'string',
		typeOptions: { rows: 2 },
		default: '',
		placeholder: 'The public authorities',
		description: 'A PEM certificate to trust instead, for a server with a private certificate',
		displayOptions: { show: { provider: ['custom'] } },
	},
	{
		displayName: 'Skip Certificate Check (Insecure)',
		name: 'skipCertificateCheck',
		type: 'boolean',
		default: false,
		description:
			'Whether to accept any certificate, which lets anyone on the way read the password',
		displayOptions: { show: { provider: ['custom'] } },
	},
];

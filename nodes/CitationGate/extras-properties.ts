import type { INodeProperties } from 'n8n-workflow';
import { PLAIN_LAYOUT } from '../../src/outgoing/layout';

const FOLDER = 'in a folder that n8n may read, by default ~/.n8n-files';

export const extrasOptions: INodeProperties[] = [
	{
		displayName: 'Attachments',
		name: 'attachments',
		type: 'fixedCollection',
		placeholder: 'Add Attachment',
		typeOptions: { multipleValues: true },
		default: {},
		description: 'Your own files, up to 10 MB in all',
		options: [
			{
				displayName: 'Attachment',
				name: 'files',
				values: [
					{
						displayName: 'File Path',
						name: 'path',
						type: 'string',
						noDataExpression: true,
						default: '',
						placeholder: '/home/node/.n8n-files/prices.pdf',
						description: `A file ${FOLDER}`,
					},
					{
						displayName: 'With the Fact',
						name: 'fact',
						type: 'string',
						noDataExpression: true,
						default: '',
						description:
							'Some words of a fact or its heading. The file goes with each reply that has such a fact. Leave it empty for every reply.',
					},
				],
			},
		],
	},
	{
		displayName: 'Bcc',
		name: 'bcc',
		type: 'string',
		default: '',
		placeholder: 'archive@example.com',
		description: 'Addresses that get a hidden copy of every reply',
	},
	{
		displayName: 'HTML Layout',
		name: 'layout',
		type: 'string',
		typeOptions: { rows: 10 },
		default: PLAIN_LAYOUT,
		description:
			'Sends an HTML part beside the text. {reply} stands for the reply with its signature, and {logo} for the Logo.',
	},
	{
		displayName: 'Keep Cc For',
		name: 'ccDomains',
		type: 'string',
		default: '',
		placeholder: 'example.com',
		description:
			"Domains whose addresses stay in Cc. A reply that uses a customer's record keeps none.",
	},
	{
		displayName: 'Logo',
		name: 'logo',
		type: 'string',
		default: '',
		placeholder: '/home/node/.n8n-files/logo.png',
		description: `A PNG, JPEG or GIF file ${FOLDER}. Replies then have an HTML part.`,
	},
	{
		displayName: 'Quote the Mail (Characters)',
		name: 'quoteLength',
		type: 'number',
		typeOptions: { minValue: 0, maxValue: 10_000 },
		default: 2000,
		description:
			"Repeats up to this much of the customer's text below the reply. Nothing checks that text.",
	},
	{
		displayName: 'Signature From Heading',
		name: 'signatureHeading',
		type: 'string',
		default: '',
		placeholder: 'Signature',
		description:
			'Signs with the lines under this heading of the facts, so that one workflow can serve several businesses',
	},
];

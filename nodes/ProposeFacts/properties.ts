import type { INodeProperties } from 'n8n-workflow';
import { periodProperties } from '../Rehearsal/properties';
import { authenticationProperty, optionsProperty, shownFor } from '../shared/properties';

const LANGUAGES =
	'ar bg cs da de el en es fi fr he hi hr hu id it ja ko nl no pl pt ro ru sk sl sv tr uk zh';
const names = new Intl.DisplayNames('en', { type: 'language' });

const importProperties: INodeProperties[] = [
	{
		displayName:
			'The model reads the whole source, private remarks included, but for lines marked INTERNAL.',
		name: 'whole',
		type: 'notice',
		default: '',
	},
	{
		displayName: 'Import From',
		name: 'factSource',
		type: 'options',
		noDataExpression: true,
		default: 'binary',
		options: [
			{ name: 'Binary Data', value: 'binary', description: 'A file in each input item' },
			{ name: 'File', value: 'file', description: 'A file on the machine that runs n8n' },
			{
				name: 'Input Items',
				value: 'items',
				description: 'All input items, as the rows of one source',
			},
			{ name: 'Text', value: 'text', description: 'Notes, a web page or pasted cells' },
		],
	},
	...shownFor(
		{ factSource: ['binary'] },
		{
			displayName: 'Input Binary Field',
			name: 'binaryField',
			type: 'string',
			default: 'data',
			description: 'The field with the file: text, Markdown, CSV, HTML, Excel, Word or PDF',
		},
	),
	...shownFor(
		{ factSource: ['file'] },
		{
			displayName: 'File Path',
			name: 'factsFile',
			type: 'string',
			default: '',
			placeholder: '/home/node/.n8n-files/prices.xlsx',
			description: 'A file in a folder that n8n may read, by default ~/.n8n-files',
		},
	),
	...shownFor(
		{ factSource: ['text'] },
		{
			displayName: 'Text',
			name: 'factsText',
			type: 'string',
			typeOptions: { rows: 12 },
			default: '',
		},
	),
	{
		displayName: 'Source Name',
		name: 'sourceName',
		type: 'string',
		default: '',
		placeholder: 'Price list',
		description:
			"Importing the same name again proposes only what has changed. For a file it may be empty, and is then the file's name.",
	},
];

export const properties: INodeProperties[] = [
	{
		displayName:
			'It only proposes. No fact is used in a reply until a person has approved it on the Desk of this mailbox.',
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
		// n8n saves no default, so a node that was left on Tidy must go on meaning it.
		default: 'tidy',
		options: [
			{
				name: 'Import',
				value: 'import',
				action: 'Import facts from notes or a file',
				description: 'Proposes facts from notes, a spreadsheet, a document, a web page or items',
			},
			{
				name: 'Learn',
				value: 'learn',
				action: 'Learn facts from your replies',
				description: 'Proposes facts from the replies that people wrote, in the Sent folder',
			},
			{
				name: 'Tidy',
				value: 'tidy',
				action: 'Tidy the facts',
				description: 'Proposes a friendlier wording for each approved fact',
			},
			{
				name: 'Translate',
				value: 'translate',
				action: 'Translate the facts',
				description: 'Proposes a translation of each approved fact',
			},
		],
	},
	...shownFor({ operation: ['import'] }, ...importProperties),
	{
		displayName: 'Into',
		name: 'language',
		type: 'options',
		default: 'de',
		options: LANGUAGES.split(' ')
			.map((value) => ({ name: names.of(value) ?? value, value }))
			.sort((one, other) => one.name.localeCompare(other.name)),
		description: 'The language to translate into. An expression may give any two-letter code.',
		displayOptions: { show: { operation: ['translate'] } },
	},
	...shownFor({ operation: ['learn'] }, ...periodProperties, {
		displayName: 'Min Customers',
		name: 'minCustomers',
		type: 'number',
		typeOptions: { minValue: 1 },
		default: 2,
		description: 'What fewer customers were told may be a one-off, and is not proposed',
	}),
	optionsProperty([
		{
			displayName: 'Instructions',
			name: 'instructions',
			type: 'string',
			typeOptions: { rows: 3 },
			default: '',
			placeholder: 'Use British spelling.',
			description: 'Your own words to the model, such as the tone to use',
		},
	]),
];

import type { ExpressionString, INodeProperties } from 'n8n-workflow';
import { factsFileProperty, factsTextProperty, sectionsOption } from '../shared/fact-file';
import { authenticationProperty, optionsProperty, shownFor } from '../shared/properties';

export const MAX_ROW_INPUTS = 5;

const OF_A_SOURCE = { hide: { '/factSource': ['approved'] } };
const WITH_RECORDS = { show: { useRecords: [true] } };

const FACT_INPUTS = `$parameter.factSource === "pages" ? ["Pages"] : $parameter.factSource === "rows" ? ["Rows", "Rows 2", "Rows 3", "Rows 4", "Rows 5"].slice(0, $parameter.options?.rowInputs || 1) : []`;
export const INPUTS: ExpressionString = `={{ ((further) => further.length ? ["Mail", ...further].map((displayName) => ({ type: "main", displayName })) : ["main"])([...(${FACT_INPUTS}), ...($parameter.useRecords ? ["Records"] : [])]) }}`;

const factSource: INodeProperties = {
	displayName: 'Facts From',
	name: 'factSource',
	type: 'options',
	noDataExpression: true,
	default: 'approved',
	options: [
		{
			name: 'Approved Facts',
			value: 'approved',
			description: 'Those that a person has approved on the Desk',
		},
		{ name: 'Binary Data', value: 'binary' },
		{ name: 'File', value: 'file' },
		{
			name: 'Pages From Another Node',
			value: 'pages',
			description: 'A help centre: each item is a page, with its link',
		},
		{ name: 'Rows From Another Node', value: 'rows' },
		{ name: 'Text', value: 'text' },
	],
	description:
		'Any but Approved Facts is for what is public already. Never use the mail or a model.',
};

const COLUMNS = {
	displayName: 'Quotable Columns',
	name: 'columns',
	type: 'string',
	default: '',
	placeholder: 'Question, Answer',
	description:
		"The only columns that a reply may quote. If empty: a FAQ's questions and answers, or else all.",
} satisfies INodeProperties;

export const properties: INodeProperties[] = [
	{
		displayName:
			'Loads what replies may say: the facts that were approved on the Desk, or a source that is public already. Put it after the Inbox Trigger and before Draft Reply. It needs a credential only where no Inbox Trigger comes before it.',
		name: 'about',
		type: 'notice',
		default: '',
	},
	{
		displayName: 'Operation',
		name: 'operation',
		type: 'options',
		noDataExpression: true,
		default: 'load',
		options: [
			{
				name: 'Load',
				value: 'load',
				action: 'Load facts for a reply',
				description: 'Loads the facts for each mail',
			},
			{
				name: 'Preview',
				value: 'preview',
				action: 'Preview the facts',
				description: 'Shows each fact and each withheld line, with the reason',
			},
		],
	},
	// n8n saves no value that is the default, so each version keeps its own.
	...shownFor({ '@version': [1, 2] }, { ...factSource, default: 'text' }),
	...shownFor({ '@version': [3] }, factSource),
	// With `show`, n8n would hide Facts From along with this field.
	{
		...authenticationProperty,
		displayOptions: { hide: { factSource: ['text', 'file', 'binary', 'rows', 'pages'] } },
	},
	{
		displayName: 'Every Word Is Meant for Customers',
		name: 'confirmed',
		type: 'boolean',
		noDataExpression: true,
		default: false,
		description:
			"Whether you have read the source, and any of it may go to the model's provider and to anyone who writes in. Only lines marked INTERNAL are left out. Until this is on, all mail goes to a person.",
		displayOptions: OF_A_SOURCE,
	},
	factsTextProperty,
	{
		...factsFileProperty,
		description:
			'A text, Markdown, CSV, HTML or Word file in a folder that n8n may read, by default ~/.n8n-files',
	},
	{
		displayName: 'Input Binary Field',
		name: 'binaryField',
		type: 'string',
		default: 'data',
		description: 'The binary field in which an earlier node put the fact file',
		displayOptions: { show: { factSource: ['binary'] } },
	},
	{ ...COLUMNS, displayOptions: { show: { factSource: ['rows'] } } },
	{
		displayName: 'Use Customer Records',
		name: 'useRecords',
		type: 'boolean',
		noDataExpression: true,
		default: false,
		description:
			'Whether to add an input for rows such as orders or bookings. A reply can only use those of the address that it goes to.',
	},
	{
		displayName: 'Owner Field',
		name: 'ownerField',
		type: 'string',
		noDataExpression: true,
		required: true,
		default: 'email',
		description:
			"The name of the field that holds the customer's address, such as email or billing.email",
		displayOptions: WITH_RECORDS,
	},
	{
		displayName: 'Record Templates',
		name: 'recordTemplates',
		type: 'string',
		typeOptions: { rows: 5 },
		noDataExpression: true,
		default: '',
		placeholder:
			'Order {order} was sent on {sent_on}.\nwhen status is cancelled: Order {order} was cancelled.',
		description: 'One sentence a line, with fields in braces. An empty field gives no sentence.',
		displayOptions: WITH_RECORDS,
	},
	{
		displayName: 'Record Fields',
		name: 'recordFields',
		type: 'string',
		noDataExpression: true,
		default: '',
		placeholder: 'order, status, total as EUR',
		description: 'With no templates, these fields are printed as a labelled list',
		displayOptions: WITH_RECORDS,
	},
	// Declared only so that a saved value is seen, and refused with its upgrade step.
	{ displayName: 'Drafter', name: 'drafter', type: 'hidden', default: 'draftReply' },
	{
		...optionsProperty([
			{
				displayName: 'More Facts',
				name: 'moreFacts',
				type: 'string',
				typeOptions: { rows: 6 },
				default: '',
				description: 'Text that is read as a further source',
			},
			{
				displayName: 'More Files',
				name: 'moreFiles',
				type: 'string',
				typeOptions: { rows: 3 },
				default: '',
				description: 'Paths of further fact files, one a line',
			},
			{
				...COLUMNS,
				displayOptions: { show: { '/factSource': ['text', 'file', 'binary'] } },
			},
			sectionsOption,
			{
				displayName: 'Row Inputs',
				name: 'rowInputs',
				type: 'number',
				noDataExpression: true,
				typeOptions: { minValue: 1, maxValue: MAX_ROW_INPUTS },
				default: 1,
				description: 'How many tables feed this sheet. Each gets an input of its own.',
				displayOptions: { show: { '/factSource': ['rows'] } },
			},
			{
				displayName: 'Valid From Column',
				name: 'validFrom',
				type: 'string',
				default: '',
				placeholder: 'Valid From',
				description: 'A row is withheld before the date in this column',
			},
			{
				displayName: 'Valid Until Column',
				name: 'validUntil',
				type: 'string',
				default: '',
				placeholder: 'Valid Until',
				description: 'A row is withheld after the date in this column',
			},
		]),
		displayOptions: OF_A_SOURCE,
	},
];

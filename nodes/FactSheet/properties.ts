import type { ExpressionString, INodeProperties } from 'n8n-workflow';
import { factsFileProperty, factsTextProperty, sectionsOption } from '../shared/fact-file';
import { optionsProperty } from '../shared/properties';

export const MAX_ROW_INPUTS = 5;

const FROM_2 = { '@version': [{ _cnd: { gte: 2 } }] };
const UNLESS_DRAFT_REPLY = { hide: { '/drafter': ['draftReply'] } };
const WITH_RECORDS = { show: { ...FROM_2, useRecords: [true] } };
const ROW_INPUTS = `$parameter.factSource === "rows" ? Math.min(${MAX_ROW_INPUTS}, $parameter.options?.rowInputs || 1) : 0`;

export const INPUTS: ExpressionString = `={{ ((rows, records) => rows || records ? ["Mail", ...["Rows", "Rows 2", "Rows 3", "Rows 4", "Rows 5"].slice(0, rows), ...(records ? ["Records"] : [])].map((displayName) => ({ type: "main", displayName })) : ["main"])(${ROW_INPUTS}, $parameter.useRecords) }}`;

const COLUMNS = {
	displayName: 'Quotable Columns',
	name: 'columns',
	type: 'string',
	default: '',
	placeholder: 'Question, Answer',
	description:
		"The only columns that a reply may quote. If empty: a FAQ's questions and answers, or else all that do not look internal.",
} satisfies INodeProperties;

export const properties: INodeProperties[] = [
	{
		displayName:
			'Holds what replies may say: your prices, hours and policies, as text, a file or rows. Put it after the Inbox Trigger and before Draft Reply.',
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
		displayOptions: { show: FROM_2 },
	},
	{
		displayName: 'Facts From',
		name: 'factSource',
		type: 'options',
		noDataExpression: true,
		default: 'text',
		options: [
			{ name: 'Text', value: 'text' },
			{ name: 'File', value: 'file' },
			{ name: 'Binary Data', value: 'binary' },
		],
		description:
			'Where the fact file is. A person must have written it: never use the mail or a model.',
		displayOptions: { show: { '@version': [1] } },
	},
	{
		displayName: 'Facts From',
		name: 'factSource',
		type: 'options',
		noDataExpression: true,
		default: 'text',
		options: [
			{ name: 'Text', value: 'text' },
			{ name: 'File', value: 'file' },
			{ name: 'Binary Data', value: 'binary' },
			{ name: 'Rows From Another Node', value: 'rows' },
		],
		description:
			'Where the facts are. A person must have written them: never use the mail or a model.',
		displayOptions: { show: FROM_2 },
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
	{ ...COLUMNS, displayOptions: { show: { ...FROM_2, factSource: ['rows'] } } },
	{
		displayName: 'Use Customer Records',
		name: 'useRecords',
		type: 'boolean',
		noDataExpression: true,
		default: false,
		description:
			'Whether to add an input for rows such as orders or bookings. A reply can only use those of the address that it goes to.',
		displayOptions: { show: FROM_2 },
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
	{
		displayName: 'Who Drafts the Reply',
		name: 'drafter',
		type: 'options',
		default: 'model',
		options: [
			{
				name: 'A Model After This Node',
				value: 'model',
				description: 'Give it facts.prompt as its prompt',
			},
			{
				name: 'This Node, by Quoting',
				value: 'quote',
				description: 'Quotes the best-matching facts, and declines when none is good',
			},
		],
		description: 'Quoting needs no model; connect the Citation Gate straight after it',
		displayOptions: { show: { '@version': [1] } },
	},
	{
		displayName: 'Who Drafts the Reply',
		name: 'drafter',
		type: 'options',
		noDataExpression: true,
		default: 'draftReply',
		options: [
			{
				name: 'The Draft Reply Node',
				value: 'draftReply',
				description: 'A model picks the facts, and the gate writes the reply from them',
			},
			{
				name: 'This Node, by Quoting',
				value: 'quote',
				description:
					'Needs no model. Quotes the best-matching facts, and declines when none is good.',
			},
			{
				name: 'A Model, in Its Own Words',
				value: 'model',
				description:
					"Adds facts.prompt and facts.schema, for the gate's Grounded, Verbatim and Values Only modes",
			},
		],
		displayOptions: { show: { ...FROM_2, operation: ['load'] } },
	},
	optionsProperty([
		{
			displayName: 'Categories',
			name: 'categories',
			type: 'string',
			default: '',
			placeholder: 'question, complaint, other',
			description: 'The categories that the model is asked to choose from',
			displayOptions: UNLESS_DRAFT_REPLY,
		},
		{
			displayName: 'Gate Mode',
			name: 'mode',
			type: 'options',
			default: 'grounded',
			options: [
				{ name: 'Grounded', value: 'grounded' },
				{ name: 'Verbatim', value: 'verbatim' },
				{ name: 'Values Only', value: 'values' },
			],
			description: "The Citation Gate's mode, so that the prompt asks for replies that pass it",
			displayOptions: UNLESS_DRAFT_REPLY,
		},
		{
			displayName: 'Instructions',
			name: 'instructions',
			type: 'string',
			typeOptions: { rows: 3 },
			default: '',
			description: 'Your own words to the model, such as the tone to use',
			displayOptions: UNLESS_DRAFT_REPLY,
		},
		{
			displayName: 'Max Facts',
			name: 'maxFacts',
			type: 'number',
			typeOptions: { minValue: 1 },
			default: 60,
			description:
				'Of a file with more facts, the model gets only those that best match the question',
			displayOptions: UNLESS_DRAFT_REPLY,
		},
		{
			displayName: 'More Facts',
			name: 'moreFacts',
			type: 'string',
			typeOptions: { rows: 6 },
			default: '',
			description: 'Text that is read as a further source',
			displayOptions: { show: FROM_2 },
		},
		{
			displayName: 'More Files',
			name: 'moreFiles',
			type: 'string',
			typeOptions: { rows: 3 },
			default: '',
			description: 'Paths of further fact files, one a line',
			displayOptions: { show: FROM_2 },
		},
		{
			displayName: 'Question',
			name: 'question',
			type: 'string',
			default: '',
			description: 'The text to answer, when it does not come from an Inbox Trigger',
			displayOptions: UNLESS_DRAFT_REPLY,
		},
		{
			...COLUMNS,
			displayOptions: { show: { ...FROM_2, '/factSource': ['text', 'file', 'binary'] } },
		},
		sectionsOption,
		{
			displayName: 'Reply-To Senders',
			name: 'replyToSenders',
			type: 'string',
			default: '',
			placeholder: 'noreply@example.com',
			description:
				'As in the gate: senders or @domains, such as your web form, whose mail gets the records of its Reply-To',
			displayOptions: { show: { ...FROM_2, '/useRecords': [true] } },
		},
		{
			displayName: 'Row Inputs',
			name: 'rowInputs',
			type: 'number',
			noDataExpression: true,
			typeOptions: { minValue: 1, maxValue: MAX_ROW_INPUTS },
			default: 1,
			description: 'How many tables feed this sheet. Each gets an input of its own.',
			displayOptions: { show: { ...FROM_2, '/factSource': ['rows'] } },
		},
		{
			displayName: 'Show Withheld Text',
			name: 'showWithheld',
			type: 'boolean',
			default: false,
			description:
				'Whether to show the text of withheld lines too. n8n may save it with the execution.',
			displayOptions: { show: { ...FROM_2, '/operation': ['preview'] } },
		},
		{
			displayName: 'Sign-Off',
			name: 'signOff',
			type: 'string',
			default: '',
			description:
				"The name to sign with, if not the fact file's title. List it under the gate's Allowed Sign-Offs too.",
			displayOptions: { show: { '@version': [1] } },
		},
		{
			displayName: 'Valid From Column',
			name: 'validFrom',
			type: 'string',
			default: '',
			placeholder: 'Valid From',
			description: 'A row is withheld before the date in this column',
			displayOptions: { show: FROM_2 },
		},
		{
			displayName: 'Valid Until Column',
			name: 'validUntil',
			type: 'string',
			default: '',
			placeholder: 'Valid Until',
			description: 'A row is withheld after the date in this column',
			displayOptions: { show: FROM_2 },
		},
	]),
];

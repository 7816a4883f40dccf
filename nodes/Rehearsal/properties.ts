import { type ExpressionString, type INodeProperties, NodeConnectionTypes } from 'n8n-workflow';
import { authenticationProperty, folderProperty, optionsProperty } from '../shared/properties';

export const MAX_MAILS = 5000;

const MODEL = `{ type: "${NodeConnectionTypes.AiLanguageModel}", displayName: "Chat Model", required: $parameter.operation !== "count", maxConnections: 1 }`;
const BOTH = '[{ type: "main", displayName: "Start" }, { type: "main", displayName: "Records" }]';
export const INPUTS: ExpressionString = `={{ [...($parameter.useRecords ? ${BOTH} : ["main"]), ${MODEL}] }}`;

export const periodProperties: INodeProperties[] = [
	{
		displayName: 'Since',
		name: 'since',
		type: 'dateTime',
		default: '',
		description: 'Leaves out older mail',
	},
	{
		displayName: 'Before',
		name: 'before',
		type: 'dateTime',
		default: '',
		description: 'Leaves out mail from this time on',
	},
	{
		displayName: 'Max Mails',
		name: 'maxMails',
		type: 'number',
		typeOptions: { minValue: 1, maxValue: MAX_MAILS },
		default: 200,
		description: 'The newest this many are read',
	},
];

export const properties: INodeProperties[] = [
	{
		displayName:
			"Shows what would have been answered to your past mail, and which facts are missing. It sends nothing and changes nothing in the mailbox. It uses the facts and settings of this mailbox's answering workflow, once that has run or been published. A Fact Sheet before it gives other facts.",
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
		default: 'count',
		options: [
			{
				name: 'Count First',
				value: 'count',
				action: 'Count the mail and the model calls',
				description: 'Says how many mails and model calls a rehearsal would take. Asks no model.',
			},
			{
				name: 'Rehearse',
				value: 'run',
				action: 'Rehearse on past mail',
				description: 'Asks the model about each mail, and writes the report',
			},
		],
	},
	folderProperty({
		displayName: 'Folder',
		name: 'folder',
		default: 'INBOX',
		description: 'The folder with past mail from customers',
	}),
	...periodProperties,
	{
		displayName: 'Mask Personal Data',
		name: 'mask',
		type: 'boolean',
		default: false,
		description:
			"Whether to hide senders' names, addresses, and phone, card and bank numbers in the report. The model still reads the mail as it is.",
	},
	{
		displayName: 'Use Customer Records',
		name: 'useRecords',
		type: 'boolean',
		noDataExpression: true,
		default: false,
		description:
			"Whether to add an input for the rows of all customers. They are read as the answering workflow's Fact Sheet says.",
	},
	optionsProperty([
		{
			displayName: 'Parallel Calls',
			name: 'parallel',
			type: 'number',
			typeOptions: { minValue: 1, maxValue: 50 },
			default: 5,
			description: 'How many mails the model is asked about at once',
		},
	]),
];

import type { INodeProperties } from 'n8n-workflow';
import { factsFileProperty, factsTextProperty, sectionsOption } from '../shared/fact-file';
import { optionsProperty } from '../shared/properties';

export const properties: INodeProperties[] = [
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
	},
	factsTextProperty,
	factsFileProperty,
	{
		displayName: 'Input Binary Field',
		name: 'binaryField',
		type: 'string',
		default: 'data',
		description: 'The binary field in which an earlier node put the fact file',
		displayOptions: { show: { factSource: ['binary'] } },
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
	},
	optionsProperty([
		sectionsOption,
		{
			displayName: 'Categories',
			name: 'categories',
			type: 'string',
			default: '',
			placeholder: 'question, complaint, other',
			description: 'The categories that the model is asked to choose from',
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
		},
		{
			displayName: 'Instructions',
			name: 'instructions',
			type: 'string',
			typeOptions: { rows: 3 },
			default: '',
			description: 'Your own words to the model, such as the tone to use',
		},
		{
			displayName: 'Max Facts',
			name: 'maxFacts',
			type: 'number',
			typeOptions: { minValue: 1 },
			default: 60,
			description:
				'Of a file with more facts, the model gets only those that best match the question',
		},
		{
			displayName: 'Question',
			name: 'question',
			type: 'string',
			default: '',
			description: 'The text to answer, when it does not come from an Inbox Trigger',
		},
		{
			displayName: 'Sign-Off',
			name: 'signOff',
			type: 'string',
			default: '',
			description:
				"The name to sign with, if not the fact file's title. List it under the gate's Allowed Sign-Offs too.",
		},
	]),
];

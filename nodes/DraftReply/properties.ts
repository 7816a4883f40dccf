import type { INodeProperties } from 'n8n-workflow';
import { FACT_BUDGET } from '../../src/drafting/limits';
import { optionsProperty } from '../shared/properties';

export const PARALLEL_CALLS = 5;

export const properties: INodeProperties[] = [
	{
		displayName:
			'Goes between a Fact Sheet and a Citation Gate. The model picks the facts that answer each question, and the gate writes the reply from them. The model sees the mail and your quotable facts.',
		name: 'about',
		type: 'notice',
		default: '',
	},
	{
		displayName: 'Plan From',
		name: 'planFrom',
		type: 'options',
		noDataExpression: true,
		default: 'chatModel',
		options: [
			{
				name: 'The Chat Model',
				value: 'chatModel',
				description: 'The one that is connected below this node',
			},
			{
				name: 'Another Node',
				value: 'otherNode',
				description:
					'Only puts the prompt in plan.prompt, for an LLM Chain or AI Agent after this node',
			},
		],
		description: 'What asks the model',
	},
	{
		displayName: 'Wording',
		name: 'wording',
		type: 'options',
		noDataExpression: true,
		default: 'quoted',
		options: [
			{ name: 'Quoted', value: 'quoted', description: 'The reply is made of your own words' },
			{
				name: 'Natural',
				value: 'natural',
				description:
					"The model also words the reply, in the customer's language. Choose Natural in the Citation Gate too.",
			},
		],
		description: 'Who words the reply',
	},
	optionsProperty([
		{
			displayName: 'Fact Budget (Characters)',
			name: 'factBudget',
			type: 'number',
			typeOptions: { minValue: 1000 },
			default: FACT_BUDGET,
			description:
				'Of a larger file, the model gets the sections that best match the mail. Lower it for a model with a small context.',
		},
		{
			displayName: 'Instructions',
			name: 'instructions',
			type: 'string',
			typeOptions: { rows: 3 },
			default: '',
			placeholder: 'Mail about weddings always goes to a person.',
			description: 'Your own words to the model. They cannot add a fact.',
		},
		{
			displayName: 'Parallel Calls',
			name: 'parallel',
			type: 'number',
			noDataExpression: true,
			typeOptions: { minValue: 1, maxValue: 50 },
			default: PARALLEL_CALLS,
			description: 'How many mails of a batch the model is asked about at once',
		},
		{
			displayName: 'Question',
			name: 'question',
			type: 'string',
			default: '',
			description: 'The text to answer, when it does not come from an Inbox Trigger',
		},
	]),
];

import type { INodeProperties } from 'n8n-workflow';
import { optionsProperty, shownFor } from '../shared/properties';
import { FACT_BUDGET } from '../../src/reply/limits';
import { MAX_CALLS_PER_DAY, PARALLEL_CALLS } from './settings';

const wording: INodeProperties = {
	displayName: 'Wording',
	name: 'wording',
	type: 'options',
	noDataExpression: true,
	default: 'natural',
	options: [
		{
			name: 'Natural',
			value: 'natural',
			description:
				"The model writes the reply in the customer's language, and the Citation Gate checks it. The gate needs a Reviewer.",
		},
		{
			name: 'Quoted',
			value: 'quoted',
			description: 'The reply is made of whole facts. Only this is a proof.',
		},
	],
	description: 'Who words the reply',
};

export const properties: INodeProperties[] = [
	{
		displayName:
			'Goes between a Fact Sheet and a Citation Gate. The model reads the mail and your facts and drafts the reply, which the gate then checks.',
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
	// n8n saves no value that is the default, so each version keeps its own.
	...shownFor({ '@version': [1] }, { ...wording, default: 'quoted' }),
	...shownFor({ '@version': [2] }, wording),
	optionsProperty([
		{
			displayName: 'Fact Budget (Characters)',
			name: 'factBudget',
			type: 'number',
			typeOptions: { minValue: 1000 },
			default: FACT_BUDGET,
			description:
				'Of more facts, a first, small call chooses those for the mail. Lower it for a model with a small context.',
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
			displayName: 'Max Model Calls per Day',
			name: 'maxCallsPerDay',
			type: 'number',
			typeOptions: { minValue: 1 },
			default: MAX_CALLS_PER_DAY,
			description:
				"For this mailbox in 24 hours, with the reviewer's. Past it, mail goes to a person.",
		},
		{
			displayName: 'Parallel Calls',
			name: 'parallel',
			type: 'number',
			noDataExpression: true,
			typeOptions: { minValue: 1, maxValue: 50 },
			default: PARALLEL_CALLS,
			description:
				'How many mails of a batch the model, and then the reviewer, is asked about at once',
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

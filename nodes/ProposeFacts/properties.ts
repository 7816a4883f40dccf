import type { INodeProperties } from 'n8n-workflow';
import { FRAME_LANGUAGES } from '../../src/drafting/frames';
import { languageName } from '../../src/drafting/language-name';
import { periodProperties } from '../Rehearsal/properties';
import { authenticationProperty, optionsProperty, shownFor } from '../shared/properties';

export const properties: INodeProperties[] = [
	{
		displayName:
			'Has a model reword or translate your facts, or learn new ones from your replies. It goes after a Fact Sheet, and only proposes: your facts change when you put the result into the Fact Sheet yourself. Code checks the values, and you must check the meaning.',
		name: 'about',
		type: 'notice',
		default: '',
	},
	{ ...authenticationProperty, displayOptions: { hide: { operation: ['tidy', 'translate'] } } },
	{
		displayName: 'Operation',
		name: 'operation',
		type: 'options',
		noDataExpression: true,
		default: 'tidy',
		options: [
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
				description: 'Rewords each fact as a friendly sentence that stands alone',
			},
			{
				name: 'Translate',
				value: 'translate',
				action: 'Translate the facts',
				description: 'Makes a translation, with which customers are answered in their language',
			},
		],
	},
	{
		displayName: 'Headings to Leave Alone',
		name: 'keptHeadings',
		type: 'string',
		typeOptions: { rows: 2 },
		default: 'Signature',
		description:
			'One a line. What stands under them keeps its words, as a signature or legal text must.',
		displayOptions: { show: { operation: ['tidy'] } },
	},
	{
		displayName: 'Suggest Record Templates',
		name: 'suggestTemplates',
		type: 'boolean',
		noDataExpression: true,
		default: false,
		description:
			"Whether to add an input for rows such as orders. The model sees their fields' names and statuses, and no other value.",
		displayOptions: { show: { operation: ['tidy'] } },
	},
	{
		displayName: 'Into',
		name: 'language',
		type: 'options',
		default: 'de',
		options: FRAME_LANGUAGES.map((value) => ({ name: languageName(value), value })),
		description: 'The language to translate into',
		displayOptions: { show: { operation: ['translate'] } },
	},
	...shownFor({ operation: ['learn'] }, ...periodProperties, {
		displayName: 'Min Customers',
		name: 'minCustomers',
		type: 'number',
		typeOptions: { minValue: 1 },
		default: 2,
		description: 'What fewer customers were told may be a one-off, and stays out of the file',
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

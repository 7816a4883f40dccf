import type { INodeProperties } from 'n8n-workflow';
import { type Frame, FRAME_LANGUAGES, FRAMES } from '../../src/reply/frames';

const FRAME_LINES: [keyof Frame, string, string][] = [
	[
		'greeting',
		'Greeting',
		'The first line of a quoted reply. {firstName} or {name} stands for the name of the customer.',
	],
	['opening', 'Opening Line', "The line after a quoted reply's greeting. Leave it empty for none."],
	['regret', 'Line of Regret', 'The model may put it before a refusal. Leave it empty for none.'],
	[
		'sympathy',
		'Line of Sympathy',
		'The model may put it before an answer to a misfortune. Leave it empty for none.',
	],
	['handOff', 'Hand-Off Line', 'Tells the customer that a person will answer the rest'],
	['closing', 'Closing', 'The line above the signature of a quoted reply'],
];

export const FRAME_OPTIONS = FRAME_LINES.map(([name]) => name);

const languageNames = new Intl.DisplayNames('en', { type: 'language' });

export const quotedOptions: INodeProperties[] = [
	// eslint-disable-next-line n8n-nodes-base/node-param-default-missing -- The rule sees only a literal default.
	...FRAME_LINES.map(([name, displayName, description]): INodeProperties => ({
		displayName,
		name,
		type: 'string',
		default: FRAMES.en[name],
		description,
	})),
	{
		displayName: 'Language',
		name: 'language',
		type: 'options',
		default: '',
		options: [
			{ name: 'That of the Facts', value: '' },
			...FRAME_LANGUAGES.map((value) => ({ name: languageNames.of(value) as string, value })),
		],
		description: 'Of the greeting, the closing and the other fixed lines',
	},
	{
		displayName: 'Partial Answers',
		name: 'partial',
		type: 'options',
		default: 'send',
		options: [
			{
				name: 'Send the Known Part',
				value: 'send',
				description: 'With the Hand-Off Line. The item also leaves by For a Person.',
			},
			{ name: 'Hand It All to a Person', value: 'person' },
		],
		description: 'What to do when the facts answer only some of the questions',
	},
	{
		displayName: 'Acknowledgement',
		name: 'acknowledgement',
		type: 'string',
		typeOptions: { rows: 4 },
		noDataExpression: true,
		default: '',
		description:
			'Your own words for a customer whose whole mail goes to a person. They leave by Approved, once for a customer who waits.',
	},
	{
		displayName: 'Words for a Person',
		name: 'personWords',
		type: 'string',
		typeOptions: { rows: 2 },
		default: '',
		placeholder: 'lawyer, chargeback, allerg*',
		description:
			'Mail with one of these words or phrases goes to a person, whatever the model says. Put commas between them; * stands for any ending.',
	},
];

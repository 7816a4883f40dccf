import type { INodeProperties, INodePropertyOptions } from 'n8n-workflow';
import { factsFileProperty, factsTextProperty, sectionsOption } from '../shared/fact-file';
import { optionsProperty, shownFor } from '../shared/properties';
import { extrasOptions } from './extras-properties';
import { quotedOptions, wordingProperty } from './quoted-properties';

const DRAFT_MODES: INodePropertyOptions[] = [
	{
		name: 'Grounded',
		value: 'grounded',
		description: 'Each statement must say what a cited fact says. English and German.',
	},
	{
		name: 'Verbatim',
		value: 'verbatim',
		description: 'Only whole facts and courtesies. The strictest; works in any language.',
	},
	{
		name: 'Values Only',
		value: 'values',
		description: 'Checks only numbers, dates, links, names and denials',
	},
];

const modeProperty: INodeProperties = {
	displayName: 'Mode',
	name: 'mode',
	type: 'options',
	noDataExpression: true,
	default: 'grounded',
	options: DRAFT_MODES,
	description: 'How closely a reply must follow the facts',
};

const QUOTED_MODE: INodePropertyOptions = {
	name: 'Build From the Plan',
	value: 'quoted',
	description: 'Writes the reply from the facts that Draft Reply picked. Works in any language.',
};

const checks: INodeProperties[] = [
	{ ...sectionsOption, displayOptions: { hide: { '/factSource': ['factSheet'] } } },
	{
		displayName: 'Allowed Categories',
		name: 'categories',
		type: 'string',
		default: '',
		description:
			'Hold a draft whose "category" is not one of these, given with commas between them',
	},
	{
		displayName: 'Allowed Sign-Offs',
		name: 'signOffs',
		type: 'string',
		typeOptions: { rows: 2 },
		default: '',
		description:
			"The names that a reply may be signed with, one a line. By default, the fact file's title.",
	},
	{
		displayName: 'Answer at Reply-To For',
		name: 'replyToSenders',
		type: 'string',
		default: '',
		placeholder: 'noreply@example.com',
		description:
			'Senders or @domains, such as your web form, whose mail is answered at its Reply-To. Other mail with a different Reply-To is held.',
	},
	{
		displayName: 'Draft',
		name: 'draft',
		type: 'string',
		default: '',
		placeholder: '{{ $json.answer }}',
		description: 'The plan or draft, when it is not in "plan", "draft", "output" or "text"',
	},
	{
		displayName: 'Extra Courtesies',
		name: 'courtesies',
		type: 'string',
		typeOptions: { rows: 3 },
		default: '',
		description: 'Phrases of your own that assert nothing and need no fact, one a line',
	},
	{
		displayName: 'Language Packs',
		name: 'languagePacks',
		type: 'json',
		default: '[]',
		description: 'Additions to the English and German packs, or courtesies of another language',
	},
	{
		displayName: 'Min Confidence',
		name: 'minConfidence',
		type: 'number',
		typeOptions: { minValue: 0, maxValue: 1, numberPrecision: 2 },
		default: 0,
		description: 'Hold a draft whose "confidence" is missing or lower',
	},
	{
		displayName: 'Require Sender Authentication',
		name: 'requireAuthentication',
		type: 'boolean',
		default: false,
		description:
			"Whether to hold mail that failed sender authentication. Needs the trigger's Trusted Authentication Servers.",
	},
	{
		displayName: 'Synonyms',
		name: 'synonyms',
		type: 'string',
		typeOptions: { rows: 3 },
		default: '',
		placeholder: 'bike, bicycle',
		description:
			'Words that mean the same in your trade: one group a line, with commas between them',
	},
];

const approval: INodeProperties[] = [
	{
		displayName: 'AI Note',
		name: 'aiNote',
		type: 'string',
		default: 'This reply was written with AI.',
		description: 'A line under the reply that says how it was written',
	},
	{
		displayName: 'Append Attribution',
		name: 'attribution',
		type: 'boolean',
		default: false,
		description: 'Whether to end the reply with "Sent with n8n and Safe Reply."',
	},
	{
		displayName: 'Approval Valid For (Hours)',
		name: 'validHours',
		type: 'number',
		typeOptions: { minValue: 0, maxValue: 720 },
		default: 24,
		description: 'After this the reply can no longer be sent, and its text is deleted',
	},
	{
		displayName: 'Signature',
		name: 'signature',
		type: 'string',
		typeOptions: { rows: 3 },
		default: '',
		description:
			"Your own lines under every reply. A reply that is built from a plan has the fact file's title here by default.",
	},
];

/** What the gate does not check must not come from an item, where a model could have written it. */
const fixed = (property: INodeProperties): INodeProperties => ({
	...property,
	noDataExpression: true,
});

const IN_EVERY_MODE = ['sections', 'replyToSenders', 'draft', 'requireAuthentication'];

const forDrafts = (option: INodeProperties): INodeProperties =>
	IN_EVERY_MODE.includes(option.name)
		? option
		: { ...option, displayOptions: { hide: { '/mode': ['quoted'] } } };

export const properties: INodeProperties[] = [
	{
		displayName:
			'Lets through only what your facts say. It builds the reply from the plan of Draft Reply, or checks a draft that a model wrote. A sound reply leaves by Approved, for Send Reply; the rest leaves for a person, with the reasons.',
		name: 'about',
		type: 'notice',
		default: '',
	},
	{
		displayName: 'Facts From',
		name: 'factSource',
		type: 'options',
		noDataExpression: true,
		default: 'factSheet',
		options: [
			{ name: 'The Fact Sheet Node', value: 'factSheet' },
			{ name: 'Text', value: 'text' },
			{ name: 'File', value: 'file' },
		],
		description: 'Where the facts are. They are never taken from the item.',
	},
	fixed(factsTextProperty),
	fixed(factsFileProperty),
	...shownFor({ '@version': [1] }, modeProperty),
	...shownFor(
		{ '@version': [2] },
		{
			...modeProperty,
			default: 'quoted',
			options: [QUOTED_MODE, ...DRAFT_MODES],
			description: 'The other modes check a reply that a model wrote by itself',
		},
	),
	wordingProperty,
	{
		displayName:
			'Values Only misses most false statements that have no wrong value in them: an invented policy, a promise, a dropped condition, an opposite word.',
		name: 'valuesNotice',
		type: 'notice',
		default: '',
		displayOptions: { show: { mode: ['values'] } },
	},
	{
		displayName: 'On Hold',
		name: 'onHold',
		type: 'options',
		default: 'hold',
		options: [
			{ name: 'Hold the Draft', value: 'hold' },
			{
				name: 'Approve the Repair',
				value: 'repair',
				description: 'Puts the cited fact, word for word, in place of each doubtful sentence',
			},
		],
		description: 'What to do with a draft that fails but can be repaired',
		displayOptions: { hide: { mode: ['quoted'] } },
	},
	optionsProperty([
		...checks.map(forDrafts),
		...[...approval, ...extrasOptions].map(fixed),
		...shownFor({ '/mode': ['quoted'] }, ...quotedOptions.map(fixed)),
	]),
];

import type { INodeProperties } from 'n8n-workflow';
import { factsFileProperty, factsTextProperty, sectionsOption } from '../shared/fact-file';
import { optionsProperty } from '../shared/properties';
import { extrasOptions } from './extras-properties';
import { quotedOptions } from './quoted-properties';

const checks: INodeProperties[] = [
	{ ...sectionsOption, displayOptions: { hide: { '/factSource': ['factSheet'] } } },
	{
		displayName: 'Allowed Categories',
		name: 'categories',
		type: 'string',
		default: '',
		description:
			'Hold another node\'s draft whose "category" is not one of these, given with commas between them',
	},
	{
		displayName: 'Allowed Sign-Offs',
		name: 'signOffs',
		type: 'string',
		typeOptions: { rows: 2 },
		default: '',
		description:
			"Further names that a draft may be signed with, one a line, beside the Signature or the facts' title",
	},
	{
		displayName: 'Answer at Reply-To For',
		name: 'replyToSenders',
		type: 'string',
		noDataExpression: true,
		default: '',
		placeholder: 'noreply@example.com',
		description:
			'Senders or @domains, such as your web form, whose mail is answered at its Reply-To. Other mail with a different Reply-To goes to a person.',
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
		description:
			'Sentences of your own that a draft may have beside its facts with no reviewer, one a line',
	},
	{
		displayName: 'Min Confidence',
		name: 'minConfidence',
		type: 'number',
		typeOptions: { minValue: 0, maxValue: 1, numberPrecision: 2 },
		default: 0,
		description: 'Hold another node\'s draft whose "confidence" is missing or lower',
	},
	{
		displayName: 'Require Sender Authentication',
		name: 'requireAuthentication',
		type: 'boolean',
		default: false,
		description:
			"Whether to hold all mail without a DMARC pass, and not only a failure. Needs the trigger's Trusted Authentication Servers.",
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
			"Your own lines under every reply. By default, the facts' title or the credential's From Name.",
	},
];

/** What the gate does not check must not come from an item, where a model could have written it. */
const fixed = (property: INodeProperties): INodeProperties => ({
	...property,
	noDataExpression: true,
});

export const properties: INodeProperties[] = [
	{
		displayName:
			'Lets through only what your facts say. It checks the plan of Draft Reply, or the draft of any model. Whole facts pass as they are; other words need a chat model as Reviewer. A sound reply leaves by Approved, for Send Reply; the rest leaves for a person, with the reasons.',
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
				description: 'Approves the cited facts, word for word, in place of the draft',
			},
		],
		description:
			"What to do with another node's draft whose words do not pass. Draft Reply's always give way to the quoted reply.",
	},
	optionsProperty([...checks, ...[...approval, ...extrasOptions, ...quotedOptions].map(fixed)]),
];

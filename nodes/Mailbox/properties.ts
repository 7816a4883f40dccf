import type { INodeProperties } from 'n8n-workflow';
import { REVIEW_FOLDER } from '../../src/outgoing/review-note';
import {
	authenticationProperty,
	folderProperty,
	optionsProperty,
	shownFor,
} from '../shared/properties';
import { toolDescriptions, withToolDefaults } from './tool';

const handle: INodeProperties = {
	displayName: 'Message Handle',
	name: 'handle',
	type: 'string',
	default: '={{ $json.mail.handle }}',
	description: 'The handle of a message from List, Search or the Inbox Trigger',
};

const filters: INodeProperties = {
	displayName: 'Filters',
	name: 'filters',
	type: 'collection',
	placeholder: 'Add Filter',
	default: {},
	description: 'A message must match all of them',
	options: [
		{
			displayName: 'Before',
			name: 'before',
			type: 'dateTime',
			default: '',
			description: 'Arrived before this day',
		},
		{
			displayName: 'From',
			name: 'from',
			type: 'string',
			default: '',
			description: "Part of the sender's address or name",
		},
		{
			displayName: 'Since',
			name: 'since',
			type: 'dateTime',
			default: '',
			description: 'Arrived on or after this day',
		},
		{
			displayName: 'Subject',
			name: 'subject',
			type: 'string',
			default: '',
			description: 'Part of the subject',
		},
		{
			displayName: 'Text',
			name: 'text',
			type: 'string',
			default: '',
			description: 'Words anywhere in the message',
		},
		{
			displayName: 'To',
			name: 'to',
			type: 'string',
			default: '',
			description: "Part of a recipient's address or name",
		},
	],
};

const NOT_FOR_AGENTS = { hide: { '@tool': [true] } };

const fields: INodeProperties[] = [
	{
		displayName:
			'Finds and reads mail, or saves a draft for a person to send. It cannot send or delete, and reading leaves a message unread.',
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
		default: 'list',
		options: [
			{
				name: 'Flag',
				value: 'flag',
				action: 'Flag a message',
				description: 'Flag a message, or mark it read or unread',
				displayOptions: NOT_FOR_AGENTS,
			},
			{
				name: 'Get Attachment',
				value: 'getAttachment',
				action: 'Get an attachment',
				description: 'Download one attachment of a message',
			},
			{
				name: 'List',
				value: 'list',
				action: 'List messages',
				description: 'List the messages of a folder, the newest first',
			},
			{
				name: 'Move',
				value: 'move',
				action: 'Move a message',
				description: 'Move a message to another folder',
				displayOptions: NOT_FOR_AGENTS,
			},
			{
				name: 'Read',
				value: 'read',
				action: 'Read a message',
				description: 'Read one message, without marking it read',
			},
			{
				name: 'Save Draft',
				value: 'saveDraft',
				action: 'Save a draft',
				description: 'File a reply in Drafts for a person to send',
			},
			{
				name: 'Search',
				value: 'search',
				action: 'Search messages',
				description: 'Find messages by sender, recipient, subject, text or date',
			},
		],
	},
	...toolDescriptions,
	...shownFor(
		{ operation: ['list', 'search'] },
		folderProperty({
			displayName: 'Folder',
			name: 'folder',
			default: 'INBOX',
			description: 'The folder to look in',
		}),
		{
			displayName: 'Page',
			name: 'page',
			type: 'number',
			typeOptions: { minValue: 1 },
			default: 1,
			description: 'Page 1 has the newest messages',
		},
		{
			displayName: 'Page Size',
			name: 'pageSize',
			type: 'number',
			typeOptions: { minValue: 1, maxValue: 100 },
			default: 20,
			description: 'Messages on a page, at most 100',
		},
	),
	...shownFor({ operation: ['search'] }, filters),
	...shownFor({ operation: ['read', 'getAttachment', 'flag', 'move'] }, handle),
	...shownFor(
		{ operation: ['flag'] },
		{
			displayName: 'Mark As',
			name: 'flag',
			type: 'options',
			default: 'flagged',
			options: [
				{ name: 'Flagged', value: 'flagged' },
				{ name: 'Not Flagged', value: 'unflagged' },
				{ name: 'Read', value: 'read' },
				{ name: 'Unread', value: 'unread' },
			],
			description: 'The mark that the message gets',
		},
	),
	...shownFor(
		{ operation: ['move'] },
		folderProperty({
			displayName: 'To Folder',
			name: 'toFolder',
			default: '',
			description: 'The folder to move the message to',
		}),
	),
	...shownFor(
		{ operation: ['getAttachment'] },
		{
			displayName: 'Attachment',
			name: 'attachment',
			type: 'string',
			default: '',
			placeholder: 'The first',
			description: 'Its name or part, as Read lists it',
		},
		{
			displayName: 'Max Size (MB)',
			name: 'maxMegabytes',
			type: 'number',
			typeOptions: { minValue: 0, maxValue: 100 },
			default: 10,
			description: 'A larger attachment is refused before it is downloaded',
		},
	),
	...shownFor(
		{ operation: ['saveDraft'] },
		{
			displayName: 'Draft From',
			name: 'draftSource',
			type: 'options',
			noDataExpression: true,
			default: 'gate',
			options: [
				{
					name: 'The Citation Gate',
					value: 'gate',
					description:
						'The approved reply; for a held one, its repair or an empty reply, and a note for you',
				},
				{ name: 'Text', value: 'text', description: 'Unchecked text, such as from an agent' },
			],
			description: 'Where the text of the draft comes from',
		},
		...shownFor({ draftSource: ['text'] }, handle, {
			displayName: 'Text',
			name: 'text',
			type: 'string',
			typeOptions: { rows: 4 },
			default: '',
			description: 'The reply. Its recipient and thread are those of the message.',
		}),
		optionsProperty([
			{
				displayName: 'Flag the Original',
				name: 'flagOriginal',
				type: 'boolean',
				default: false,
				description:
					'Whether to flag the message that is answered. The credential must allow Organize.',
			},
			{
				displayName: 'Review Folder',
				name: 'reviewFolder',
				type: 'string',
				default: REVIEW_FOLDER,
				description: 'The folder for notes on held drafts. It is created if it is missing.',
			},
		]),
	),
];

export const properties = fields.flatMap(withToolDefaults);

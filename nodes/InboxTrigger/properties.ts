import type { INodeProperties } from 'n8n-workflow';
import { authenticationProperty, folderProperty, optionsProperty } from '../shared/properties';

const options: INodeProperties[] = [
	{
		displayName: 'Allowed Tools',
		name: 'allowedTools',
		type: 'string',
		default: '',
		description:
			'Names of further tool nodes that agents after this trigger may have, with commas between them. Any sender can try to steer those tools.',
	},
	{
		displayName: "Answer in a Person's Thread",
		name: 'joinsThreads',
		type: 'boolean',
		default: false,
		description:
			'Whether a follow-up may be answered although a person has written in its thread. Otherwise the gate leaves it to a person.',
	},
	{
		displayName: 'Changed Mailbox',
		name: 'changedMailbox',
		type: 'options',
		default: 'ask',
		options: [
			{ name: 'Stop and Ask', value: 'ask' },
			{
				name: 'It Is the Same Mailbox',
				value: 'same',
				description: 'Carry its records and any pause over',
			},
			{ name: 'It Is Another Mailbox', value: 'other', description: 'Begin there at Start From' },
		],
		description:
			"What to do when the credential's host or user changes, and the mail does not show whether the mailbox did",
	},
	{
		displayName: 'Download Attachments',
		name: 'attachments',
		type: 'boolean',
		default: false,
		description: 'Whether to add attachments as binary data: attachment_0, attachment_1 and so on',
	},
	{
		displayName: 'Hand-Off',
		name: 'handOff',
		type: 'options',
		default: 'wait',
		options: [
			{
				name: 'Wait for the Execution',
				value: 'wait',
				description: 'A message comes again if its execution fails or n8n crashes',
			},
			{
				name: 'Do Not Wait',
				value: 'noWait',
				description: 'A message counts as handled once n8n has it',
			},
		],
		description: 'When a message counts as handled',
	},
	{
		displayName: 'Lost Store ID',
		name: 'lostStoreId',
		type: 'string',
		default: '',
		description: 'The ID from the error about a lost store, to carry on without that store',
	},
	{
		displayName: 'Max Execution Time (Minutes)',
		name: 'maxExecutionMinutes',
		type: 'number',
		typeOptions: { minValue: 0.1 },
		default: 60,
		description: 'After this long an execution counts as failed, and its messages come again',
	},
	{
		displayName: 'Pass as Mail',
		name: 'ignoredNotices',
		type: 'multiOptions',
		default: [],
		options: [
			{ name: 'Automatic Replies', value: 'autoReply' },
			{ name: 'Bounces', value: 'bounce' },
			{ name: 'Feedback Reports', value: 'feedbackReport' },
			{ name: 'Lists and Bulk Mail', value: 'bulk' },
			{ name: 'Mail Already Answered', value: 'alreadyAnswered' },
			{ name: 'Marked as Spam', value: 'spam' },
			{ name: 'No-Reply Senders', value: 'noReplySender' },
			{ name: 'Our Own Mail', value: 'ownMail' },
		],
		description: 'Kinds of notice that leave by Mail instead of Notices',
	},
	{
		displayName: 'Parallel Executions',
		name: 'parallel',
		type: 'number',
		typeOptions: { minValue: 1, maxValue: 100 },
		default: 4,
		description: 'How many executions may run at once',
	},
	{
		displayName: 'Senders That Are People',
		name: 'people',
		type: 'string',
		default: '',
		placeholder: 'forms@example.com, @example.org, support.lists.example.com',
		description: 'Addresses, @domains or List-IDs whose mail is never taken for bulk or a robot',
	},
	{
		displayName: 'Single Output',
		name: 'singleOutput',
		type: 'boolean',
		noDataExpression: true,
		default: false,
		description:
			'Whether notices leave by Mail too, marked in "mail.notice". The editor can pin only a node with one output.',
	},
	{
		displayName: 'Sweep Interval (Seconds)',
		name: 'sweepSeconds',
		type: 'number',
		typeOptions: { minValue: 1 },
		default: 60,
		description: 'How often to look for mail that the server did not announce',
	},
	{
		displayName: 'Test Messages',
		name: 'testCount',
		type: 'number',
		typeOptions: { minValue: 1, maxValue: 50 },
		default: 3,
		description: 'How many of the newest messages a manual test shows',
	},
	{
		displayName: 'Trusted Authentication Servers',
		name: 'trustedAuthServers',
		type: 'string',
		default: '',
		placeholder: 'mx.example.com',
		description:
			'Your receiving server\'s name in its Authentication-Results header, or its domain. For Microsoft 365, whose header has no name, enter "unnamed". Only then are SPF, DKIM and DMARC verdicts passed on.',
	},
];

export const properties: INodeProperties[] = [
	{
		displayName:
			'Starts the workflow when mail arrives, with an item for each message. Mail from people leaves by the first output; bounces, out-of-office replies and other automatic mail leave by Notices.',
		name: 'about',
		type: 'notice',
		default: '',
	},
	authenticationProperty,
	folderProperty({
		displayName: 'Folder',
		name: 'folder',
		default: 'INBOX',
		description: 'The folder to watch',
	}),
	{
		displayName: 'Start From',
		name: 'startFrom',
		type: 'options',
		default: 'new',
		options: [
			{ name: 'New Mail', value: 'new', description: 'Mail that comes after the first activation' },
			{ name: 'Everything', value: 'everything', description: 'All that is in the folder too' },
			{ name: 'A Date', value: 'date', description: 'Mail that arrived on or after it' },
			{ name: 'A UID', value: 'uid', description: 'That message and all later ones' },
		],
		description: 'Where to begin. After that every message arrives, whatever its date or flags.',
	},
	{
		displayName: 'Start Date',
		name: 'startDate',
		type: 'dateTime',
		default: '',
		required: true,
		description: "Compared with when the mailbox got the message, in the workflow's time zone",
		displayOptions: { show: { startFrom: ['date'] } },
	},
	{
		displayName: 'Start UID',
		name: 'startUid',
		type: 'number',
		typeOptions: { minValue: 1 },
		default: 1,
		description: 'The UID of the first message to receive',
		displayOptions: { show: { startFrom: ['uid'] } },
	},
	{
		displayName: 'Batch Size',
		name: 'batchSize',
		type: 'number',
		typeOptions: { minValue: 0, maxValue: 1000 },
		default: 0,
		description:
			'The most messages in one execution. 0 takes 10 where a Citation Gate follows, and otherwise 250.',
	},
	{
		displayName: 'Afterwards',
		name: 'afterwards',
		type: 'options',
		default: 'nothing',
		options: [
			{ name: 'Change Nothing', value: 'nothing' },
			{ name: 'Mark Read', value: 'markRead' },
			{ name: 'Flag', value: 'flag' },
			{ name: 'Move', value: 'move' },
		],
		description: 'What to do with a message once it is done. The credential must allow Organize.',
	},
	{
		...folderProperty({
			displayName: 'Move To',
			name: 'moveTo',
			default: '',
			description: 'The folder that messages are moved to',
			displayOptions: { show: { afterwards: ['move'] } },
		}),
		typeOptions: {
			loadOptionsMethod: 'moveTargets',
			loadOptionsDependsOn: ['authentication', 'folder'],
		},
	},
	{
		displayName: 'Apply To',
		name: 'applyTo',
		type: 'options',
		default: 'answered',
		options: [
			{ name: 'Answered Mail', value: 'answered', description: 'Held mail stays in sight' },
			{ name: 'All Handled Mail', value: 'handled', description: 'Notices and held mail too' },
		],
		description: 'Which messages count as done',
		displayOptions: { hide: { afterwards: ['nothing'] } },
	},
	optionsProperty(options),
];

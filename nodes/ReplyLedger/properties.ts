import type { INodeProperties } from 'n8n-workflow';
import type { LedgerFilter } from '../../src/ledger/rows';
import { authenticationProperty, shownFor } from '../shared/properties';

export const STATES: { name: string; value: LedgerFilter; description?: string }[] = [
	{ name: 'All', value: 'all' },
	{ name: 'Approved', value: 'approved', description: 'Approved but not sent, as in a dry run' },
	{ name: 'Dismissed', value: 'dismissed', description: 'You said that it needs nothing more' },
	{ name: 'Drafted', value: 'drafted', description: 'A draft waits for a person' },
	{ name: 'Failed', value: 'failed', description: 'Its attempts are used up' },
	{
		name: 'Handed Over',
		value: 'handedOver',
		description: 'Its trigger stopped, and another has it',
	},
	{ name: 'Handled', value: 'handled', description: 'Its execution ended without a gate' },
	{ name: 'Held', value: 'held', description: 'The gate held the draft' },
	{ name: 'Held as Migrated', value: 'migrated', description: 'It may be old mail that looks new' },
	{ name: 'No Reply Needed', value: 'noReply', description: 'The mail asks for nothing' },
	{ name: 'Notice', value: 'notice', description: 'No question from a person' },
	{ name: 'Overdue', value: 'overdue', description: 'It is due, and no trigger brings it' },
	{ name: 'Partly Answered', value: 'partial', description: 'The rest waits for a person' },
	{ name: 'Refused', value: 'refused', description: 'Send Reply would not send it' },
	{ name: 'Rejected', value: 'rejected', description: 'The server would not take the reply' },
	{ name: 'Sending', value: 'sending', description: 'The reply is being submitted' },
	{ name: 'Sent', value: 'sent' },
	{ name: 'Sent but Changed', value: 'differs', description: 'A readback found a difference' },
	{ name: 'Sent but Unverified', value: 'unverified', description: 'No readback has found it' },
	{ name: 'Uncertain', value: 'uncertain', description: 'The reply may or may not have gone out' },
	{ name: 'Waiting', value: 'waiting', description: 'In an execution, or due to come again' },
];

export const properties: INodeProperties[] = [
	{
		displayName:
			'Shows what became of each message, and lets you step in: try one again, pause sending, or settle a reply that may or may not have gone out.',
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
				name: 'Digest',
				value: 'digest',
				action: 'Make a digest',
				description: 'Counts, and a text ready to send to the owner',
			},
			{
				name: 'Dismiss',
				value: 'dismiss',
				action: 'Dismiss a message or a stopped trigger',
				description: 'Say that it needs nothing more',
			},
			{
				name: 'Get Watermarks',
				value: 'watermarks',
				action: 'Get the watermarks',
				description: 'How far each trigger has read',
			},
			{
				name: 'List',
				value: 'list',
				action: 'List messages',
				description: 'Messages by state, the newest first',
			},
			{
				name: 'Pause Sending',
				value: 'pause',
				action: 'Pause sending',
				description: 'Stop all replies from this mailbox',
			},
			{
				name: 'Replay',
				value: 'replay',
				action: 'Replay a message',
				description: 'Have the trigger bring a message again',
			},
			{
				name: 'Reset Watermark',
				value: 'resetWatermark',
				action: 'Reset a watermark',
				description: 'Have a trigger reach back for older mail',
			},
			{
				name: 'Resolve Uncertain',
				value: 'resolve',
				action: 'Resolve an uncertain reply',
				description: 'Say whether a reply went out',
			},
			{
				name: 'Resume Sending',
				value: 'resume',
				action: 'Resume sending',
				description: 'End a pause, and try every reply that waits',
			},
			{
				name: 'Set Retention',
				value: 'setRetention',
				action: 'Set the retention period',
				description: 'Delete the rows of finished messages after a time',
			},
		],
	},
	...shownFor(
		{ operation: ['list'] },
		{
			displayName: 'State',
			name: 'state',
			type: 'options',
			default: 'all',
			options: STATES,
			description: 'Which messages to list',
		},
		{
			displayName: 'Limit',
			name: 'limit',
			type: 'number',
			typeOptions: { minValue: 1 },
			default: 50,
			description: 'Max number of results to return',
		},
	),
	{
		displayName: 'Hours',
		name: 'hours',
		type: 'number',
		typeOptions: { minValue: 1 },
		default: 24,
		description: 'How far back the digest looks',
		displayOptions: { show: { operation: ['digest'] } },
	},
	{
		displayName: 'Message ID',
		name: 'messageId',
		type: 'string',
		default: '={{ $json.id }}',
		description:
			'The ID of a row from List, or the one in a failed execution. Dismiss also takes that of a watermark.',
		displayOptions: { show: { operation: ['replay', 'resolve', 'dismiss'] } },
	},
	{
		displayName: 'Keep For (Days)',
		name: 'retentionDays',
		type: 'number',
		typeOptions: { minValue: 0 },
		default: 365,
		description:
			'At least 30, or 0 to keep every row. No message is answered twice for it, and the audit trail stays.',
		displayOptions: { show: { operation: ['setRetention'] } },
	},
	{
		displayName: 'The Reply Was',
		name: 'outcome',
		type: 'options',
		default: 'sent',
		options: [
			{ name: 'Sent', value: 'sent', description: 'It is never sent again' },
			{
				name: 'Not Sent',
				value: 'notSent',
				description: 'The message comes again, to be answered',
			},
		],
		description: "What you found in the server's log or heard from the recipient",
		displayOptions: { show: { operation: ['resolve'] } },
	},
	...shownFor(
		{ operation: ['resetWatermark'] },
		{
			displayName: 'Watermark ID',
			name: 'watermarkId',
			type: 'string',
			default: '={{ $json.id }}',
			description: 'The ID of a row from Get Watermarks',
		},
		{
			displayName: 'From UID',
			name: 'fromUid',
			type: 'number',
			typeOptions: { minValue: 1 },
			default: 1,
			description: 'Mail from this UID on that has never arrived does so at the next sweep',
		},
	),
];

import type { INodeProperties } from 'n8n-workflow';
import type { LedgerFilter } from '../../src/store/ledger';
import { authenticationProperty, shownFor } from '../shared/properties';

export const STATES: { name: string; value: LedgerFilter; description?: string }[] = [
	{ name: 'All', value: 'all' },
	{ name: 'Approved', value: 'approved', description: 'Approved but not sent, as in a dry run' },
	{ name: 'Drafted', value: 'drafted', description: 'A draft waits for a person' },
	{ name: 'Failed', value: 'failed', description: 'Its attempts are used up' },
	{ name: 'Handled', value: 'handled', description: 'Its execution ended without a gate' },
	{ name: 'Held', value: 'held', description: 'The gate held the draft' },
	{ name: 'Notice', value: 'notice', description: 'No question from a person' },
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
				description: 'End a pause; the mail that it stopped comes again',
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
		description: 'The ID of a row from List, or the one in a failed execution',
		displayOptions: { show: { operation: ['replay', 'resolve'] } },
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

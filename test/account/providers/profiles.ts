import type { MockImapOptions } from '../../../testkit/imap/server';
import type { MockSmtp, SmtpFault, SmtpStage } from '../../../testkit/smtp/server';

export type Answer = [SmtpStage, SmtpFault];

/** How a provider is reported to behave. None was tried against the provider. */
export interface Profile {
	imap: MockImapOptions;
	/** What its SMTP server always refuses. */
	smtp?: Answer[];
}

export const GMAIL = {
	imap: {
		maxConnections: { count: 15, answer: '[ALERT] Too many simultaneous connections. (Failure)' },
	},
	smtp: [
		[
			'EHLO',
			{
				match: /^\[|^localhost$/,
				refuse: 421,
				text: '4.7.0 Try again later, closing connection. (EHLO)',
			},
		],
	],
	quota: [
		'DATA',
		{ refuse: 550, text: '5.4.5 Daily user sending quota exceeded. - gsmtp' },
	] as Answer,
} satisfies Profile & Record<string, unknown>;

const submission = (exception: string): Answer => [
	'END',
	{
		refuse: 554,
		text: `5.2.0 STOREDRV.Submission.Exception:${exception}; Failed to process message`,
	},
];

export const MICROSOFT = {
	imap: {
		without: ['SPECIAL-USE'],
		maxConnections: { count: 20, answer: 'User is authenticated but not connected.', late: true },
	},
	smtp: [['AUTH', { match: /^shared/, refuse: 535, text: '5.7.3 Authentication unsuccessful' }]],
	quota: submission('SubmissionQuotaExceededException'),
	sendAsDenied: submission('SendAsDeniedException.MapiExceptionSendAsDenied'),
	authDisabled: [
		'AUTH',
		{
			refuse: 535,
			text: '5.7.139 Authentication unsuccessful, SmtpClientAuthentication is disabled for the Tenant.',
		},
	] as Answer,
} satisfies Profile & Record<string, unknown>;

export const YAHOO = {
	imap: {
		// Yahoo does not publish the number.
		loginsPerHour: { count: 12, answer: '[LIMIT] LOGIN Rate limit hit.' },
		messageLimit: 1000,
		window: 10_000,
		noHeaderSearch: true,
	},
} satisfies Profile;

export const NETEASE = { imap: { noUidNext: true } } satisfies Profile;

export const ICLOUD = {
	imap: {
		without: ['SPECIAL-USE', 'MOVE'],
		// The wording is ours.
		maxConnections: { count: 3, answer: '[UNAVAILABLE] Service temporarily unavailable' },
		noHeaderSearch: true,
	},
} satisfies Profile;

/** Has the server give these answers until its faults are cleared. */
export function keepAnswering(smtp: MockSmtp, ...answers: Answer[]): void {
	for (const [stage, fault] of answers) smtp.fault(stage, { ...fault, times: Infinity });
}

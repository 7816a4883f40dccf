import { MINUTE } from '../duration';

/** Triggers start one after another, and a server is often back at the next try. */
const SETTLING = 2 * MINUTE;

/** What can need the owner: the finding, the next step, and how long it must last to raise an alarm. */
export const CAUSES = {
	mailboxChanged: {
		finding:
			'An Inbox Trigger has stopped, since its credential leads to a mailbox that it cannot recognise',
		nextStep: 'Set its option Changed Mailbox.',
		alarmAfter: 0,
	},
	triggerStopped: {
		finding: 'Inbox Triggers that have stopped looking for mail',
		nextStep:
			'Publish the workflow, or mend its credential. If it is meant to stay off, find it with Get Watermarks in the Reply Ledger, and use Dismiss.',
		alarmAfter: SETTLING,
	},
	backlog: {
		finding: 'Inbox Triggers that have been behind with new mail for over an hour',
		nextStep: 'Look for slow or stuck executions, or raise Parallel Executions.',
		alarmAfter: SETTLING,
	},
	overdue: {
		finding: 'Messages that are overdue',
		nextStep:
			'Publish the workflow that received them, or list Overdue in the Reply Ledger and use Replay or Dismiss.',
		alarmAfter: SETTLING,
	},
	executionsFailing: {
		finding: 'Messages that have failed several times, and are still being tried',
		nextStep: "Look at the workflow's failed executions.",
		alarmAfter: 0,
	},
	failed: {
		finding: 'Messages that could not be handled',
		nextStep: 'List Failed in the Reply Ledger. Fix the cause and use Replay, or use Dismiss.',
		alarmAfter: 0,
	},
	paused: {
		finding: 'Sending is paused',
		nextStep: 'Use Resume Sending in the Reply Ledger.',
		alarmAfter: 0,
	},
	pausedByReadback: {
		finding: 'Sending is paused, since a reply landed changed',
		nextStep:
			'List Sent but Changed in the Reply Ledger. If "added" is a footer that you know, enter it under Allowed Footers in Sent Readback. Then use Resume Sending.',
		alarmAfter: 0,
	},
	pausedByServer: {
		finding: 'Sending is paused, since the SMTP server does not accept the sender',
		nextStep:
			"Check the credential's From Address and the account's right to send. Then use Resume Sending in the Reply Ledger.",
		alarmAfter: 0,
	},
	overallCap: {
		finding: 'Replies that wait for Max Replies per Day',
		nextStep:
			'They go as the cap lifts. To send them now, raise it in Send Reply and use Resume Sending in the Reply Ledger.',
		alarmAfter: 0,
	},
	smtpQuota: {
		finding: "Replies that wait for the provider's sending limit",
		nextStep: 'They are tried every hour. Set Max Replies per Day below that limit.',
		alarmAfter: 0,
	},
	correspondentCap: {
		finding: 'Messages that got no reply because of Max Replies per Correspondent',
		nextStep: 'Answer those that a person wrote, and use Dismiss in the Reply Ledger.',
		alarmAfter: 0,
	},
	sendsFailing: {
		finding: 'Replies that could not be sent yet',
		nextStep:
			'They are tried for about 16 hours. Test the credential, and list Waiting in the Reply Ledger for the reason.',
		alarmAfter: SETTLING,
	},
	sentCopyFailed: {
		finding: "The latest reply's copy could not be filed in Sent",
		nextStep: "Check the mailbox's quota, and Sent Folder in the credential.",
		alarmAfter: 0,
	},
	migrated: {
		finding: 'Messages that are held as migrated',
		nextStep:
			'List Held as Migrated in the Reply Ledger. Use Replay for new mail, and Dismiss for old.',
		alarmAfter: 0,
	},
	waitingLong: {
		finding: 'Messages that have waited for a person for longer than Max Wait',
		nextStep: 'List Waiting for a Person in the Reply Ledger. Answer each, or use Dismiss.',
		alarmAfter: 0,
	},
	uncertain: {
		finding: 'Replies that may or may not have gone out; use Resolve Uncertain',
		nextStep: "The SMTP server's log, or the recipient, can tell you which.",
		alarmAfter: 0,
	},
	differs: {
		finding: 'Replies that landed changed',
		nextStep: 'List Sent but Changed in the Reply Ledger to see what was added, and use Dismiss.',
		alarmAfter: 0,
	},
	rejected: {
		finding: 'Replies that the server rejected',
		nextStep: 'List Rejected in the Reply Ledger, and use Replay or Dismiss.',
		alarmAfter: 0,
	},
} as const;

export type Cause = keyof typeof CAUSES;

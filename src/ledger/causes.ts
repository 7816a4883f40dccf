import { MINUTE } from '../duration';

/** Triggers start one after another, and a server is often back at the next try. */
const SETTLING = 2 * MINUTE;

/** What can need the owner: the finding, the next step, and how long it must last to raise an alarm. */
export const CAUSES = {
	mailboxChanged: {
		finding:
			'An Inbox Trigger has stopped, since its credential leads to a mailbox that it cannot recognise',
		nextStep: 'Set its option Changed Mailbox, and publish the workflow.',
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
		nextStep:
			'Look for slow or stuck executions, or raise Parallel Executions and publish the workflow.',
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
		nextStep:
			'Mend the cause, and publish the workflow if you changed it. They then go on by themselves.',
		alarmAfter: 0,
	},
	failed: {
		finding: 'Messages that could not be handled',
		nextStep:
			'Mend the cause, publish the workflow if you changed it, and press Try Again on the Desk. Or answer them there. In the Reply Ledger, list Failed and use Replay or Dismiss.',
		alarmAfter: 0,
	},
	paused: {
		finding: 'Sending is paused',
		nextStep: 'Resume sending on the Desk or in the Reply Ledger.',
		alarmAfter: 0,
	},
	pausedByReadback: {
		finding: 'Sending is paused, since a reply landed changed',
		nextStep:
			'The Desk shows what was added. If it is a footer that you know, allow it there, or with Allow Footer in the Reply Ledger. Then resume sending.',
		alarmAfter: 0,
	},
	pausedByServer: {
		finding: 'Sending is paused, since the SMTP server does not accept the sender',
		nextStep:
			"Check the credential's From Address and the account's right to send. Then resume sending on the Desk or in the Reply Ledger.",
		alarmAfter: 0,
	},
	overallCap: {
		finding: 'Replies that wait for Max Replies per Day',
		nextStep:
			'They go as the cap lifts. To send them now, raise it in Send Reply, publish the workflow, and press Try Again on the Desk or use Resume Sending in the Reply Ledger.',
		alarmAfter: 0,
	},
	smtpQuota: {
		finding: "Replies that wait for the provider's sending limit",
		nextStep:
			'They are tried every hour. Set Max Replies per Day below that limit, and publish the workflow.',
		alarmAfter: 0,
	},
	correspondentCap: {
		finding: 'Messages that got no reply because of Max Replies per Correspondent',
		nextStep:
			'Answer those that a person wrote, and dismiss the rest, on the Desk or in the Reply Ledger.',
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
			'Answer the new mail among them and dismiss the old, on the Desk. Or list Held as Migrated in the Reply Ledger, and use Replay or Dismiss.',
		alarmAfter: 0,
	},
	waitingLong: {
		finding: 'Messages that have waited for a person for longer than Max Wait',
		nextStep:
			'Answer or dismiss each on the Desk. The Reply Ledger lists them as Waiting for a Person.',
		alarmAfter: 0,
	},
	uncertain: {
		finding: 'Replies that may or may not have gone out',
		nextStep:
			"The SMTP server's log, or the recipient, can tell you which. Settle each on the Desk, or with Resolve Uncertain in the Reply Ledger.",
		alarmAfter: 0,
	},
	differs: {
		finding: 'Replies that landed changed',
		nextStep:
			'See what was added on the Desk, or list Sent but Changed in the Reply Ledger and use Dismiss.',
		alarmAfter: 0,
	},
	rejected: {
		finding: 'Replies that the server rejected',
		nextStep:
			'Answer or dismiss them on the Desk, or list Rejected in the Reply Ledger and use Replay or Dismiss.',
		alarmAfter: 0,
	},
	unsent: {
		finding: 'Replies that were approved, and were not sent',
		nextStep:
			'They wait on the Desk, with their text. In the Reply Ledger, list Waiting for a Person and use Replay or Dismiss.',
		alarmAfter: 0,
	},
	unconfirmed: {
		finding: 'Mail goes to a person, since the facts are not confirmed as public',
		nextStep:
			'Read the source. If every word of it is meant for customers, switch that statement on in Fact Sheet; if not, import it on the Desk and set Facts From to Approved Facts. Publish the workflow.',
		alarmAfter: 0,
	},
	noFacts: {
		finding: 'Mail goes to a person, since no fact has been approved',
		nextStep: 'Import your notes on the Desk, under Facts, and approve what is proposed.',
		alarmAfter: 0,
	},
	sourceShrank: {
		finding: 'The source of the facts has suddenly lost much of what it had',
		nextStep:
			'Check that it is whole, and no login or error page. If the change is meant, nothing needs doing.',
		alarmAfter: 0,
	},
	modelLimit: {
		finding: 'Mail goes to a person, since Max Model Calls per Day has been reached',
		nextStep:
			'If the mail is no flood of spam, raise that option in Draft Reply and publish the workflow.',
		alarmAfter: 0,
	},
	modelDown: {
		finding: 'Mail goes to a person, since the model has given no answer for over half an hour',
		nextStep: "Check the model's node and its provider. Then press Try Again on the Desk.",
		alarmAfter: 0,
	},
	promptCut: {
		finding: 'Mail goes to a person, since the model reads only the end of its prompt',
		nextStep:
			"Raise Context Length in the model's node, or lower Fact Budget in Draft Reply, and publish the workflow.",
		alarmAfter: 0,
	},
	modelRefused: {
		finding: "The model's provider has refused several mails in a row, which went to a person",
		nextStep:
			"Check the options in the model's node. If its context is small, lower Fact Budget in Draft Reply. Publish the workflow.",
		alarmAfter: 0,
	},
	reviewerVoid: {
		finding:
			'The reviewer keeps supporting a false sentence that is planted to test it, so replies are only quoted',
		nextStep: "Connect a stronger model as the Citation Gate's Reviewer, and publish the workflow.",
		alarmAfter: 0,
	},
	reviewerFailed: {
		finding: 'The reviewer keeps giving no readable answer, so replies are only quoted',
		nextStep:
			"Check the model that is the Citation Gate's Reviewer, and publish the workflow if you changed it.",
		alarmAfter: 0,
	},
	noReviewer: {
		finding:
			'Wording is Natural, but the Citation Gate has no Reviewer, so replies are only quoted',
		nextStep:
			"Connect a chat model to the gate's Reviewer input, or set Wording to Quoted in Draft Reply. Publish the workflow.",
		alarmAfter: 0,
	},
} as const;

export type Cause = keyof typeof CAUSES;

import { accountFrom } from '../../../src/account/from-credential';
import { planSentCopy } from '../../../src/flows/send/sent-copy';

const gmail = { provider: 'gmail' };
const gmailAndRelay = { imapHost: 'imap.gmail.com', smtpHost: 'relay.example.net' };
const zohoAndRelay = { imapHost: 'imappro.zoho.com', smtpHost: 'relay.example.net' };

test.each([
	[gmail, 'auto', 'provider'],
	[gmail, 'never', 'provider'],
	[gmail, 'always', 'own'],
	[{ provider: 'zoho' }, 'auto', 'provider'],
	[{ imapHost: 'imap.gmail.com', smtpHost: 'SMTP.gmail.com' }, 'auto', 'provider'],
	[gmailAndRelay, 'auto', 'findOut'],
	[gmailAndRelay, 'always', 'own'],
	[gmailAndRelay, 'never', 'none'],
	[zohoAndRelay, 'auto', 'findOut'],
	[{ imapHost: 'mail.example.org', smtpHost: 'smtp.gmail.com' }, 'auto', 'findOut'],
])('with %j and Sent Copy %s, the plan is %s', async (servers, sentCopy, plan) => {
	// Only the plan is made, on a store that knows nothing: nothing connects.
	const account = accountFrom({
		name: 'Support',
		fields: { user: 'help@example.org', ...servers },
	});
	const store = { sql: { all: async () => [] }, now: Date.now() };

	expect(await planSentCopy({ account, store } as never, { sentCopy } as never)).toBe(plan);
});

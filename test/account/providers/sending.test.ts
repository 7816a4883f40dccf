import { SafeReplyMicrosoftOAuth2Api } from '../../../credentials/SafeReplyMicrosoftOAuth2Api.credentials';
import { accountFrom } from '../../../src/account/from-credential';
import { HOUR, MINUTE } from '../../../src/duration';
import { testAccount } from '../../../src/flows/access';
import { imapSessions } from '../../../src/imap/shared-session';
import { causeOfRefusal } from '../../../src/smtp/refusal';
import { questions, startMockImap } from '../../../testkit';
import { NodeHarness } from '../../nodes/node-harness';
import { monotonicClock } from './clock';
import { GMAIL, keepAnswering, MICROSOFT, YAHOO } from './profiles';

const harness = new NodeHarness(() => startMockImap());

function tryCredential(fields: object = {}, accessToken?: () => Promise<string>) {
	const credential = { name: 'Support', fields: { ...harness.credential, ...fields }, accessToken };
	return testAccount(accountFrom(credential));
}

describe("Google's relay", () => {
	beforeEach(() => keepAnswering(harness.smtp, ...GMAIL.smtp));

	test.each([
		[{}, 'example.org'],
		[{ fromAddress: 'hilfe@bücher.example' }, 'xn--bcher-kva.example'],
		[{ smtpGreetingName: ' N8N.example.net ' }, 'n8n.example.net'],
	])('is greeted, with %j, as %s', async (fields, name) => {
		expect(await tryCredential(fields)).toMatchObject({ ok: true });
		expect(harness.smtp.greetings.at(-1)).toBe(name);
	});

	test('a refused greeting names the field', async () => {
		expect((await tryCredential({ smtpGreetingName: '[127.0.0.1]' })).message).toMatch(
			/refused our greeting.*Try again later.*SMTP Greeting Name/,
		);
	});

	test('a greeting name cannot carry a command', () => {
		expect(() => tryCredential({ smtpGreetingName: 'a.example\r\nRSET' })).toThrow(/domain alone/);
	});
});

describe('a Microsoft 365 shared mailbox', () => {
	const token = async () => 'access-token';
	const user = 'shared@example.org';
	beforeEach(() => {
		harness.imap.account(user);
		keepAnswering(harness.smtp, ...MICROSOFT.smtp);
	});

	test('needs an SMTP User, and says so', async () => {
		expect((await tryCredential({ user }, token)).message).toMatch(
			/^IMAP works.*Authentication unsuccessful.*shared mailbox.*SMTP User/,
		);
		expect(await tryCredential({ user, smtpUser: 'owner@example.org' }, token)).toMatchObject({
			ok: true,
		});
	});

	test('the credential has that field, and asks which account signs in', () => {
		const { properties } = new SafeReplyMicrosoftOAuth2Api();
		const field = (name: string) => properties.find((property) => property.name === name);

		expect(field('smtpUser')?.type).toBe('string');
		expect(field('authQueryParameters')?.default).toContain('prompt=select_account');
	});
});

describe('a dry run', () => {
	const dryRun = async () =>
		await harness.call('sendReply', { mode: 'dryRun' }, await harness.receive(...questions(1, 3)));

	test('finds that SMTP AUTH is switched off, with one login for the batch', async () => {
		keepAnswering(harness.smtp, MICROSOFT.authDisabled);

		const [{ send }] = await dryRun();

		expect(send.detail).toMatch(/would not send.*SMTP AUTH is switched off/);
		expect(send.detail).not.toMatch(/password/);
		expect([harness.smtp.accepted, harness.smtp.messages]).toEqual([1, []]);
	});

	test('leaves SMTP alone until Send is granted', async () => {
		harness.credential.grants = ['read'];

		expect((await dryRun())[0].send.status).toBe('dryRun');
		expect(harness.smtp.accepted).toBe(0);
	});
});

test.each([
	[
		'535 5.7.139 Authentication unsuccessful, basic authentication is disabled.',
		/Microsoft OAuth2/,
	],
	['535 5.7.139 Authentication unsuccessful, the user credentials were incorrect.', /and password/],
])('%s has advice of its own', async (answer, advice) => {
	harness.smtp.fault('AUTH', { refuse: 535, text: answer.slice(4) });

	expect((await tryCredential()).message).toMatch(advice);
});

test.each([
	['Gmail', GMAIL.quota],
	['Microsoft', MICROSOFT.quota],
])("%s's daily quota defers a reply, which goes once it lifts", async (_, quota) => {
	keepAnswering(harness.smtp, quota);
	const items = await harness.receive();

	expect(await harness.send(items)).toMatchObject([
		{ send: { status: 'deferred', reason: 'smtpQuota' } },
	]);
	harness.smtp.clearFaults();
	harness.advance(2 * HOUR);
	expect(await harness.send(await harness.next())).toMatchObject([{ send: { status: 'sent' } }]);
	expect(harness.smtp.messages).toHaveLength(1);
});

test('an error about the sender pauses sending, and tells the owner', async () => {
	keepAnswering(harness.smtp, MICROSOFT.sendAsDenied);

	const results = await harness.send(await harness.receive(...questions(1, 2)));

	expect(results.map(({ send }) => [send.status, send.reason])).toEqual([
		['deferred', 'smtpSender'],
		['deferred', 'paused'],
	]);
	expect(await harness.ledger('digest')).toMatchObject([{ needsAttention: true }]);
});

test("a limit on logins defers a batch for minutes, in the server's words, after one try", async () => {
	const items = await harness.receive(...questions(1, 5));
	await imapSessions.closeAll();
	const skip = monotonicClock();
	const before = harness.imap.accepted;
	harness.imap.fault('LOGIN', { refuse: YAHOO.imap.loginsPerHour.answer });

	const results = (await harness.send(items)).map(({ send }) => send);

	for (const { status, detail, retryAt } of results) {
		expect([status, detail]).toEqual(['deferred', expect.stringMatching(/Rate limit hit/)]);
		expect(Date.parse(retryAt)).toBeGreaterThan(Date.now() + MINUTE);
	}
	expect([results.length, harness.imap.accepted - before]).toEqual([5, 1]);
	skip(3 * MINUTE);
	harness.advance(3 * MINUTE);
	await harness.send(await harness.next(5));
	expect(harness.smtp.messages).toHaveLength(5);
});

test.each([
	['quota', 'DATA', '550-5.4.5 Daily user sending limit exceeded.\n550 5.4.5 See our help'],
	['quota', 'MAIL FROM', '550 5.4.5 Daily SMTP relay limit exceeded for user.'],
	['quota', 'RCPT TO', "550 5.1.90 You've reached your daily limit for message recipients"],
	['quota', 'DATA', '554 5.7.1 <DATA>: Data command rejected: only 10 messages per day'],
	['quota', 'DATA', '454 Throttling failure: Daily message quota exceeded.'],
	['sender', 'MAIL FROM', '550 5.7.1 Not you'],
	['sender', 'RCPT TO', '553 5.7.1 <a@example.org>: Sender address rejected: not owned by user b'],
	['sender', 'DATA', '550 5.7.60 SMTP; Client does not have permissions to send as this sender'],
	['sender', 'DATA', '554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException'],
	[
		'sender',
		'DATA',
		'554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException',
	],
	['sender', 'RCPT TO', '530 5.7.0 Authentication required'],
	['message', 'MAIL FROM', '451 4.3.0 Try later'],
	['message', 'MAIL FROM', '552 5.3.4 Message size exceeds fixed limit'],
	['message', 'RCPT TO', '552 5.2.2 The mailbox is over its daily quota'],
	['message', 'RCPT TO', '550 5.1.1 <SendAsDenied@example.com>: User unknown'],
	['message', 'RCPT TO', '550 5.1.1 ratelimit@example.com is unknown'],
	['message', 'DATA', '554 5.2.0 STOREDRV.Submission.Exception:InvalidRecipientsException'],
	['message', 'DATA', '554 5.7.1 Rejected as spam'],
])('about the %s: at %s, %s', (cause, command, response) => {
	expect(causeOfRefusal(command, response)).toBe(cause);
});

import { TLSSocket } from 'node:tls';
import { NodeOperationError } from 'n8n-workflow';
import { SafeReplyGoogleOAuth2Api } from '../../credentials/SafeReplyGoogleOAuth2Api.credentials';
import { SafeReplyMailboxApi } from '../../credentials/SafeReplyMailboxApi.credentials';
import { SafeReplyMicrosoftOAuth2Api } from '../../credentials/SafeReplyMicrosoftOAuth2Api.credentials';
import { accountOf } from '../../nodes/shared/account';
import { testMailbox } from '../../nodes/shared/methods';
import { Outage } from '../../src/account/connection-problem';
import { accountFrom } from '../../src/account/from-credential';
import { PROVIDERS } from '../../src/account/providers';
import { testAccount } from '../../src/flows/access';
import { ImapSession } from '../../src/imap/session';
import {
	loopbackCertificate,
	mailboxCredential,
	type MockImap,
	type MockSmtp,
} from '../../testkit';
import { type Security, startMockImap, startMockSmtp, until } from '../../testkit';
import type { Json } from '../../testkit/execution';

let imap: MockImap;
let smtp: MockSmtp;

async function serve(security: Security = 'none') {
	[imap, smtp] = await Promise.all([startMockImap({ security }), startMockSmtp({ security })]);
}
afterEach(() => Promise.all([imap?.close(), smtp?.close()]));

async function pressTest(overrides: Json = {}) {
	const data = mailboxCredential({ imap, smtp }, overrides) as Json;
	const { status, message } = await testMailbox({ id: '1', name: 'Support', type: '', data });
	return `${status}: ${message}`;
}

const logins = () => imap.commands.filter(({ name }) => /LOGIN|AUTHENTICATE/.test(name));

// These only read the declarations: no provider is ever contacted.
describe('a new credential', () => {
	const defaults = (Type: new () => { properties: Json[] }) =>
		Object.fromEntries(new Type().properties.map((field) => [field.name, field.default]));
	const verified = { security: expect.stringMatching(/tls/), verifyCertificate: true };

	test.each([SafeReplyMailboxApi, SafeReplyGoogleOAuth2Api, SafeReplyMicrosoftOAuth2Api])(
		'%p may only read, over verified TLS',
		(Type) => {
			const account = accountFrom({ name: 'New', fields: { ...defaults(Type), user: 'a@b.org' } });

			expect(account).toMatchObject({ imap: verified, smtp: verified });
			expect(account.permissions.grants).toEqual(['read']);
		},
	);

	test.each(Object.entries(PROVIDERS))('the preset %s wins over typed servers', (provider, it) => {
		const fields = { provider, user: 'a@b.org', imapHost: 'typed', imapSecurity: 'none' };

		expect(accountFrom({ name: 'New', fields })).toMatchObject({
			imap: { ...it.imap, ...verified },
			smtp: { ...it.smtp, ...verified },
		});
	});

	test('is the same mailbox whatever the case, spaces, port or password', () => {
		const identity = (fields: Json) => accountFrom({ name: 'New', fields }).identity;
		const plain = identity({ user: 'a@b.org', imapHost: 'mail.b.org', imapPort: 143 });

		expect(identity({ user: ' A@b.org', imapHost: 'Mail.B.org ', password: 'new' })).toBe(plain);
		expect(identity({ user: 'c@b.org', imapHost: 'mail.b.org' })).not.toBe(plain);
	});
});

describe('the test button', () => {
	beforeEach(() => serve());

	test('tries both sides, sends nothing and leaves no connection', async () => {
		expect(await pressTest()).toBe('OK: IMAP works. SMTP works.');
		expect(smtp.messages).toEqual([]);
		await until(() => imap.connections + smtp.connections === 0);
	});

	test('skips SMTP until Send is granted', async () => {
		expect(await pressTest({ grants: ['read'] })).toMatch(/^OK: IMAP works\. SMTP was not tried/);
		expect(smtp.accepted).toBe(0);
	});

	test('says which side failed, and why', async () => {
		imap.account().password = 'other';
		expect(await pressTest()).toMatch(/^Error: IMAP failed: .*refused the login.* SMTP works\.$/);
		await smtp.stop();
		expect(await pressTest({ password: 'other' })).toMatch(
			/^Error: IMAP works\. SMTP failed: .*could not be reached/,
		);
	});

	test('uses the SMTP login where there is one', async () => {
		smtp.password = 'relay';

		expect(await pressTest({ smtpUser: 'apikey', smtpPassword: 'relay' })).toMatch(/^OK/);
	});

	test.each([
		[{ user: ' ' }, /has no User/],
		[{ grants: [] }, /^Error: .* may not read. Add Read under/],
		[{ grants: ['draft', 'send'] }, /^Error: .* may not read. Add Read under/],
		[{ imapPort: 0 }, /IMAP failed: .*no usable IMAP Host and Port/],
		[{ smtpHost: '' }, /SMTP failed: .*no usable SMTP Host and Port/],
		[{ imapHost: 'imaps://127.0.0.1' }, /IMAP Host .*name alone/],
		[{ imapHost: '127.0.0.1:993' }, /IMAP Host .*name alone/],
		[{ fromAddress: 'Help <help@example.org>' }, /SMTP failed: The From Address/],
		[{ imapSecurity: 'tls' }, /IMAP failed: .*did not start TLS/],
	])('names what is wrong with %j', async (overrides, cause) => {
		expect(await pressTest(overrides)).toMatch(cause);
	});

	test('STARTTLS that the server does not offer sends no password', async () => {
		expect(await pressTest({ imapSecurity: 'starttls', smtpSecurity: 'starttls' })).toMatch(
			/IMAP failed: .*did not start TLS.*SMTP failed: .*did not start TLS/,
		);
		expect(logins()).toEqual([]);
	});
});

describe.each(['tls', 'starttls'] as const)('a private certificate, with %s', (security) => {
	beforeEach(() => {
		// The mock's smtp-server calls this on a closed socket after a failed handshake, which crashes Node.
		jest.spyOn(TLSSocket.prototype, 'getProtocol').mockReturnValue(null);
		return serve(security);
	});
	afterEach(() => jest.restoreAllMocks());

	test('is refused by default, before any password is sent', async () => {
		expect(await pressTest()).toMatch(/IMAP failed: The certificate.*SMTP failed: The certificate/);
		expect(logins()).toEqual([]);
	});

	test('is accepted with its authority, also when pasted as one line', async () => {
		const { cert } = loopbackCertificate();

		for (const certificateAuthority of [cert, cert.replaceAll('\n', ' ')]) {
			expect(await pressTest({ certificateAuthority })).toMatch(/^OK/);
		}
	});

	test('is accepted when the check is switched off', async () => {
		expect(await pressTest({ skipCertificateCheck: true })).toMatch(/^OK/);
	});
});

describe('OAuth2', () => {
	const refresh = jest.fn();
	beforeEach(() => {
		refresh.mockReset().mockResolvedValue({ access_token: 'access-token' });
		return serve();
	});

	function connected(oauthTokenData?: Json) {
		const context = {
			getCredentials: async () => ({ ...mailboxCredential({ imap, smtp }), oauthTokenData }),
			getNode: () => ({ credentials: { type: { name: 'Support' } } }),
			helpers: { refreshOAuth2Token: refresh },
		};
		return accountOf(context as never, 'type', true);
	}

	test.each([
		['a good token is used as it is', { access_token: 'access-token' }, 0, 1],
		['one past its time is renewed first', { access_token: 'old', n8n_expires_at: '1' }, 1, 1],
		['a refused one is renewed and tried again', { access_token: 'old' }, 1, 2],
	])('%s', async (_, token, refreshes, attempts) => {
		await (await ImapSession.open((await connected(token)).imap)).close();

		expect([refresh.mock.calls.length, logins().length]).toEqual([refreshes, attempts]);
	});

	test('SMTP renews a token that only it refuses', async () => {
		smtp.accessToken = 'renewed';
		refresh.mockResolvedValue({ access_token: 'renewed' });

		const { ok } = await testAccount(await connected({ access_token: 'access-token' }));

		expect([ok, refresh.mock.calls.length]).toEqual([true, 1]);
	});

	test('a token that is refused twice, or is missing, asks for signing in', async () => {
		imap.account().accessToken = 'other';
		const open = async (token?: Json) => ImapSession.open((await connected(token)).imap);

		await expect(open({ access_token: 'old' })).rejects.toThrow(/may need connecting again/);
		await expect(open()).rejects.toThrow(/"Support" is not connected yet/);
	});

	test('a provider that is down is an outage, and one that refuses is not', async () => {
		const { imap: server } = await connected({ access_token: 'old' });

		refresh.mockRejectedValue(new Error('HTTP status 503'));
		await expect(ImapSession.open(server)).rejects.toBeInstanceOf(Outage);
		refresh.mockRejectedValue(new NodeOperationError({ name: 'Inbox' } as never, 'Revoked'));
		await expect(ImapSession.open(server)).rejects.toMatchObject({ code: 'tokenRefused' });
	});
});

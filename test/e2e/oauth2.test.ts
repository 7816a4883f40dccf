import { randomUUID } from 'node:crypto';
import {
	chain,
	type Dovecot,
	mailboxCredential,
	type N8n,
	node,
	outputOf,
} from '../../testkit/real';
import { type Postfix, question, startDovecot, startN8n, startPostfix } from '../../testkit/real';
import { startTokenServer, type TokenServer, until } from '../../testkit/real';
import { type ImapServer, type Json, type MockImap, startMockImap } from '../../testkit/real';
import { keepAnswering, MICROSOFT as PROFILE } from '../account/providers/profiles';
import { startMockSmtp } from '../../testkit';
import { FACTS, FAITHFUL, setModel } from '../../testkit/set-model';

const GOOGLE = 'safeReplyGoogleOAuth2Api';
const MICROSOFT = 'safeReplyMicrosoftOAuth2Api';
const PATIENCE = { timeoutMs: 90_000, everyMs: 200 };
let tokens: TokenServer;
let dovecot: Dovecot;
let mock: MockImap;
let smtp: Postfix;
let n8n: N8n;

beforeAll(async () => {
	tokens = await startTokenServer();
	[dovecot, mock] = await Promise.all([startDovecot({ tokens }), startMockImap()]);
	const { authUrl, accessTokenUrl } = tokens.credential();
	const env = {
		// n8n ignores a stored value for a hidden token URL, so Google's needs an n8n of its own.
		CREDENTIALS_OVERWRITE_DATA: JSON.stringify({ [GOOGLE]: { authUrl, accessTokenUrl } }),
		// Should n8n ever ignore that too, the request still stays on loopback.
		HTTPS_PROXY: tokens.origin,
	};
	[smtp, n8n] = await Promise.all([startPostfix(dovecot), startN8n({ env })]);
}, 300_000);
afterAll(() => Promise.all([n8n, smtp, dovecot, mock, tokens].map((it) => it?.close())));

/** A workflow that answers for a newly connected account. */
async function connected(authentication: string, type: string, imap: ImapServer) {
	const account = imap.account(`${randomUUID()}@example.org`);
	const { password: _, ...servers } = mailboxCredential({ imap, smtp }, { user: account.user });
	const data: Json = { ...servers, ...tokens.credential(account.user) };
	const json = chain(
		node('Inbox', 'inboxTrigger', {
			authentication,
			options: { sweepSeconds: imap === dovecot ? 1 : 3600 },
		}),
		setModel(FAITHFUL),
		node('Gate', 'citationGate', { factSource: 'text', factsText: FACTS }),
		node('Send', 'sendReply', { authentication, mode: 'live', options: { sentCopy: 'never' } }),
	);
	const workflow = await n8n.createWorkflow(json, await n8n.createCredential(type, data));

	async function expectAnswer() {
		const customer = `${randomUUID()}@example.com`;
		await account.deliver(question(1, { from: customer, to: account.user }));
		const executions = await workflow.waitForExecutions(1);
		expect(outputOf(executions, 'Send')).toMatchObject([{ send: { status: 'sent' } }]);
		await until(() => smtp.deliveredTo(customer).length === 1, PATIENCE);
	}
	return { account, token: data.oauthTokenData.access_token, workflow, expectAnswer };
}

/** A token is looked at only by a login, and the trigger keeps its connection. */
const forceLogin = () => dovecot.stop().then(() => dovecot.start());

describe.each([
	['google', GOOGLE],
	['microsoft', MICROSOFT],
])('%s', (authentication, type) => {
	test('IMAP renews its token at the start and while running, until consent is withdrawn', async () => {
		const { workflow, expectAnswer } = await connected(authentication, type, dovecot);
		const before = tokens.refreshes;

		tokens.expireAccessTokens();
		await workflow.activate();
		expect(tokens.refreshes).toBe(before + 1);

		tokens.expireAccessTokens();
		await forceLogin();
		await until(() => tokens.refreshes > before + 1, PATIENCE);
		await expectAnswer();

		tokens.revokeAll();
		await forceLogin();
		const [, failed] = await workflow.waitForExecutions(2);
		expect(failed.error?.message).toMatch(/could not be renewed.*sign in again/);
		await workflow.deactivate();
	});

	test('SMTP renews a token that Postfix refuses', async () => {
		const { account, token, workflow, expectAnswer } = await connected(authentication, type, mock);
		// IMAP keeps accepting the first token and no other, so only SMTP has cause to renew it.
		mock.account(account.user).accessToken = token;
		await workflow.activate();
		const before = tokens.refreshes;

		tokens.expireAccessTokens();
		await expectAnswer();

		expect(tokens.refreshes).toBe(before + 1);
		await workflow.deactivate();
	});
});

test('a Microsoft 365 shared mailbox sends as the account that signed in', async () => {
	const [imap, exchange] = await Promise.all([startMockImap(PROFILE.imap), startMockSmtp()]);
	try {
		keepAnswering(exchange, ...PROFILE.smtp);
		const [shared, smtpUser] = [imap.account('shared@example.org'), 'owner@example.org'];
		const { password: _, ...servers } = mailboxCredential(
			{ imap, smtp: exchange },
			{ user: shared.user },
		);
		const data: Json = { ...servers, ...tokens.credential(smtpUser), user: shared.user, smtpUser };
		shared.accessToken = exchange.accessToken = data.oauthTokenData.access_token;
		const credential = await n8n.createCredential(MICROSOFT, data);
		const authentication = 'microsoft';
		const json = chain(
			node('Inbox', 'inboxTrigger', { authentication }),
			setModel(FAITHFUL),
			node('Gate', 'citationGate', { factSource: 'text', factsText: FACTS }),
			node('Send', 'sendReply', { authentication, mode: 'live', options: { sentCopy: 'never' } }),
		);
		const workflow = await n8n.createWorkflow(json, credential);
		await workflow.activate();
		await shared.deliver(question(1, { to: shared.user }));
		await workflow.waitForExecutions(1);
		await workflow.deactivate();

		expect(exchange.messages).toMatchObject([{ user: smtpUser, from: shared.user }]);
		expect(exchange.greetings).toEqual(['example.org']);
		const signIn = await n8n.rest('GET', `/oauth2-credential/auth?id=${credential[MICROSOFT].id}`);
		expect(signIn).toContain('prompt=select_account');
	} finally {
		await Promise.all([imap.close(), exchange.close()]);
	}
});

import { randomUUID } from 'node:crypto';
import { chain, type Dovecot, mailboxCredential, type N8n, node, outputOf } from './support';
import { type Postfix, question, startDovecot, startN8n, startPostfix } from './support';
import { startTokenServer, type TokenServer, until } from './support';
import { type ImapServer, type Json, type MockImap, startMockImap } from './support';
import { FACTS, FAITHFUL, setModel } from '../support/set-model';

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
		await account.deliver(question(1, { from: customer }));
		const executions = await workflow.waitForExecutions(1);
		expect(outputOf(executions, 'Send')).toMatchObject([{ send: { status: 'sent' } }]);
		await until(() => smtp.deliveredTo(customer).length === 1, PATIENCE);
	}
	return { account, token: data.oauthTokenData.access_token, workflow, expectAnswer };
}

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
		await until(() => tokens.refreshes > before + 1, PATIENCE);
		await expectAnswer();

		tokens.revokeAll();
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

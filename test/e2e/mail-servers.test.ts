import { simpleParser } from 'mailparser';
import { createTransport } from 'nodemailer';
import {
	addFooter,
	DEFAULT_USER,
	type Dovecot,
	PASSWORD,
	type Postfix,
	question,
} from '../../testkit/real';
import { startDovecot, startPostfix, startTokenServer, type TokenServer } from '../../testkit/real';
import { connect, imapServerContract } from '../testkit/imap-contract';

describe('Dovecot', () => imapServerContract(startDovecot));

describe('Dovecot over TLS with tokens, and Postfix', () => {
	let tokens: TokenServer;
	let dovecot: Dovecot;
	let postfix: Postfix;

	beforeAll(async () => {
		tokens = await startTokenServer();
		dovecot = await startDovecot({ security: 'tls', tokens });
		postfix = await startPostfix(dovecot, { filesSentCopy: true, filter: addFooter('Scanned.') });
	});
	afterAll(() => Promise.all([postfix?.close(), dovecot?.close(), tokens.close()]));

	function send(auth: object, to: string[]) {
		const { host, port } = postfix;
		const transport = createTransport({ host, port, auth: { user: DEFAULT_USER, ...auth } });
		return transport.sendMail({ envelope: { from: DEFAULT_USER, to }, raw: question(1) });
	}

	test('the Sent copy is filed before the filter, and the witness gets its copy after it', async () => {
		const witness = dovecot.account('witness@example.net');
		await send({ pass: PASSWORD }, ['c1@example.com', witness.user]);
		await postfix.drained();

		const [sent] = await dovecot.account().messages('Sent');
		const [witnessed] = await witness.messages();
		expect((await simpleParser(sent.raw)).text).toBe('When are you open?\n');
		expect((await simpleParser(witnessed.raw)).text).toBe('When are you open?\nScanned.\n');
		expect(postfix.deliveredTo('c1@example.com')).toHaveLength(1);
	});

	test('Postfix refuses a wrong password, also after a restart', async () => {
		await postfix.stop();
		await postfix.start();

		await expect(send({ pass: 'wrong' }, ['c2@example.com'])).rejects.toMatchObject({
			responseCode: 535,
		});
	});

	test('a token works for IMAP and SMTP until it expires, and can be refreshed', async () => {
		const logIn = (accessToken: string) => connect(dovecot, { user: DEFAULT_USER, accessToken });
		const { access_token, refresh_token } = tokens.issue();
		await (await logIn(access_token)).logout();
		await send({ type: 'OAuth2', accessToken: access_token }, ['c3@example.com']);

		tokens.expireAccessTokens();
		await expect(logIn(access_token)).rejects.toMatchObject({ authenticationFailed: true });
		const body = new URLSearchParams({ grant_type: 'refresh_token', refresh_token });
		const answer = await fetch(`${tokens.origin}/token`, { method: 'POST', body });
		await (await logIn(JSON.parse(await answer.text()).access_token)).logout();
	});

	test('mail arrives while the IMAP port is down', async () => {
		await dovecot.stop();
		expect(await dovecot.account().deliver(question(1))).toBe(1);
		await dovecot.start();
	});
});

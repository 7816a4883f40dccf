import { createTransport } from 'nodemailer';
import { DEFAULT_USER, loopbackCertificate, type MockSmtp, PASSWORD } from '../../testkit';
import { question, startMockSmtp } from '../../testkit';

let smtp: MockSmtp;
afterEach(() => smtp.close());

const raw = question(1, { text: '.a line with a dot' });
const envelope = { from: DEFAULT_USER, to: ['c1@example.com', 'witness@example.net'] };

function send(auth: object = { pass: PASSWORD }) {
	return createTransport({
		host: smtp.host,
		port: smtp.port,
		secure: smtp.security === 'tls',
		tls: { ca: loopbackCertificate().cert },
		auth: { user: DEFAULT_USER, ...auth },
	}).sendMail({ envelope, raw });
}

test.each(['none', 'tls', 'starttls'] as const)(
	'keeps envelope and bytes (%s)',
	async (security) => {
		const onMessage = jest.fn();
		smtp = await startMockSmtp({ security, onMessage });
		await send();

		expect(smtp.messages).toEqual([
			{ ...envelope, raw, user: DEFAULT_USER, secure: security !== 'none' },
		]);
		expect(onMessage.mock.calls).toEqual([smtp.messages]);
	},
);

test('checks passwords and tokens, also after a restart', async () => {
	smtp = await startMockSmtp();
	await smtp.stop();
	await smtp.start();

	await expect(send({ pass: 'wrong' })).rejects.toMatchObject({ responseCode: 535 });
	await send({ type: 'OAuth2', accessToken: smtp.accessToken });
	expect(smtp.messages).toHaveLength(1);
});

test.each(['GREETING', 'AUTH', 'MAIL', 'DATA', 'END'] as const)('refuses at %s', async (stage) => {
	smtp = await startMockSmtp();
	smtp.fault(stage, { refuse: 451 });

	await expect(send()).rejects.toMatchObject({ responseCode: 451 });
	expect(smtp.messages).toEqual([]);
});

test('refuses one recipient', async () => {
	smtp = await startMockSmtp();
	smtp.fault('RCPT', { refuse: 550, match: 'witness@' });
	await send();

	expect(smtp.messages[0].to).toEqual(['c1@example.com']);
});

test.each([
	['DATA', 0],
	['END', 1],
] as const)('a line dropped at %s leaves %d kept', async (stage, kept) => {
	smtp = await startMockSmtp();
	smtp.fault(stage, { drop: true });

	await expect(send()).rejects.toThrow();
	expect(smtp.messages).toHaveLength(kept);
});

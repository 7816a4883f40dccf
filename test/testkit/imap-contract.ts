import { randomUUID } from 'node:crypto';
import { ImapFlow } from 'imapflow';
import { loopbackCertificate } from '../../testkit/certificate';
import type { ImapServer, MailAccount } from '../../testkit/mail-server';
import { buildMessage, question, questions } from '../../testkit/messages';
import { until } from '../../testkit/until';

export async function connect(
	server: ImapServer,
	auth: { user: string; pass?: string; accessToken?: string },
) {
	const { host, port, security } = server;
	const client = new ImapFlow({
		host,
		port,
		secure: security === 'tls',
		doSTARTTLS: security === 'starttls' || undefined,
		tls: security === 'none' ? undefined : { ca: loopbackCertificate().cert },
		auth,
		logger: false,
	});
	client.on('error', () => undefined);
	await client.connect().catch((error) => {
		client.close();
		throw error;
	});
	return client;
}

/** What the mock must do just as Dovecot does. Both run these tests. */
export function imapServerContract(start: () => Promise<ImapServer>) {
	let server: ImapServer;
	let account: MailAccount;
	let client: ImapFlow;
	const logIn = (pass = account.password) => connect(server, { user: account.user, pass });

	beforeAll(async () => {
		server = await start();
	});
	beforeEach(async () => {
		account = server.account(`${randomUUID()}@example.org`);
		client = await logIn();
	});
	afterEach(() => client.close());
	afterAll(() => server.close());

	test('a wrong password is refused', async () => {
		await expect(logIn('wrong')).rejects.toMatchObject({ authenticationFailed: true });
	});

	test('a message comes back with its bytes, flags and date, and stays unread', async () => {
		const date = new Date('2020-02-03T04:05:06Z');
		const raw = question(1, { text: 'Grüße' });
		await account.deliver(raw, { flags: ['\\Flagged'], date });
		await client.mailboxOpen('INBOX');

		const query = { source: true, flags: true, internalDate: true, size: true, envelope: true };
		const [found] = await client.fetchAll('7:*', query, { uid: true });

		expect(found).toMatchObject({ uid: 1, size: raw.length, internalDate: date, source: raw });
		expect(found.envelope?.from).toEqual([{ name: 'Customer 1', address: 'c1@example.com' }]);
		expect(await account.messages()).toEqual([{ uid: 1, flags: ['\\Flagged'], date, raw }]);
	});

	test('parts, header fields and partials can be fetched', async () => {
		const attachments = [{ name: 'a.bin', content: 'x'.repeat(300) }];
		await account.deliver(buildMessage({ text: 'Plain', html: '<p>Rich</p>', attachments }));
		await client.mailboxOpen('INBOX');

		const [found] = await client.fetchAll('1', {
			bodyStructure: true,
			headers: ['subject'],
			bodyParts: ['1.2'],
			source: { start: 6, maxLength: 8 },
		});
		const { content } = await client.download('1', '2');

		expect(found.bodyStructure?.childNodes).toMatchObject([
			{ childNodes: [{ type: 'text/plain', size: 7 }, { type: 'text/html' }] },
			{ part: '2', size: 410, dispositionParameters: { filename: 'a.bin' } },
		]);
		expect(String(found.headers)).toBe('Subject: A question\r\n\r\n');
		expect(String(found.bodyParts?.get('1.2'))).toBe('<p>Rich</p>\r\n');
		expect(String(found.source)).toBe('Customer');
		expect((await content!.toArray()).join('')).toBe('x'.repeat(300));
	});

	test('search knows flags, dates, headers and text', async () => {
		await account.deliver(question(1), { flags: ['\\Seen'], date: new Date('2020-01-01') });
		await account.deliver(question(2, { subject: 'Größe', text: 'A parcel' }));
		await client.mailboxOpen('INBOX');

		expect(await client.search({ seen: false })).toEqual([2]);
		expect(await client.search({ before: new Date('2021-01-01') })).toEqual([1]);
		expect(await client.search({ subject: 'größe', body: 'PARCEL' })).toEqual([2]);
		expect(await client.search({ header: { 'message-id': '<q1@example.com>' } })).toEqual([1]);
		expect(await client.search({ or: [{ from: 'c2@' }, { not: { uid: '1:*' } }] })).toEqual([2]);
	});

	test('a client can append, flag and move', async () => {
		await account.createFolder('Büro/Done');
		await client.mailboxOpen('INBOX');

		expect(await client.append('INBOX', question(1))).toMatchObject({ uid: 1 });
		await client.messageFlagsAdd('1', ['$Held'], { uid: true });
		await client.messageMove('1', 'Büro/Done', { uid: true });

		expect(await account.messages()).toEqual([]);
		expect(await account.messages('Büro/Done')).toMatchObject([{ flags: ['$Held'] }]);
		expect(await client.list()).toContainEqual(
			expect.objectContaining({ path: 'Sent', specialUseSource: 'extension' }),
		);
	});

	test('an idling client hears of new and expunged mail', async () => {
		await client.mailboxOpen('INBOX');
		void client.idle();
		const count = () => client.mailbox && client.mailbox.exists;

		await account.deliverMany(questions(1, 2));
		await until(() => count() === 2);
		await account.expunge(1);
		await until(() => count() === 1);

		expect(await client.search({ all: true }, { uid: true })).toEqual([2]);
	});

	test('a recreated folder starts its UIDs again, and outlives a restart', async () => {
		await account.deliverMany(questions(1, 3));
		const before = await account.status();

		await account.recreate([question(4)]);
		await server.stop();
		await expect(logIn()).rejects.toThrow();
		await server.start();

		const after = await account.status();
		expect(after).toMatchObject({ uidNext: 2, messages: 1 });
		expect(after.uidValidity).not.toBe(before.uidValidity);
		client.close();
		client = await logIn();
		expect(await client.mailboxOpen('INBOX')).toMatchObject({ exists: 1 });
	});
}

import { DEFAULT_USER, type MockImap, PASSWORD, question, questions, sleep } from '../../testkit';
import { startMockImap, until } from '../../testkit';
import { connect, imapServerContract } from './imap-contract';

describe('as any IMAP server', () => imapServerContract(startMockImap));

describe('as a mock', () => {
	let imap: MockImap;
	const logIn = () => connect(imap, { user: DEFAULT_USER, pass: PASSWORD });
	async function openInbox(count = 3) {
		imap = await startMockImap();
		await imap.account().deliverMany(questions(1, count));
		const client = await logIn();
		await client.mailboxOpen('INBOX');
		return client;
	}
	afterEach(() => imap.close());

	test.each(['tls', 'starttls'] as const)('XOAUTH2 works over %s', async (security) => {
		imap = await startMockImap({ security });
		const client = await connect(imap, { user: DEFAULT_USER, accessToken: 'access-token' });

		expect(client.secureConnection).toBe(true);
		await expect(connect(imap, { user: DEFAULT_USER, accessToken: 'old' })).rejects.toThrow();
		await client.logout();
		await until(() => imap.connections === 0);
	});

	test('without extensions, a client falls back on LOGIN and COPY', async () => {
		imap = await startMockImap({ without: ['AUTH=PLAIN', 'MOVE', 'UIDPLUS', 'LITERAL+'] });
		const client = await logIn();
		await client.append('INBOX', question(1));
		await client.mailboxOpen('INBOX');
		await client.messageMove('1', 'Sent');

		expect(imap.commands.map(({ name }) => name)).toEqual(
			expect.arrayContaining(['LOGIN', 'COPY']),
		);
		expect(await imap.account().messages()).toEqual([]);
	});

	test.each([{ cut: true }, { drop: true }, { refuse: true }] as const)(
		'%j fails the second FETCH only',
		async (fault) => {
			const client = await openInbox();
			imap.fault('FETCH', { ...fault, skip: 1 });

			expect(await client.fetchAll('1:*', { source: true })).toHaveLength(3);
			await expect(client.fetchAll('1:*', { source: true })).rejects.toThrow();
		},
	);

	test.each([{ stall: true }, { silent: true }] as const)(
		'%j leaves the line open',
		async (fault) => {
			const client = await openInbox();
			imap.fault('NOOP', fault);

			expect(await Promise.race([client.noop(), sleep(100, 'waiting')])).toBe('waiting');
			expect(imap.connections).toBe(1);
		},
	);

	test('a callback runs before the command', async () => {
		const client = await openInbox();
		imap.fault('FETCH', { before: () => imap.account().expunge(2) });

		expect((await client.fetchAll('1:*', { uid: true })).map(({ uid }) => uid)).toEqual([1, 3]);
	});

	test.each(['GREETING', 'LOGIN'])('%s can be refused once', async (stage) => {
		imap = await startMockImap();
		imap.fault(stage, { refuse: true });

		await expect(logIn()).rejects.toThrow();
		expect((await logIn()).usable).toBe(true);
	});

	test('a response larger than the socket buffers arrives whole', async () => {
		const client = await openInbox(2_000);

		expect(await client.fetchAll('1:*', { source: true })).toHaveLength(2_000);
	});
});

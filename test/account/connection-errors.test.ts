import net from 'node:net';
import { TLSSocket } from 'node:tls';
import { start } from '../../nodes/InboxTrigger/start';
import { connectionProblem } from '../../src/account/connection-problem';
import { accountFrom } from '../../src/account/from-credential';
import { ImapSession } from '../../src/imap/session';
import { SmtpSession } from '../../src/smtp/session';
import { openPostgres } from '../../src/store/postgres';
import { loopbackCertificate, mailboxCredential, type Security } from '../../testkit';
import { startMockImap, startMockSmtp } from '../../testkit';
import { Listener } from '../../testkit/loopback';

const START = { IMAP: startMockImap, SMTP: startMockSmtp };
const servers: { stop(): Promise<void> }[] = [];
afterEach(async () => {
	jest.restoreAllMocks();
	await Promise.all(servers.splice(0).map((server) => server.stop()));
});

function serverAt(protocol: 'IMAP' | 'SMTP', port: number, security: Security) {
	const endpoint = { host: '127.0.0.1', port, security };
	const fields = mailboxCredential(
		{ imap: endpoint, smtp: endpoint },
		{ skipCertificateCheck: true },
	);
	return accountFrom({ name: 'Support', fields })[protocol === 'IMAP' ? 'imap' : 'smtp'];
}

async function failure(protocol: 'IMAP' | 'SMTP', port: number, security: Security) {
	const server = serverAt(protocol, port, security);
	const opening =
		protocol === 'IMAP' ? ImapSession.open(server, { silence: 1000 }) : SmtpSession.open(server);
	const { message } = await opening.catch((error) => error);
	expect(message).not.toMatch(/routines|openssl|error:\w{8}|ECONN|ENOT/i);
	return message;
}

describe.each([
	['IMAP', 'SMTP', 587],
	['SMTP', 'IMAP', 143],
] as const)('%s', (protocol, other, othersPort) => {
	async function serve(kind: 'IMAP' | 'SMTP', security: Security) {
		const server = await START[kind]({ security });
		servers.push(server);
		return server;
	}

	test('an unknown host names the Host', async () => {
		// The socket fails as after a look-up, so that none is made.
		jest.spyOn(net.Socket.prototype, 'connect').mockImplementation(function (this: net.Socket) {
			const error = Object.assign(new Error('getaddrinfo ENOTFOUND'), { code: 'ENOTFOUND' });
			setImmediate(() => this.destroy(error));
			return this;
		});

		expect(await failure(protocol, 1, 'none')).toMatch(`spelling of ${protocol} Host`);
	});

	test('a closed port names the Port', async () => {
		const server = await serve(protocol, 'none');
		await server.stop();

		expect(await failure(protocol, server.port, 'tls')).toMatch(
			new RegExp(`nothing listens on that port.*${protocol} Port`),
		);
	});

	test('TLS on a plain port names the Security', async () => {
		const { port } = await serve(protocol, 'starttls');

		expect(await failure(protocol, port, 'tls')).toMatch(`Set ${protocol} Security to STARTTLS`);
	});

	test('no TLS on a port that waits for it names the Security', async () => {
		// It hangs up, as a TLS server does in the end, so that the test need not wait 30 s.
		const waiting = new Listener((socket) => void setTimeout(() => socket.end(), 50));
		servers.push(waiting);
		await waiting.start();

		expect(await failure(protocol, waiting.port, 'starttls')).toMatch(
			`try ${protocol} Security TLS`,
		);
	});

	test.each(['none', 'tls'] as const)(
		`a port for ${other} names the Port (%s)`,
		async (security) => {
			const { port } = await serve(other, security);

			expect(await failure(protocol, port, security)).toMatch(
				new RegExp(`not an ${protocol} server.*${protocol} Port is usually`),
			);
		},
	);

	test(`${other}'s usual port is named before the TLS error that it causes`, () => {
		const error = new Error('error:0A00010B:SSL routines::wrong version number');

		expect(connectionProblem(serverAt(protocol, othersPort, 'tls'), error, 'none').message).toMatch(
			`that is a port for ${other}`,
		);
	});
});

test('an IMAP server that waits for TLS is found by its silence', async () => {
	const imap = await startMockImap({ security: 'tls' });
	servers.push(imap);

	expect(await failure('IMAP', imap.port, 'none')).toMatch('try IMAP Security TLS');
});

test.each([
	['S', /certificate of.*self-signed.*sslmode=require.*sslrootcert.*no-verify/],
	['N', /does not support SSL.*Check sslmode/],
])('PostgreSQL that answers %s to sslmode=require names the setting', async (answer, advice) => {
	const postgres = new Listener((socket) =>
		socket.once('data', () =>
			socket.write(answer, () => {
				new TLSSocket(socket, { isServer: true, ...loopbackCertificate() }).on('error', () => {});
			}),
		),
	);
	servers.push(postgres);
	await postgres.start();
	jest.spyOn(process, 'emitWarning').mockImplementation(() => {});
	const database = openPostgres(`postgres://n8n@127.0.0.1:${postgres.port}/n8n?sslmode=require`);

	await expect(database.all('SELECT 1')).rejects.toThrow(advice);
	await database.close();
});

test('the trigger refuses an n8n that cannot record its failures', async () => {
	const context = { getNode: () => ({ name: 'Inbox' }) };

	await expect(start(context as never)).rejects.toThrow(/needs n8n 2\.10 or later/);
});

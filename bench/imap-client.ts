import { ImapFlow } from 'imapflow';
import { type ImapServer, PASSWORD } from '../testkit/mail-server';

/** One lasting connection, for setting a mailbox up without a login for each message. */
export async function imapClient({ host, port }: ImapServer, user: string): Promise<ImapFlow> {
	const client = new ImapFlow({
		host,
		port,
		secure: false,
		auth: { user, pass: PASSWORD },
		logger: false,
		disableAutoIdle: true,
		disableCompression: true,
	});
	// The pending command rejects with the same error.
	client.on('error', () => undefined);
	await client.connect();
	return client;
}

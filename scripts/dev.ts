/** `npm run dev`: real n8n with the package, a local mailbox, the credentials and the examples. */
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { OWNER } from '../testkit/real/n8n/client';
import { startN8n } from '../testkit/real/n8n/server';
import { accepts, removeFolder, scratchFolder } from '../testkit/real/scratch';
import { MAIN_EXAMPLE, SAMPLE_NOTES_FILE } from './examples';
import { DESK_LOGIN, loadExamples, startPlayground } from './playground';
import { SHOP_ADDRESS } from './sample-mail';
import { say } from './setup/step';

const USUAL_PORT = 5678;

const HELP = `Usage: npm run dev [-- --port PORT]

Starts n8n on this machine with the package, a mailbox with sample mail, the Desk and the
example workflows. No mail leaves the machine. Ctrl-C ends it and deletes all that it held.

  --port PORT   The editor's port. Default: ${USUAL_PORT}, or a free one if that is taken`;

async function choosePort(wanted: string | undefined): Promise<number | undefined> {
	if (wanted === undefined) return (await accepts(USUAL_PORT)) ? undefined : USUAL_PORT;
	const port = Number(wanted);
	if (!Number.isInteger(port) || port < 1 || port > 65_535) {
		throw new Error(`--port must be a number from 1 to 65535, not "${wanted}".`);
	}
	if (await accepts(port)) throw new Error(`Port ${port} is in use. Choose another with --port.`);
	return port;
}

async function main(): Promise<void> {
	const { values } = parseArgs({
		options: { port: { type: 'string' }, help: { type: 'boolean', short: 'h' } },
	});
	if (values.help) return console.log(HELP);
	const port = await choosePort(values.port);

	// Until n8n is up there is nothing to save, and n8n ends by itself when this process does.
	const home = scratchFolder('dev');
	process.once('exit', () => removeFolder(home));
	let stop = (): void => process.exit(130);
	for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop());

	const playground = await startPlayground();
	say('Starting n8n ...');
	const n8n = await startN8n({ home, port });
	const workflows = await loadExamples(n8n, playground);
	await workflows[MAIN_EXAMPLE].activate();
	const { imap, smtp, inbox } = playground;
	console.log(`
The Desk  ${n8n.url}/webhook/desk
User      ${DESK_LOGIN.user}
Password  ${DESK_LOGIN.password}

The sample mail waits there, since no fact has been approved yet. Under Facts, upload
  ${SAMPLE_NOTES_FILE}
or paste notes of your own, and approve what is proposed.

The "model" is a script. It knows how to read the sample notes and mail. Of other notes it proposes
each line as it stands, private or not, and other mail it answers by matching words with the facts.

n8n       ${n8n.url}/workflow/${workflows[MAIN_EXAMPLE].id}
Email     ${OWNER.email}
Password  ${OWNER.password}

That is the main example, published and live. The others are under Overview.

To write to the mailbox or read it, use any mail program, without encryption:
  IMAP ${imap.host}:${imap.port}, SMTP ${smtp.host}:${smtp.port}, user ${SHOP_ADDRESS}, password ${inbox.password}

n8n's log is ${n8n.address.logFile}
Ctrl-C ends n8n and deletes all of this, so download any workflow that you want to keep.`);

	const stopping = new AbortController();
	stop = (): void => stopping.abort();
	await once(stopping.signal, 'abort');
	say('\nStopping n8n ...');
	await n8n.close();
	await playground.close();
}

main().then(
	() => process.exit(0),
	(error: Error) => {
		console.error(error.message);
		process.exit(1);
	},
);

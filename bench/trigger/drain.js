// Takes in a whole folder with no n8n around it, and prints what that cost. It is plain JavaScript
// on the built package, so that no TypeScript loader adds to the time or the memory.
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const v8 = require('node:v8');

const { mode, fields, count } = JSON.parse(process.argv[2]);
const built = (file) => require(path.join(__dirname, '..', '..', 'dist', 'src', file));

async function bare() {
	const { ImapFlow } = require('imapflow');
	const { simpleParser } = require('mailparser');
	const options = { skipTextToHtml: true, skipTextLinks: true, skipImageLinks: true };
	return async () => {
		const client = new ImapFlow({
			host: fields.imapHost,
			port: fields.imapPort,
			secure: false,
			auth: { user: fields.user, pass: fields.password },
			logger: false,
		});
		await client.connect();
		await client.mailboxOpen('INBOX', { readOnly: true });
		let taken = 0;
		for await (const { source } of client.fetch('1:*', { source: true })) {
			if ((await simpleParser(source, options)).subject) taken++;
		}
		return taken;
	};
}

/** The receive flow at the node's defaults, with a store on disk and executions that cost nothing. */
async function ours() {
	const { inboxOf } = built('flows/receive/inbox');
	const { Receiver } = built('flows/receive/receiver');
	await built('mail/libraries').loadParsers();
	const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-bench-'));
	process.once('exit', () => fs.rmSync(folder, { recursive: true }));
	const store = await built('store/open').openStore({ folder });
	const account = built('account/from-credential').accountFrom({ name: 'Bench', fields });
	const run = built('flows/run').onMailbox({ store, actor: { workflow: 'bench' } }, account);
	const inbox = inboxOf(run, 'trigger', {
		folder: 'INBOX',
		startFrom: { kind: 'everything' },
		batchSize: 250,
		parallel: 4,
		sweepEvery: 60_000,
		attachments: false,
		organize: null,
		reading: {},
	});
	return () =>
		new Promise((resolve, reject) => {
			let taken = 0;
			const deliver = async (arrivals) => {
				taken += arrivals.filter(({ mail }) => mail.subject).length;
				// The next turn, by when the last batch is settled too.
				if (taken >= count) setImmediate(resolve, taken);
				return true;
			};
			new Receiver(inbox, { deliver, report: reject, fail: reject }).start().catch(reject);
		});
}

async function main() {
	const loadingFrom = performance.now();
	const drain = await { bare, ours }[mode]();
	const delays = monitorEventLoopDelay({ resolution: 5 });
	delays.enable();
	const started = performance.now();
	const taken = await drain();
	if (taken !== count) throw new Error(`Took ${taken} of ${count} messages.`);
	const young = v8.getHeapSpaceStatistics().find((space) => space.space_name === 'new_space');
	const figures = {
		loadMs: started - loadingFrom,
		workMs: performance.now() - started,
		stallMs: delays.max / 1e6,
		peakMiB: process.resourceUsage().maxRSS / 1024,
		youngMiB: young.physical_space_size / 2 ** 20,
	};
	process.stdout.write(JSON.stringify(figures), () => process.exit());
}

void main();

import type { ImapFlow } from 'imapflow';
import { accountFrom } from '../src/account/from-credential';
import { DAY } from '../src/duration';
import { readBackMessages } from '../src/flows/readback/messages';
import { type MailboxRun, onMailbox } from '../src/flows/run';
import { imapSessions } from '../src/imap/shared-session';
import { openStore } from '../src/store/open';
import type { Store } from '../src/store/store';
import { buildMessage, type Dovecot, mailboxCredential, questions } from '../testkit/real';
import { removeFolder, scratchFolder, startDovecot } from '../testkit/real';
import { imapClient } from './imap-client';

const SIZES = [500, 50_000];
const ROUNDS = 7;
const TEXT = 'We are open Monday to Friday.';

/** Maildir has Dovecot list the whole directory after a change; its own format does not. */
const STORAGE = {
	Maildir: '',
	mdbox: 'mail_location = mdbox:~/mdbox',
};

interface Subject {
	run: MailboxRun;
	client: ImapFlow;
	ours: number[];
	search: number[];
	floor: number[];
}

/** Appends a hundred old messages, and has the server copy them up to the size. */
async function fill(client: ImapFlow, size: number): Promise<void> {
	await client.mailboxCreate('Sent');
	const lastMonth = new Date(Date.now() - 30 * DAY);
	for (const raw of questions(1, 100)) await client.append('Sent', raw, ['\\Seen'], lastMonth);
	await client.mailboxOpen('Sent');
	for (let count = 100; count < size; count *= 2) {
		await client.messageCopy(`1:${Math.min(count, size - count)}`, 'Sent');
	}
	const { exists } = await client.mailboxOpen('INBOX').then(() => client.mailboxOpen('Sent'));
	if (exists !== size) throw new Error(`Sent has ${exists} messages, not ${size}.`);
	await client.mailboxOpen('INBOX');
}

/** Files a new message, and times how long `find` takes to get at it, login included. */
async function timed(
	client: ImapFlow,
	find: (messageId: string) => Promise<boolean>,
): Promise<number> {
	const messageId = `<${crypto.randomUUID()}@example.org>`;
	await client.append('Sent', buildMessage({ messageId, text: TEXT }), ['\\Seen']);
	const started = performance.now();
	if (!(await find(messageId))) throw new Error('The copy was not found.');
	return performance.now() - started;
}

async function readBack(run: MailboxRun, messageId: string): Promise<boolean> {
	const [{ verdict }] = await readBackMessages(
		run,
		[{ messageId, body: TEXT, format: 'text', to: '', subject: '' }],
		{ source: 'sent', reader: run.account, wait: 0, allowedFooters: [], pauseOnDifference: false },
	);
	await imapSessions.closeAll();
	return verdict === 'match';
}

async function searchHeader(dovecot: Dovecot, user: string, messageId: string): Promise<boolean> {
	const client = await imapClient(dovecot, user);
	await client.mailboxOpen('Sent', { readOnly: true });
	const uids = await client.search({ header: { 'message-id': messageId } }, { uid: true });
	const copies = await client.fetchAll(uids || [], { source: true }, { uid: true });
	await client.logout();
	return copies.length === 1;
}

async function openOnly(dovecot: Dovecot, user: string): Promise<boolean> {
	const client = await imapClient(dovecot, user);
	const { exists } = await client.mailboxOpen('Sent', { readOnly: true });
	await client.logout();
	return exists > 0;
}

function median(times: number[]): number {
	return times.toSorted((one, other) => one - other)[Math.floor(times.length / 2)];
}

async function measure(store: Store, storage: string, config: string): Promise<string[]> {
	const dovecot = await startDovecot({ config });
	const subjects: Subject[] = [];
	try {
		for (const size of SIZES) {
			const { user } = dovecot.account(`sent${size}@example.org`);
			const account = accountFrom({
				name: user,
				fields: mailboxCredential({ imap: dovecot }, { user }),
			});
			const client = await imapClient(dovecot, user);
			subjects.push({
				run: onMailbox({ store, actor: {} }, account),
				client,
				ours: [],
				search: [],
				floor: [],
			});
			await fill(client, size);
		}
		for (let round = 0; round < ROUNDS; round++) {
			for (const { run, client, ours, search, floor } of subjects) {
				floor.push(await timed(client, () => openOnly(dovecot, run.account.from.address)));
				ours.push(await timed(client, (id) => readBack(run, id)));
				search.push(
					await timed(client, (id) => searchHeader(dovecot, run.account.from.address, id)),
				);
			}
		}
	} finally {
		for (const { client } of subjects) client.close();
		await dovecot.close();
	}
	return subjects.map(
		({ ours, search, floor }, index) =>
			`${storage}, ${SIZES[index].toLocaleString('en')} in Sent: readback ${median(ours).toFixed(0)} ms; a header search and fetch ${median(search).toFixed(0)} ms; opening the folder alone ${median(floor).toFixed(0)} ms`,
	);
}

export async function benchReadback(): Promise<string[]> {
	const folder = scratchFolder('store');
	const store = await openStore({ folder });
	try {
		const lines = [`One new copy found on Dovecot, login included, median of ${ROUNDS}`];
		for (const [storage, config] of Object.entries(STORAGE)) {
			lines.push(...(await measure(store, storage, config)));
		}
		return lines;
	} finally {
		await store.close();
		removeFolder(folder);
	}
}

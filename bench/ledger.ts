import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { DAY } from '../src/duration';
import { eraseOwn, exportItems } from '../src/flows/audit/own-rows';
import { digest } from '../src/flows/ledger/digest';
import { keepRecordsFor, pauseSending, resumeSending } from '../src/flows/ledger/pause';
import { listMessages } from '../src/flows/ledger/views';
import { readBackUnverified } from '../src/flows/readback/replies';
import { upkeep } from '../src/ledger/upkeep';
import { fromSent } from '../testkit/flow-settings';
import { FlowHarness } from '../testkit/flow-harness';
import { question } from '../testkit';

const PER_DAY = 200;
const MESSAGES = 3 * 365 * PER_DAY;
const AUDIT_ROWS = 5 * MESSAGES;

/** Copies the one answered message that the store has back through time. Every third copy is held. */
async function fill({ store, now }: FlowHarness): Promise<void> {
	const times = (rows: number): string =>
		`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${rows})`;
	const key = (salt: number): string => `printf('%08x%024d', i * 2654435761 % 4294967296, ${salt})`;
	const at = `${now} - (${MESSAGES} - i) * ${DAY / PER_DAY} - ${DAY}`;
	const held = 'i % 3 = 0';
	for (const statement of [
		`${times(MESSAGES)} INSERT INTO messages (id, watermark, mailbox, fingerprint, content_key, header_key,
			copy_key, text_key, envelope_key, correspondent, label, arrived_at, received_at, state, attempt,
			outcome, route, waiting_since, organize)
		SELECT ${key(0)}, watermark, mailbox, ${key(1)}, ${key(1)}, ${key(2)}, ${key(3)}, text_key, envelope_key,
			${key(4)}, label, ${at}, ${at}, 'settled', 1, iif(${held}, 'held', 'approved'),
			iif(${held}, 'person', 'answer'), iif(${held}, ${at}, NULL), iif(${held}, 'answered', NULL)
		FROM (SELECT * FROM messages LIMIT 1), n`,
		`${times(MESSAGES)} INSERT INTO positions SELECT ${key(0)}, 0, i, 0 FROM n`,
		`${times(MESSAGES)} INSERT INTO correspondents SELECT ${key(4)}, ${key(5)}, ${key(5)}, wrapped
		FROM (SELECT * FROM correspondents LIMIT 1), n`,
		`${times(MESSAGES)} INSERT INTO replies (id, mailbox, fingerprint, author, route, message, correspondent,
			label, recipient_key, state, claimed_at, witness, own_copy, verdict, evidence, dismissed)
		SELECT ${key(6)}, mailbox, ${key(1)}, 'gate', 'answer', ${key(0)}, ${key(4)}, label, ${key(5)}, 'sent',
			${at}, 0, 0, 'match', 'providerCopy', 0
		FROM (SELECT * FROM replies LIMIT 1), n WHERE NOT ${held}`,
		`${times(AUDIT_ROWS)} INSERT INTO audit SELECT 1000 + i, format, key_id, at, event, outcome, workflow, node,
			execution, mailbox, message, NULL, details, sealed, mac
		FROM (SELECT * FROM audit WHERE event = 'send' LIMIT 1), n`,
	]) {
		await store.sql.run(statement);
	}
	await store.database.wipeDeleted();
}

/** The longest stretch without a turn of the event loop, by the clock and in this thread's own work. */
async function stallOf(work: () => Promise<unknown>): Promise<string> {
	const read = (): number[] => {
		const { user, system } = process.threadCpuUsage();
		return [performance.now(), (user + system) / 1000];
	};
	const started = read();
	let [last, longest] = [started, [0, 0]];
	const tick = (): void => {
		const now = read();
		longest = longest.map((most, index) => Math.max(most, now[index] - last[index]));
		last = now;
	};
	let watching = true;
	const watch = (): unknown => watching && (tick(), setImmediate(watch));
	watch();
	await work();
	tick();
	watching = false;
	const [stall, busy, whole] = [...longest, last[0] - started[0]].map(Math.round);
	return `${stall} ms (${busy} ms of work), of ${whole} ms in all`;
}

export async function benchLedger(): Promise<string[]> {
	const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-bench-'));
	const harness = await FlowHarness.open();
	try {
		const store = await harness.use({ folder });
		harness.trigger.organize = { action: 'markRead', when: 'answered' };
		harness.credential.grants = ['read', 'organize', 'draft', 'send', 'erase'];
		const answer = async (n: number): Promise<unknown> => {
			await harness.mailbox.deliver(question(n), { date: new Date(harness.now) });
			return [await harness.answer(), await harness.receive()];
		};
		await answer(1);
		await fill(harness);
		harness.now += 2 * DAY;
		const { run } = harness;
		const operations: Record<string, () => Promise<unknown>> = {
			'one mail, with Afterwards and the alarms': () => answer(2),
			'digest of a day': () => digest(run, 24),
			'digest of a year': () => digest(run, 8784),
			'list 5,000': () => listMessages(run, 'all', 5000),
			'list the oldest 5,000 of 73,000 that wait': () => listMessages(run, 'forPerson', 5000),
			'list approved drafts, of which there are none': () =>
				listMessages(run, 'approvedDrafts', 50),
			'list a state that no message has': () => listMessages(run, 'failed', 50),
			'pause and resume': () => pauseSending(run).then(() => resumeSending(run)),
			'check all unverified': () => readBackUnverified(run, fromSent(run)),
			'export by address': () => exportItems(run, { correspondent: 'c2@example.com' }, 100),
			erase: () => eraseOwn(run, 'c2@example.com'),
			'a renumbered folder': () =>
				harness.mailbox.recreate([question(1)]).then(() => harness.receive()),
			'a round of retention': () => keepRecordsFor(run, 365).then(() => upkeep(store)),
		};
		const lines = [
			`The longest stall of the event loop, with ${MESSAGES} messages and ${AUDIT_ROWS} audit rows in SQLite`,
		];
		for (const [name, work] of Object.entries(operations))
			lines.push(`${name}: ${await stallOf(work)}`);
		return lines;
	} finally {
		await harness.close();
		fs.rmSync(folder, { recursive: true });
	}
}

import { DAY, HOUR, MINUTE } from '../../src/duration';
import { describeStore, rotateKeys } from '../../src/flows/administer';
import { allScopes, erase } from '../../src/flows/audit/erase';
import { exportItems, recordFields } from '../../src/flows/audit/own-rows';
import { verifyStore } from '../../src/flows/audit/verify';
import { digest } from '../../src/flows/ledger/digest';
import { keepRecordsFor, pauseSending, resumeSending } from '../../src/flows/ledger/pause';
import { replay, resolveUncertain } from '../../src/flows/ledger/corrections';
import { listMessages } from '../../src/flows/ledger/views';
import { listWatermarks, resetWatermark } from '../../src/flows/ledger/watermarks';
import { readBackUnverified } from '../../src/flows/readback/replies';
import { settle } from '../../src/flows/receive/deliveries';
import { count } from '../../src/store/database';
import { writeMeta } from '../../src/store/meta';
import { renewLeases } from '../../src/ledger/deliveries';
import type { StoreSettings } from '../../src/store/settings';
import { CLAIM_SILENCE, LEASE } from '../../src/ledger/lifecycle';
import { upkeep } from '../../src/ledger/upkeep';
import { fromSent } from '../../testkit/flow-settings';
import { newsletter, question, questions } from '../../testkit';
import type { Backend } from './backend';
import { FlowHarness } from '../../testkit/flow-harness';

/** What every database must do alike, reached through the flows that use each query. */
export function queryContract(backend: Backend): void {
	let harness: FlowHarness;
	let settings: StoreSettings;
	beforeEach(async () => {
		harness = await FlowHarness.open();
		await harness.use((settings = await backend.fresh()));
	});
	afterEach(async () => {
		const verification = await verifyStore(harness.store).finally(() => harness.close());
		expect(verification.firstBreak).toBeNull();
	});

	test('mail is answered, held or noted, read back, organized and counted', async () => {
		harness.trigger.organize = { action: 'markRead', when: 'answered' };
		await harness.mailbox.deliverMany([
			question(1),
			question(2, { text: 'Violins?' }),
			newsletter(),
		]);
		expect(await harness.answer()).toEqual(['sent', 'held']);
		const { run } = harness;
		expect(await listMessages(run, 'unverified', 9)).toMatchObject([{ subject: 'Question 1' }]);
		expect(await readBackUnverified(run, fromSent(run))).toMatchObject([{ verdict: 'match' }]);
		expect(await readBackUnverified(run, { ...fromSent(run), source: 'witness' })).toEqual([]);
		expect(await listMessages(run, 'differs', 9)).toEqual([]);
		expect(await listMessages(run, 'held', 9)).toMatchObject([{ uid: 2, attempt: 1 }]);

		await harness.receive();
		const flags = (await harness.mailbox.messages()).map((each) => each.flags.includes('\\Seen'));
		expect(flags).toEqual([true, false, false]);
		expect(await digest(run, 0.3333333)).toMatchObject({
			received: 3,
			outcomes: { sent: 1, held: 1, notice: 1 },
			readback: { match: 1 },
		});
		expect(await describeStore(harness.store)).toMatchObject({ messages: 3, replies: 1 });
	});

	test('a lease keeps a message, and a failure or a lapsed lease brings it again', async () => {
		await harness.mailbox.deliver(question(1));
		const [first] = await harness.receive();
		harness.now += LEASE - 1;
		await harness.store.transaction({}, (tx) => renewLeases(tx, [first.arrivals[0].mail.id!]));
		harness.now += LEASE - 1;
		expect(await harness.receive()).toEqual([]);
		harness.now += 1;
		const [second] = await harness.receive();
		await settle(harness.run, first, true);
		await settle(harness.run, second, false);
		harness.now += MINUTE;
		expect(await harness.receive()).toMatchObject([{ attempt: 3 }]);
	});

	test('an execution from before a replay cannot settle the one after it', async () => {
		await harness.mailbox.deliver(question(1));
		const [earlier] = await harness.receive();
		await replay(harness.run, earlier.arrivals[0].mail.id!);
		expect(await harness.receive()).toMatchObject([{ attempt: earlier.attempt }]);
		await settle(harness.run, earlier, true);
		harness.now += LEASE;
		expect(await harness.answer()).toEqual(['sent']);
	});

	test('mail that was left behind stays so in a renumbered folder, until it is asked for', async () => {
		harness.trigger.startFrom = { kind: 'new' };
		await harness.mailbox.deliver(question(1));
		expect(await harness.answer()).toEqual([]);
		await harness.mailbox.deliver(question(2));
		await harness.answer();
		await harness.mailbox.recreate(questions(1, 3));
		await harness.answer();
		expect(harness.recipients()).toEqual(['c2@example.com', 'c3@example.com']);

		const [watermark] = await listWatermarks(harness.run);
		await resetWatermark(harness.run, watermark.id, 1);
		await harness.answer();
		expect(harness.recipients().slice(2)).toEqual(['c1@example.com']);
	});

	test('the largest UIDs and the largest batch fit', async () => {
		harness.trigger.batchSize = 1000;
		harness.mailbox.folder().uidNext = 2 ** 32 - 1001;
		await harness.mailbox.deliverMany(questions(1, 1000));
		const batches = await harness.receive();
		for (const batch of batches) await settle(harness.run, batch, true);
		expect(await listWatermarks(harness.run)).toMatchObject([{ lastUid: 2 ** 32 - 2 }]);
		expect(await count(harness.store.sql, `messages WHERE state = 'settled'`)).toBe(1000);
	});

	test('caps and a pause defer a reply', async () => {
		const again = question(2, { from: 'c1+shop@example.com' });
		await harness.mailbox.deliverMany([question(1), again, question(3), question(4)]);
		const caps = { perCorrespondent: 1, overall: 2 };
		expect(await harness.answer({ caps })).toEqual([
			'sent',
			'correspondentCap',
			'sent',
			'overallCap',
		]);
		await pauseSending(harness.run);
		await harness.mailbox.deliver(question(5));
		harness.now += HOUR;
		expect(await harness.answer()).toEqual(['paused']);
		expect(await resumeSending(harness.run)).toMatchObject({ replayed: 2 });
		expect(await harness.answer()).toEqual(['sent', 'sent']);
	});

	test('a rejected, a deferred and an uncertain reply each go once they are dealt with', async () => {
		await harness.mailbox.deliverMany(questions(1, 3));
		harness.smtp.fault('RCPT', { refuse: 550, match: 'c1@' });
		harness.smtp.fault('RCPT', { refuse: 450, match: 'c2@' });
		harness.smtp.fault('END', { drop: true, keep: false });
		await harness.answer();
		expect(await harness.states()).toEqual(['rejected', 'waiting', 'uncertain']);

		const [uncertain, , rejected] = await listMessages(harness.run, 'all', 9);
		await replay(harness.run, rejected.id);
		await resolveUncertain(harness.run, uncertain.id, 'notSent');
		harness.now += MINUTE;
		expect(await harness.answer({ sentCopy: 'always' })).toEqual(['sent', 'sent', 'sent']);
	});

	test('a draft is filed once, also after a refusal', async () => {
		await harness.mailbox.deliver(question(1));
		const [{ arrivals }] = await harness.receive();
		const [item] = await harness.decide(arrivals[0].mail);
		harness.imap.fault('APPEND', { refuse: true });
		await expect(harness.send(item, { mode: 'draft' })).rejects.toThrow();
		await harness.send(item, { mode: 'draft' });
		await harness.send(item, { mode: 'draft' });
		expect(await harness.mailbox.messages('Drafts')).toHaveLength(1);
	});

	test('upkeep deletes text that has expired, and keeps the claim', async () => {
		await harness.mailbox.deliver(question(1));
		await harness.answer();
		harness.now += 2 * DAY;
		await harness.mailbox.deliver(question(2), { date: new Date(harness.now) });
		await harness.answer();
		const kept = async () => {
			await upkeep(harness.store);
			const sealed = ['decisions', 'replies', 'fact_sheets'].map(
				(it) => `${it} WHERE sealed IS NOT NULL`,
			);
			return await Promise.all(
				[...sealed, 'replies'].map((rows) => count(harness.store.sql, rows)),
			);
		};
		expect(await kept()).toEqual([1, 2, 1, 2]);
		harness.now += 40 * DAY;
		expect(await kept()).toEqual([0, 0, 0, 2]);
	});

	test('retention deletes finished rows, and no copy of their mail is answered again', async () => {
		await harness.mailbox.deliverMany([
			question(1),
			question(2, { text: 'Violins?' }),
			question(3),
		]);
		harness.smtp.fault('END', { drop: true, keep: false, match: 'c3@' });
		await harness.answer();
		await keepRecordsFor(harness.run, 30);
		harness.now += 29 * DAY;
		expect(await harness.states()).toEqual(['sent', 'held', 'uncertain']);
		harness.now += 2 * DAY;
		expect(await harness.states()).toEqual(['uncertain']);

		const anyAge = { maxAge: 365 * DAY };
		await harness.mailbox.recreate([], { folder: 'Sent' });
		await harness.mailbox.recreate(questions(1, 3).with(1, question(2, { text: 'Violins?' })));
		expect(await harness.answer(anyAge)).toEqual([]);
		harness.now += DAY;
		await harness.mailbox.deliver(question(1, { subject: '[EXT] Question 1' }), {
			date: new Date(harness.now),
		});
		expect(await harness.answer(anyAge)).toEqual(['noReply']);
		expect(harness.recipients()).toEqual(['c1@example.com']);
	});

	test('a claim that nobody finishes is shown as uncertain, and is never taken again', async () => {
		await harness.mailbox.deliver(question(1));
		const [{ arrivals }] = await harness.receive();
		const [item] = await harness.decide(arrivals[0].mail);
		await harness.send(item);
		await harness.store.sql.run(`UPDATE replies SET state = 'claimed'`);
		expect(await harness.states()).toEqual(['sending']);
		harness.now += CLAIM_SILENCE;
		expect(await harness.states()).toEqual(['uncertain']);
		await harness.send(item);
		expect(harness.smtp.messages).toHaveLength(1);
	});

	test('the trail is filtered, erased from and rekeyed, and stays whole', async () => {
		await harness.mailbox.deliverMany(questions(1, 2));
		await harness.answer();
		const { run } = harness;
		await recordFields(run, { note: 'Grüße 🎻 ? $1' }, { from: { address: 'c1@example.com' } });
		const query = { correspondent: 'c1@example.com', events: ['record'], since: harness.now };
		expect(await exportItems(run, query, 9)).toMatchObject([{ fields: { note: 'Grüße 🎻 ? $1' } }]);
		expect(await exportItems(run, { ...query, until: harness.now - 1 }, 9)).toEqual([]);

		expect(await erase(run, await allScopes(run), 'c1@example.com')).toMatchObject({ records: 1 });
		expect(await exportItems(run, query, 9)).toEqual([]);
		await rotateKeys({ store: await harness.use(settings), actor: {} });
		await run.store.audit({}, { event: 'trail', outcome: 'accepted' });
		expect(run.store.keys.chainId).toBe(2);
		await harness.mailbox.recreate(questions(1, 2));
		expect(await harness.answer()).toEqual([]);
	});

	test.each(['UPDATE audit SET at = 0', 'DELETE FROM audit'])(
		'%s is refused',
		async (statement) => {
			await harness.store.audit({}, { event: 'trail', outcome: 'accepted' });
			await expect(harness.store.sql.run(statement)).rejects.toThrow('append-only');
		},
	);

	test('a transaction that fails leaves neither its changes nor its audit row', async () => {
		const failing = harness.store.transaction({}, async (tx) => {
			await writeMeta(tx.sql, 'half', 'done');
			tx.audit({ event: 'trail', outcome: 'accepted' });
			throw new Error('Halfway.');
		});
		await expect(failing).rejects.toThrow('Halfway.');
		expect(await count(harness.store.sql, `meta WHERE id = 'half'`)).toBe(0);
		expect(await count(harness.store.sql, 'audit')).toBe(0);
	});

	test('of two processes with approvals for the same mail, one sends each reply', async () => {
		await harness.mailbox.deliverMany(questions(1, 8));
		const stores = [harness.store, await harness.use(settings)];
		const [{ arrivals }] = await harness.receive();
		const items = (await Promise.all(arrivals.map(({ mail }) => harness.decide(mail)))).flat();
		const sending = stores.flatMap((store) => {
			harness.store = store;
			return items.map((item) => harness.send(item));
		});
		const results = (await Promise.all(sending)).map(({ status, reason }) => reason ?? status);
		expect(results.sort()).toEqual([...Array(8).fill('alreadyAnswered'), ...Array(8).fill('sent')]);
		expect(new Set(harness.recipients()).size).toBe(harness.smtp.messages.length);
	});
}

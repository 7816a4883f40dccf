import { DAY, HOUR, MINUTE } from '../../src/duration';
import { describeStore, rotateKeys } from '../../src/flows/administer';
import { allScopes, erase } from '../../src/flows/audit/erase';
import { exportItems, recordFields } from '../../src/flows/audit/own-rows';
import { verifyStore } from '../../src/flows/audit/verify';
import { digest } from '../../src/flows/ledger/digest';
import { keepRecordsFor, pauseSending, resumeSending } from '../../src/flows/ledger/pause';
import { replay, resolveUncertain } from '../../src/flows/ledger/repair';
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
import { fromSent } from '../simulation/execution';
import { newsletter, question, questions } from '../support';
import type { Backend } from './backend';
import { Office } from './office';

/** What every database must do alike, reached through the flows that use each query. */
export function queryContract(backend: Backend): void {
	let office: Office;
	let settings: StoreSettings;
	beforeEach(async () => {
		office = await Office.open();
		await office.use((settings = await backend.fresh()));
	});
	afterEach(async () => {
		const verification = await verifyStore(office.store).finally(() => office.close());
		expect(verification.firstBreak).toBeNull();
	});

	test('mail is answered, held or noted, read back, organized and counted', async () => {
		office.trigger.organize = { action: 'markRead', when: 'answered' };
		await office.mailbox.deliverMany([
			question(1),
			question(2, { text: 'Violins?' }),
			newsletter(),
		]);
		expect(await office.answer()).toEqual(['sent', 'held']);
		const { run } = office;
		expect(await listMessages(run, 'unverified', 9)).toMatchObject([{ subject: 'Question 1' }]);
		expect(await readBackUnverified(run, fromSent(run))).toMatchObject([{ verdict: 'match' }]);
		expect(await readBackUnverified(run, { ...fromSent(run), source: 'witness' })).toEqual([]);
		expect(await listMessages(run, 'differs', 9)).toEqual([]);
		expect(await listMessages(run, 'held', 9)).toMatchObject([{ uid: 2, attempt: 1 }]);

		await office.receive();
		const flags = (await office.mailbox.messages()).map((each) => each.flags.includes('\\Seen'));
		expect(flags).toEqual([true, false, false]);
		expect(await digest(run, 0.3333333)).toMatchObject({
			received: 3,
			outcomes: { sent: 1, held: 1, notice: 1 },
			readback: { match: 1 },
		});
		expect(await describeStore(office.store)).toMatchObject({ messages: 3, replies: 1 });
	});

	test('a lease keeps a message, and a failure or a lapsed lease brings it again', async () => {
		await office.mailbox.deliver(question(1));
		const [first] = await office.receive();
		office.now += LEASE - 1;
		await office.store.transaction({}, (tx) => renewLeases(tx, [first.arrivals[0].mail.id!]));
		office.now += LEASE - 1;
		expect(await office.receive()).toEqual([]);
		office.now += 1;
		const [second] = await office.receive();
		await settle(office.run, first, true);
		await settle(office.run, second, false);
		office.now += MINUTE;
		expect(await office.receive()).toMatchObject([{ attempt: 3 }]);
	});

	test('an execution from before a replay cannot settle the one after it', async () => {
		await office.mailbox.deliver(question(1));
		const [earlier] = await office.receive();
		await replay(office.run, earlier.arrivals[0].mail.id!);
		expect(await office.receive()).toMatchObject([{ attempt: earlier.attempt }]);
		await settle(office.run, earlier, true);
		office.now += LEASE;
		expect(await office.answer()).toEqual(['sent']);
	});

	test('mail that was left behind stays so in a renumbered folder, until it is asked for', async () => {
		office.trigger.startFrom = { kind: 'new' };
		await office.mailbox.deliver(question(1));
		expect(await office.answer()).toEqual([]);
		await office.mailbox.deliver(question(2));
		await office.answer();
		await office.mailbox.recreate(questions(1, 3));
		await office.answer();
		expect(office.recipients()).toEqual(['c2@example.com', 'c3@example.com']);

		const [watermark] = await listWatermarks(office.run);
		await resetWatermark(office.run, watermark.id, 1);
		await office.answer();
		expect(office.recipients().slice(2)).toEqual(['c1@example.com']);
	});

	test('the largest UIDs and the largest batch fit', async () => {
		office.trigger.batchSize = 1000;
		office.mailbox.folder().uidNext = 2 ** 32 - 1001;
		await office.mailbox.deliverMany(questions(1, 1000));
		const batches = await office.receive();
		for (const batch of batches) await settle(office.run, batch, true);
		expect(await listWatermarks(office.run)).toMatchObject([{ lastUid: 2 ** 32 - 2 }]);
		expect(await count(office.store.sql, `messages WHERE state = 'settled'`)).toBe(1000);
	});

	test('caps and a pause defer a reply', async () => {
		const again = question(2, { from: 'c1+shop@example.com' });
		await office.mailbox.deliverMany([question(1), again, question(3), question(4)]);
		const caps = { perCorrespondent: 1, overall: 2 };
		expect(await office.answer({ caps })).toEqual([
			'sent',
			'correspondentCap',
			'sent',
			'overallCap',
		]);
		await pauseSending(office.run);
		await office.mailbox.deliver(question(5));
		office.now += HOUR;
		expect(await office.answer()).toEqual(['paused']);
		expect(await resumeSending(office.run)).toMatchObject({ replayed: 2 });
		expect(await office.answer()).toEqual(['sent', 'sent']);
	});

	test('a rejected, a deferred and an uncertain reply each go once they are dealt with', async () => {
		await office.mailbox.deliverMany(questions(1, 3));
		office.smtp.fault('RCPT', { refuse: 550, match: 'c1@' });
		office.smtp.fault('RCPT', { refuse: 450, match: 'c2@' });
		office.smtp.fault('END', { drop: true, keep: false });
		await office.answer();
		expect(await office.states()).toEqual(['rejected', 'waiting', 'uncertain']);

		const [uncertain, , rejected] = await listMessages(office.run, 'all', 9);
		await replay(office.run, rejected.id);
		await resolveUncertain(office.run, uncertain.id, 'notSent');
		office.now += MINUTE;
		expect(await office.answer({ sentCopy: 'always' })).toEqual(['sent', 'sent', 'sent']);
	});

	test('a draft is filed once, also after a refusal', async () => {
		await office.mailbox.deliver(question(1));
		const [{ arrivals }] = await office.receive();
		const item = await office.approve(arrivals[0].mail);
		office.imap.fault('APPEND', { refuse: true });
		await expect(office.send(item, { mode: 'draft' })).rejects.toThrow();
		await office.send(item, { mode: 'draft' });
		await office.send(item, { mode: 'draft' });
		expect(await office.mailbox.messages('Drafts')).toHaveLength(1);
	});

	test('upkeep deletes text that has expired, and keeps the claim', async () => {
		await office.mailbox.deliver(question(1));
		await office.answer();
		office.now += 2 * DAY;
		await office.mailbox.deliver(question(2), { date: new Date(office.now) });
		await office.answer();
		const kept = async () => {
			await upkeep(office.store);
			const sealed = ['decisions', 'replies', 'fact_sheets'].map(
				(it) => `${it} WHERE sealed IS NOT NULL`,
			);
			return await Promise.all([...sealed, 'replies'].map((rows) => count(office.store.sql, rows)));
		};
		expect(await kept()).toEqual([1, 2, 1, 2]);
		office.now += 40 * DAY;
		expect(await kept()).toEqual([0, 0, 0, 2]);
	});

	test('retention deletes finished rows, and no copy of their mail is answered again', async () => {
		await office.mailbox.deliverMany([question(1), question(2, { text: 'Violins?' }), question(3)]);
		office.smtp.fault('END', { drop: true, keep: false, match: 'c3@' });
		await office.answer();
		await keepRecordsFor(office.run, 30);
		office.now += 29 * DAY;
		expect(await office.states()).toEqual(['sent', 'held', 'uncertain']);
		office.now += 2 * DAY;
		expect(await office.states()).toEqual(['uncertain']);

		const anyAge = { maxAge: 365 * DAY };
		await office.mailbox.recreate([], { folder: 'Sent' });
		await office.mailbox.recreate(questions(1, 3).with(1, question(2, { text: 'Violins?' })));
		expect(await office.answer(anyAge)).toEqual([]);
		office.now += DAY;
		await office.mailbox.deliver(question(1, { subject: '[EXT] Question 1' }), {
			date: new Date(office.now),
		});
		expect(await office.answer(anyAge)).toEqual(['held']);
		expect(office.recipients()).toEqual(['c1@example.com']);
	});

	test('a claim that nobody finishes is shown as uncertain, and is never taken again', async () => {
		await office.mailbox.deliver(question(1));
		const [{ arrivals }] = await office.receive();
		const item = await office.approve(arrivals[0].mail);
		await office.send(item);
		await office.store.sql.run(`UPDATE replies SET state = 'claimed'`);
		expect(await office.states()).toEqual(['sending']);
		office.now += CLAIM_SILENCE;
		expect(await office.states()).toEqual(['uncertain']);
		await office.send(item);
		expect(office.smtp.messages).toHaveLength(1);
	});

	test('the trail is filtered, erased from and rekeyed, and stays whole', async () => {
		await office.mailbox.deliverMany(questions(1, 2));
		await office.answer();
		const { run } = office;
		await recordFields(run, { note: 'Grüße 🎻 ? $1' }, { from: { address: 'c1@example.com' } });
		const query = { correspondent: 'c1@example.com', events: ['record'], since: office.now };
		expect(await exportItems(run, query, 9)).toMatchObject([{ fields: { note: 'Grüße 🎻 ? $1' } }]);
		expect(await exportItems(run, { ...query, until: office.now - 1 }, 9)).toEqual([]);

		expect(await erase(run, await allScopes(run), 'c1@example.com')).toMatchObject({ records: 1 });
		expect(await exportItems(run, query, 9)).toEqual([]);
		await rotateKeys({ store: await office.use(settings), actor: {} });
		await run.store.audit({}, { event: 'trail', outcome: 'accepted' });
		expect(run.store.keys.chainId).toBe(2);
		await office.mailbox.recreate(questions(1, 2));
		expect(await office.answer()).toEqual([]);
	});

	test.each(['UPDATE audit SET at = 0', 'DELETE FROM audit'])(
		'%s is refused',
		async (statement) => {
			await office.store.audit({}, { event: 'trail', outcome: 'accepted' });
			await expect(office.store.sql.run(statement)).rejects.toThrow('append-only');
		},
	);

	test('a transaction that fails leaves neither its changes nor its audit row', async () => {
		const failing = office.store.transaction({}, async (tx) => {
			await writeMeta(tx.sql, 'half', 'done');
			tx.audit({ event: 'trail', outcome: 'accepted' });
			throw new Error('Halfway.');
		});
		await expect(failing).rejects.toThrow('Halfway.');
		expect(await count(office.store.sql, `meta WHERE id = 'half'`)).toBe(0);
		expect(await count(office.store.sql, 'audit')).toBe(0);
	});

	test('of two processes with approvals for the same mail, one sends each reply', async () => {
		await office.mailbox.deliverMany(questions(1, 8));
		const stores = [office.store, await office.use(settings)];
		const [{ arrivals }] = await office.receive();
		const items = await Promise.all(arrivals.map(({ mail }) => office.approve(mail)));
		const sending = stores.flatMap((store) => {
			office.store = store;
			return items.map((item) => office.send(item));
		});
		const results = (await Promise.all(sending)).map(({ status, reason }) => reason ?? status);
		expect(results.sort()).toEqual([...Array(8).fill('alreadyAnswered'), ...Array(8).fill('sent')]);
		expect(new Set(office.recipients()).size).toBe(office.smtp.messages.length);
	});
}

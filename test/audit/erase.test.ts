import '../quick-keys';
import { DAY } from '../../src/duration';
import { allScopes, erase } from '../../src/flows/audit/erase';
import { verifyStore } from '../../src/flows/audit/verify';
import { correspondentsFor } from '../../src/store/correspondents';
import { decide, findDecision } from '../../src/ledger/decisions';
import { upkeep } from '../../src/ledger/upkeep';
import { bytesIn } from './canary/canary';
import { MAILBOX, ScratchTrail, senders } from './scratch-trail';

let trail: ScratchTrail;
beforeEach(async () => (trail = await ScratchTrail.open()));
afterEach(() => trail.close());

const shown = async () =>
	(await trail.records({ events: ['received'] })).map(({ address }) => address);

test.each([
	['ana@example.com', ' ANA@Example.com\n'],
	['Ana@Example.com', '"Berg, Ana" <ana@example.com>'],
	['ana@example.com', 'ana@example.com (Ana Berg)'],
	['ana@example.com', 'mailto:ana@example.com'],
	['ana@example.com', 'ana@example.com <ana@example.com>'],
	["o'brien+shop@example.com", "O'Brien+shop@example.com"],
	['ana@bücher.example', 'ana@xn--bcher-kva.example'],
	['jürgen@example.com', 'jürgen@example.com'.normalize('NFD')],
	['"a b"@example.com', '"a b"@example.com'],
	['root@localhost', 'Root <root@localhost>'],
])('mail from %s is erased by %j', async (sender, typed) => {
	await trail.receive([sender, 'bo@example.org']);

	expect(await erase(trail, [MAILBOX], typed)).toEqual({ erased: true, records: 1 });
	expect(await shown()).toEqual([null, 'b***@example.org']);
});

test.each([
	['', 'noAddress'],
	['Ana Berg', 'noAddress'],
	['ana@example.com, Bo <bo@example.org>', 'manyAddresses'],
])('%j is refused, and erases nobody', async (typed, code) => {
	await trail.receive(['ana@example.com', 'bo@example.org']);

	await expect(erase(trail, [MAILBOX], typed)).rejects.toMatchObject({ code });
	expect(await shown()).not.toContain(null);
});

test('a person behind a web form is erased by their Reply-To, and the others stay', async () => {
	const from = { address: 'form@example.net' };
	const parties = senders(2).map((address) => ({ from, replyTo: [{ address }] }));
	const ids = async () =>
		(await trail.store.transaction({}, (tx) => correspondentsFor(tx, MAILBOX, parties))).map(
			({ id }) => id,
		);
	const before = await ids();

	await erase(trail, [MAILBOX], 'person1@example.com');

	expect((await ids()).map((id, index) => id === before[index])).toEqual([false, true]);
});

test('each mailbox has its own pseudonym for a person, and erases only that', async () => {
	await trail.receive(['ana@example.com']);
	await trail.receive(['ana@example.com'], 'Hello', 'mailbox-2');
	const [one, other] = await trail.records();
	expect(one.correspondent).not.toBe(other.correspondent);

	await erase(trail, [MAILBOX], 'ana@example.com');
	expect(await shown()).toEqual([null, 'a***@example.com']);

	await erase(trail, await allScopes(trail), 'ana@example.com');
	expect(await shown()).toEqual([null, null]);
});

test('the row of an erasure names nobody, and new mail gets a new pseudonym', async () => {
	await trail.receive(['ana@example.com']);
	await erase(trail, [MAILBOX], 'ana@example.com');
	await trail.receive(['ana@example.com']);

	const [old, erasure, fresh] = await trail.records();

	expect(erasure).toMatchObject({ outcome: 'erased', correspondent: null, address: null });
	expect(fresh.correspondent).not.toBe(old.correspondent);
	expect(old.address).toBeNull();
	expect((await verifyStore(trail.store)).ok).toBe(true);
});

test('no copy of a deleted key stays in the files, however often its row was moved', async () => {
	const everyone = senders(150);
	await trail.receive(everyone);
	const keys = await trail.store.sql.all<Record<string, string>>(
		'SELECT * FROM correspondents ORDER BY rowid',
	);
	const left: number[] = [];

	// Scattered, since SQLite moves rows between pages as the pages empty.
	for (let step = 0; step < 100; step++) {
		const index = (step * 127) % everyone.length;
		await erase(trail, [MAILBOX], everyone[index]);
		const bytes = bytesIn(trail.folder);
		if (bytes.includes(keys[index].wrapped) || bytes.includes(keys[index].sender_key))
			left.push(index);
	}

	expect(left).toEqual([]);
});

test('an erasure also wipes a copy of a key that lies in the unused part of a page', async () => {
	await trail.receive(['ana@example.com', 'bo@example.org', 'cy@example.net']);
	const [ana] = await trail.store.sql.all<{ id: string; wrapped: string }>(
		'SELECT * FROM correspondents ORDER BY rowid',
	);
	// SQLite leaves such a copy by chance, when it moves a row. This leaves one for certain.
	await trail.store.sql.all('PRAGMA secure_delete = OFF');
	await trail.store.sql.run('DELETE FROM correspondents WHERE id = ?', [ana.id]);
	await trail.store.sql.all('PRAGMA secure_delete = ON');

	await erase(trail, [MAILBOX], 'cy@example.net');

	expect(bytesIn(trail.folder).includes(ana.wrapped)).toBe(false);
	expect(await shown()).toEqual([null, 'b***@example.org', null]);
});

test('the text of a decision expires by itself, and its row a month later', async () => {
	const { store } = trail;
	const id = await store.transaction({}, async (tx) => {
		const [correspondent] = await correspondentsFor(tx, MAILBOX, [
			{ from: { address: 'a@b.example' } },
		]);
		const text = { approved: 'Hello' } as never;
		return await decide(tx, {
			author: 'gate',
			route: 'answer',
			assurance: null,
			reasons: [],
			test: false,
			message: null,
			correspondent,
			text,
			expiresAt: tx.now + DAY,
		});
	});
	const after = async (time: number) => {
		trail.now += time;
		await upkeep(store);
		return await store.sql.all('SELECT sealed FROM decisions');
	};

	expect(await after(DAY - 1)).toEqual([{ sealed: expect.any(String) }]);
	expect(await after(1)).toEqual([{ sealed: null }]);
	expect(await findDecision(store, id)).toMatchObject({ text: null });
	expect(await after(30 * DAY)).toEqual([]);
});

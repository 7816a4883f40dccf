import '../quick-keys';
import fc from 'fast-check';
import { type AuditRow, macOf } from '../../src/audit/chain';
import { rotateKeys } from '../../src/flows/administer';
import { verifyStore } from '../../src/flows/audit/verify';
import { insert } from '../../src/store/database';
import { openStore } from '../../src/store/open';
import { bytesIn } from './canary/canary';
import { ScratchTrail, senders } from './scratch-trail';

const ROWS = 8;
let trail: ScratchTrail;

beforeEach(async () => {
	trail = await ScratchTrail.open();
	await trail.receive(senders(ROWS));
});
afterEach(() => trail.close());

const verify = (anchor?: string | null) => verifyStore(trail.store, anchor ?? undefined);
const rows = () => trail.store.sql.all<AuditRow>('SELECT * FROM audit ORDER BY seq');

describe('a whole chain', () => {
	test('verifies, and says that its tail is unchecked', async () => {
		const result = await verify();

		expect(result).toMatchObject({ ok: true, rows: ROWS, firstBreak: null, tail: 'unchecked' });
		expect(result.summary).toContain('tail is unchecked');
	});

	test('has no gap after failed and simultaneous transactions', async () => {
		const failing = trail.store.transaction(trail.actor, (tx) => {
			tx.audit({ event: 'trail', outcome: 'verified' });
			throw new Error('undone');
		});
		await Promise.allSettled([failing, ...senders(20).map((one) => trail.receive([one]))]);

		expect(await verify()).toMatchObject({ ok: true, rows: ROWS + 20 });
	});

	test('stays in order of time when the clock is set back', async () => {
		trail.now -= 60_000;
		await trail.receive(senders(1));

		expect(new Set((await rows()).map(({ at }) => at)).size).toBe(1);
	});

	test.each(['\ud83d half', 'nul\0', '😀'.repeat(200), '007'])(
		'survives a node named %j',
		async (node) => {
			const actor = { node, workflow: 12 as unknown as string };
			await trail.store.audit(actor, { event: 'trail', outcome: 'verified' });

			expect(await verify()).toMatchObject({ ok: true, rows: ROWS + 1 });
		},
	);

	test('is checked across pages', async () => {
		await trail.receive(senders(2100).fill('ana@example.com'));
		expect(await verify()).toMatchObject({ ok: true, rows: ROWS + 2100 });

		await trail.tamper('DELETE FROM audit WHERE seq = 1001');
		expect((await verify()).firstBreak).toEqual({ seq: 1001, kind: 'missing' });
	});
});

describe('the database refuses', () => {
	test.each([
		"UPDATE audit SET outcome = 'notice' WHERE seq = 2",
		'DELETE FROM audit WHERE seq = 8',
		'DELETE FROM audit',
		'INSERT OR REPLACE INTO audit SELECT * FROM audit WHERE seq = 2',
	])('%s', async (statement) => {
		await expect(trail.store.sql.run(statement)).rejects.toThrow('append-only');
		expect(await verify()).toMatchObject({ ok: true, rows: ROWS });
	});
});

describe('a broken chain', () => {
	test('any change to any column of any row fails, and that row is named', async () => {
		const original = await rows();
		await trail.tamper();
		const columns = Object.keys(original[0]) as (keyof AuditRow)[];
		const required = ['event', 'outcome', 'details', 'mac'];
		const changes = fc.record({
			index: fc.nat(ROWS - 1),
			how: fc.constantFrom('replace', 'append', 'cut', 'clear', 'borrow'),
			text: fc.string({ unit: 'grapheme', minLength: 1 }),
			step: fc.integer({ min: ROWS, max: 2 ** 40 }),
		});

		for (const column of columns) {
			const property = fc.asyncProperty(changes, async ({ index, how, text, step }) => {
				const was = original[index][column];
				const numbers = { replace: step, append: Number(was) + step, cut: -step, clear: 0 };
				const texts = {
					replace: text,
					append: `${was}${text}`,
					cut: String(was).slice(1),
					clear: required.includes(column) ? '' : null,
				};
				const other = column === 'seq' ? was : original[(index + 1) % ROWS][column];
				const value = how === 'borrow' ? other : (typeof was === 'number' ? numbers : texts)[how];
				fc.pre(value !== was && !(column === 'seq' && value === ROWS));
				const edited = original.with(index, { ...original[index], [column]: value });
				await trail.store.transaction({}, async ({ sql }) => {
					await sql.run('DELETE FROM audit');
					await insert(sql, 'audit', edited);
				});

				const { ok, firstBreak, anchor } = await verify();

				expect({ ok, anchor }).toEqual({ ok: false, anchor: null });
				if (column !== 'seq') expect(firstBreak).toEqual({ seq: index + 1, kind: 'edited' });
			});
			await fc.assert(property, { seed: 6, numRuns: 25 });
		}
	});

	const swap = (one: number, other: number) => [
		`UPDATE audit SET seq = 0 WHERE seq = ${one}`,
		`UPDATE audit SET seq = ${one} WHERE seq = ${other}`,
		`UPDATE audit SET seq = ${other} WHERE seq = 0`,
	];

	test.each([
		['row 3 was edited', ["UPDATE audit SET outcome = 'notice' WHERE seq IN (3, 6)"]],
		['row 1 is missing', ['DELETE FROM audit WHERE seq = 1']],
		['row 4 is missing', ['DELETE FROM audit WHERE seq IN (4, 5, 7)']],
		['row 3 is out of order', swap(3, 4)],
		['row 2 is out of order', swap(2, 8)],
		['row 5 is out of order', ['UPDATE audit SET seq = 99 WHERE seq = 5']],
		[
			'row 7 was edited',
			['DELETE FROM audit WHERE seq = 7', 'UPDATE audit SET seq = 7 WHERE seq = 8'],
		],
	])('%s', async (summary, statements) => {
		await trail.tamper(...statements);

		expect((await verify()).summary).toBe(`The audit chain is broken: ${summary}.`);
	});

	test('can still be exported, as evidence', async () => {
		await trail.tamper(
			"UPDATE audit SET sealed = 'x', details = '{', at = 9000000000000000 WHERE seq = 2",
			'UPDATE audit SET seq = 1000000000000 WHERE seq = 8',
		);

		const records = await trail.records();

		expect(records).toHaveLength(ROWS);
		expect(records[1]).toMatchObject({ address: null, details: { unreadable: '{' } });
	});
});

describe('an anchor', () => {
	test('holds while the trail grows', async () => {
		const { anchor } = await verify();
		await trail.receive(senders(2));

		expect(await verify(` ${anchor}\n`)).toMatchObject({ ok: true, rows: 10, tail: 'checked' });
	});

	test.each([1, 7, 8])(
		'shows that the rows from %i on were cut, which nothing else can',
		async (seq) => {
			const { anchor } = await verify();
			await trail.tamper(`DELETE FROM audit WHERE seq >= ${seq}`);

			expect(await verify()).toMatchObject({ ok: true, tail: 'unchecked' });
			expect(await verify(anchor)).toMatchObject({ ok: false, firstBreak: { seq, kind: 'cut' } });
		},
	);

	test('shows a cut tail that has grown back', async () => {
		const { anchor } = await verify();
		await trail.tamper('DELETE FROM audit WHERE seq > 6');
		await trail.receive(senders(5));

		expect((await verify(anchor)).firstBreak).toEqual({ seq: ROWS, kind: 'replaced' });
	});

	test('is refused when it was changed, cut short or made by another store', async () => {
		const anchor = (await verify()).anchor!;
		const other = await ScratchTrail.open();
		await other.receive(senders(ROWS));
		const foreign = (await verifyStore(other.store)).anchor;
		await other.close();

		for (const bad of [anchor.replace('.8.', '.7.'), anchor.slice(0, -1), 'hello', foreign]) {
			await expect(verify(bad)).rejects.toMatchObject({ code: 'badAnchor' });
		}
	});
});

describe('rotation', () => {
	test('signs new rows with a new key, also in a process that had the store open', async () => {
		const { anchor } = await verify();
		const other = await openStore({ folder: trail.folder });
		expect(await rotateKeys({ store: other, actor: {} })).toBe(2);
		await other.close();
		await trail.receive(senders(1));

		expect((await rows()).slice(-3).map(({ key_id }) => key_id)).toEqual([1, 2, 2]);
		expect(await verify(anchor)).toMatchObject({ ok: true, rows: ROWS + 2 });
	});

	test('leaves the retired key unable to add a row', async () => {
		await rotateKeys(trail);
		const last = (await rows()).at(-1)!;
		const forged = { ...last, seq: last.seq + 1, key_id: 1 };
		forged.mac = macOf(trail.store.keys.chain.get(1)!, last.mac, forged);
		await insert(trail.store.sql, 'audit', [forged]);

		expect((await verify()).firstBreak).toEqual({ seq: forged.seq, kind: 'edited' });
	});

	test('of the secret keeps everything readable, and leaves nothing that the old one opens', async () => {
		const secret = 'a new secret of some length';
		const before = await trail.store.sql.all<{ wrapped: string }>('SELECT wrapped FROM keys');

		await rotateKeys(trail, secret);

		expect(before.filter(({ wrapped }) => bytesIn(trail.folder).includes(wrapped))).toEqual([]);
		await trail.store.close();
		await expect(openStore({ folder: trail.folder })).rejects.toMatchObject({
			code: 'wrongSecret',
		});
		trail.store = await openStore({ folder: trail.folder, secret });
		expect(await verify()).toMatchObject({ ok: true, rows: ROWS + 1 });
		expect((await trail.records())[0].address).toBe('p***@example.com');
	});
});

import path from 'node:path';
import { erase } from '../../src/flows/audit/erase';
import { verifyStore } from '../../src/flows/audit/verify';
import { openStore } from '../../src/store/open';
import { bytesIn } from '../audit/canary/canary';
import { MAILBOX, ScratchTrail, senders } from '../audit/scratch-trail';
import { type Postgres, startPostgres } from '../../testkit/real';

let postgres: Postgres;
let trail: ScratchTrail;

beforeAll(async () => {
	postgres = await startPostgres();
	trail = await ScratchTrail.open();
	await trail.store.close();
	trail.store = await openStore({ databaseUrl: postgres.url(), secret: 'a secret for this test' });
	await trail.receive(senders(60));
});
afterAll(async () => {
	await trail.close();
	await postgres.close();
});

test("an erased key is gone from PostgreSQL's data files, its statistics included", async () => {
	const [{ correspondent }] = await trail.records();
	const [key] = await trail.store.sql.all<object>(
		'SELECT wrapped, sender_key FROM correspondents WHERE id = ?',
		[correspondent],
	);
	const [{ data_directory }] = await postgres.query('SHOW data_directory');
	const onDisk = async () => {
		await postgres.query('CHECKPOINT');
		const bytes = bytesIn(path.join(data_directory, 'base'));
		return Object.values(key).filter((value) => bytes.includes(value));
	};
	await postgres.query('ANALYZE');
	expect(await onDisk()).toHaveLength(2);

	await erase(trail, [MAILBOX], 'person1@example.com');

	expect(await onDisk()).toEqual([]);
	expect(await verifyStore(trail.store)).toMatchObject({ ok: true, rows: 61 });
});

test.each(["UPDATE audit SET outcome = 'notice'", 'DELETE FROM audit', 'TRUNCATE audit'])(
	'PostgreSQL refuses: %s',
	(statement) => expect(trail.store.sql.run(statement)).rejects.toThrow('append-only'),
);

import { type ChildProcess, fork } from 'node:child_process';
import path from 'node:path';
import { MINUTE } from '../../src/duration';
import { rotateKeys } from '../../src/flows/administer';
import { verifyStore } from '../../src/flows/audit/verify';
import { readMeta, writeMeta } from '../../src/store/meta';
import { STORE_VERSION } from '../../src/store/migrate';
import { openStore } from '../../src/store/open';
import type { StoreSettings } from '../../src/store/settings';
import { acceptLoss, checkStoreId } from '../../src/store/store-id';
import { question, questions } from '../support';
import type { Backend } from './backend';
import { type Item, Office } from './office';

function nextMessage(child: ChildProcess): Promise<unknown> {
	return new Promise((resolve, reject) => {
		child
			.once('message', resolve)
			.once('close', (code) => reject(new Error(`It ended with ${code}.`)));
	});
}

/** Whatever is wrong with the store, the error says so, nothing is sent, and nothing is lost. */
export function failureContract(backend: Backend): void {
	let office: Office;
	let settings: StoreSettings;
	beforeEach(async () => {
		office = await Office.open();
		settings = await backend.fresh();
	});
	afterEach(() => office.close());

	/** One message is approved and not yet sent, and more wait in the folder. */
	async function underWay(): Promise<Item> {
		await office.use(settings);
		await office.mailbox.deliver(question(1));
		const [{ arrivals }] = await office.receive();
		await office.mailbox.deliverMany(questions(2, 12));
		return await office.approve(arrivals[0].mail);
	}

	async function expectStandstill(item: Item, code: string, advice: RegExp): Promise<void> {
		const problem = { code, message: expect.stringMatching(advice) };
		await expect(office.send(item)).rejects.toMatchObject(problem);
		await expect(office.receive()).rejects.toMatchObject(problem);
		expect(office.smtp.messages).toEqual([]);
	}

	async function expectAllAnswered(): Promise<void> {
		office.now += MINUTE;
		expect(await office.answer()).toEqual(Array(12).fill('sent'));
		expect(new Set(office.recipients()).size).toBe(12);
		expect(await verifyStore(office.store)).toMatchObject({ ok: true });
	}

	test('processes that start together make one store with one chain', async () => {
		const script = path.join(__dirname, 'start-together.ts');
		const execArgv = ['--import', 'tsx', '--no-warnings'];
		const children = [1, 2, 3].map(() => fork(script, { execArgv }));
		await Promise.all(children.map(nextMessage));
		// With a key file, they also race to make that.
		const shared = 'folder' in settings ? { folder: settings.folder } : settings;
		for (const child of children) child.send(shared);
		const ids = await Promise.all(children.map(nextMessage));

		const store = await office.use(shared);
		expect(ids).toEqual([store.id, store.id, store.id]);
		expect(await verifyStore(store)).toMatchObject({ ok: true, rows: 75 });
	}, 120_000);

	test('a full disk stops everything until there is room', async () => {
		const item = await underWay();
		const mend = await backend.fillDisk(office.store);
		await expectStandstill(item, 'storeFull', /is full\. Free some space/);
		await mend();
		await expectAllAnswered();
	});

	test('an outage stops everything, and needs no restart', async () => {
		const item = await underWay();
		const mend = await backend.interrupt(office.store);
		await expectStandstill(item, 'storeUnavailable', /Check that it is up/).finally(mend);
		await expectAllAnswered();
	});

	test('an outage just after the server took a reply is waited out', async () => {
		const item = await underWay();
		office.smtp.onMessage = async () => {
			const mend = await backend.interrupt(office.store);
			setTimeout(() => void mend(), 100);
		};
		expect(await office.send(item, { sentCopy: 'never' })).toMatchObject({ status: 'sent' });
		expect(await office.states()).toEqual(['sent']);
	});

	test('a store that vanishes or is swapped while in use is not worked on', async () => {
		const item = await underWay();
		await backend.remove(settings);
		await expectStandstill(item, 'storeVanished', /removed or replaced/);
		await (await openStore(settings)).close();
		await expect(office.receive()).rejects.toMatchObject({ code: 'storeVanished' });
		await expect(office.send(item)).rejects.toMatchObject({ code: 'storeVanished' });
		expect(office.smtp.messages).toEqual([]);
	});

	test('after a restart another store is refused, and honours no earlier approval', async () => {
		const item = await underWay();
		const lost = office.store.id;
		const tripwire = {};
		await checkStoreId(office.store, tripwire);
		const other = await office.use(await backend.fresh());
		await expect(checkStoreId(other, tripwire)).rejects.toMatchObject({ code: 'storeSwapped' });
		await acceptLoss(other, {}, lost);
		await checkStoreId(other, tripwire);
		expect(await office.send(item)).toMatchObject({ reason: 'unknownApproval' });
	});

	test('a wrong secret opens nothing and changes nothing', async () => {
		await underWay();
		const wrong = office.use({ ...settings, secret: 'another secret altogether' });
		await expect(wrong).rejects.toMatchObject({ code: 'wrongSecret' });
		await office.use(settings);
		await expectAllAnswered();
	});

	test('a process with the old secret stops once another has changed it', async () => {
		const item = await underWay();
		const secret = 'the secret from now on';
		const other = await openStore(settings);
		await rotateKeys({ store: other, actor: {} }, secret).finally(() => other.close());
		await expectStandstill(item, 'wrongSecret', /SAFE_REPLY_SECRET/);
		await office.use({ ...settings, secret });
		await expectAllAnswered();
	});

	test('a store of a newer format is refused, at a start and while in use', async () => {
		const item = await underWay();
		const { sql } = office.store;
		await writeMeta(sql, 'version', String(STORE_VERSION + 1));
		await expectStandstill(item, 'storeTooNew', /Update n8n-nodes-safe-reply/);
		await expect(openStore(settings)).rejects.toMatchObject({ code: 'storeTooNew' });
		expect(await readMeta(sql, 'version')).toBe(String(STORE_VERSION + 1));
		await writeMeta(sql, 'version', String(STORE_VERSION));
		await expectAllAnswered();
	});

	test('a command that inspects a store does not make one', async () => {
		for (let tries = 0; tries < 2; tries++) {
			const opening = openStore(settings, { mustExist: true });
			await expect(opening).rejects.toMatchObject({ code: 'noStore' });
		}
	});
}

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
import { question, questions } from '../../testkit';
import type { Backend } from './backend';
import { FlowHarness } from '../../testkit/flow-harness';

function nextMessage(child: ChildProcess): Promise<unknown> {
	return new Promise((resolve, reject) => {
		child
			.once('message', resolve)
			.once('close', (code) => reject(new Error(`It ended with ${code}.`)));
	});
}

/** Whatever is wrong with the store, the error says so, nothing is sent, and nothing is lost. */
export function failureContract(backend: Backend): void {
	let harness: FlowHarness;
	let settings: StoreSettings;
	beforeEach(async () => {
		harness = await FlowHarness.open();
		settings = await backend.fresh();
	});
	afterEach(() => harness.close());

	/** One message is approved and not yet sent, and more wait in the folder. */
	async function underWay(): Promise<object> {
		await harness.use(settings);
		await harness.mailbox.deliver(question(1));
		const [{ arrivals }] = await harness.receive();
		await harness.mailbox.deliverMany(questions(2, 12));
		return (await harness.decide(arrivals[0].mail))[0];
	}

	async function expectStandstill(item: object, code: string, advice: RegExp): Promise<void> {
		const problem = { code, message: expect.stringMatching(advice) };
		await expect(harness.send(item)).rejects.toMatchObject(problem);
		await expect(harness.receive()).rejects.toMatchObject(problem);
		expect(harness.smtp.messages).toEqual([]);
	}

	async function expectAllAnswered(): Promise<void> {
		harness.now += MINUTE;
		expect(await harness.answer()).toEqual(Array(12).fill('sent'));
		expect(new Set(harness.recipients()).size).toBe(12);
		expect(await verifyStore(harness.store)).toMatchObject({ ok: true });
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

		const store = await harness.use(shared);
		expect(ids).toEqual([store.id, store.id, store.id]);
		expect(await verifyStore(store)).toMatchObject({ ok: true, rows: 75 });
	}, 120_000);

	test('a full disk stops everything until there is room', async () => {
		const item = await underWay();
		const mend = await backend.fillDisk(harness.store);
		await expectStandstill(item, 'storeFull', /is full\. Free some space/);
		await mend();
		await expectAllAnswered();
	});

	test('an outage stops everything, and needs no restart', async () => {
		const item = await underWay();
		const mend = await backend.interrupt(harness.store);
		await expectStandstill(item, 'storeUnavailable', /Check that it is up/).finally(mend);
		await expectAllAnswered();
	});

	test('an outage just after the server took a reply is waited out', async () => {
		const item = await underWay();
		harness.smtp.onMessage = async () => {
			const mend = await backend.interrupt(harness.store);
			setTimeout(() => void mend(), 100);
		};
		expect(await harness.send(item, { sentCopy: 'never' })).toMatchObject({ status: 'sent' });
		expect(await harness.states()).toEqual(['sent']);
	});

	test('a store that vanishes or is swapped while in use is not worked on', async () => {
		const item = await underWay();
		await backend.remove(settings);
		await expectStandstill(item, 'storeVanished', /removed or replaced/);
		await (await openStore(settings)).close();
		await expect(harness.receive()).rejects.toMatchObject({ code: 'storeVanished' });
		await expect(harness.send(item)).rejects.toMatchObject({ code: 'storeVanished' });
		expect(harness.smtp.messages).toEqual([]);
	});

	test('after a restart another store is refused, and honours no earlier approval', async () => {
		const item = await underWay();
		const lost = harness.store.id;
		const staticData = {};
		await checkStoreId(harness.store, staticData);
		const other = await harness.use(await backend.fresh());
		await expect(checkStoreId(other, staticData)).rejects.toMatchObject({ code: 'storeSwapped' });
		await acceptLoss(other, {}, lost);
		await checkStoreId(other, staticData);
		expect(await harness.send(item)).toMatchObject({ reason: 'unknownApproval' });
	});

	test('a wrong secret opens nothing and changes nothing', async () => {
		await underWay();
		const wrong = harness.use({ ...settings, secret: 'another secret altogether' });
		await expect(wrong).rejects.toMatchObject({ code: 'wrongSecret' });
		await harness.use(settings);
		await expectAllAnswered();
	});

	test('a process with the old secret stops once another has changed it', async () => {
		const item = await underWay();
		const secret = 'the secret from now on';
		const other = await openStore(settings);
		await rotateKeys({ store: other, actor: {} }, secret).finally(() => other.close());
		await expectStandstill(item, 'wrongSecret', /SAFE_REPLY_SECRET/);
		await harness.use({ ...settings, secret });
		await expectAllAnswered();
	});

	test('a store of a newer format is refused, at a start and while in use', async () => {
		const item = await underWay();
		const { sql } = harness.store;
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

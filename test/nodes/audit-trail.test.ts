import '../quick-keys';
import fs from 'node:fs';
import { DAY } from '../../src/duration';
import { shutdown } from '../../src/flows/shutdown';
import { openStore } from '../../src/store/open';
import { sharedStore } from '../../src/store/shared';
import { upkeep } from '../../src/ledger/upkeep';
import { ADDRESS, ALL_OF_IT, BODY, NAME, NEVER_SHOWN, traces } from '../audit/canary/canary';
import { question, until } from '../../testkit';
import { WorkflowHarness, FACTS, FAITHFUL } from '../../testkit/workflow-harness';
import { chain, type Json, node, outputOf } from '../../testkit/engine';

let harness: WorkflowHarness;
beforeEach(async () => (harness = await WorkflowHarness.open()));
afterEach(() => harness.close());

const start = () => node('Start', 'n8n-nodes-base.manualTrigger');

function trail(parameters: object, { id = 'w1', items = [{}] as Json[], settings = {} } = {}) {
	const workflow = chain(start(), node('Trail', 'auditTrail', parameters, settings));
	return harness.load({ id, ...workflow }).run({ items });
}

async function results(...args: Parameters<typeof trail>): Promise<Json[]> {
	const execution = await trail(...args);
	expect(execution.error).toBeUndefined();
	return execution.json('Trail');
}

describe('Mask', () => {
	const item = { from: `${NAME} <${ADDRESS}>`, subject: 'Call 202-555-0143', textPlain: BODY };
	const own = (path: string, treatment: string) => ({ fields: { field: [{ path, treatment }] } });

	test('works with no store and no credential, and gives a new item', async () => {
		const workflow = harness.load(
			chain(start(), node('Trail', 'auditTrail', { preset: 'imap', keepSubject: true })),
			{
				credentials: { safeReplyMailboxApi: {} },
			},
		);
		const binary = { file: { data: 'AAAA', mimeType: 'text/plain' } };

		const { execution } = await workflow.execute(
			workflow.workflow.nodes.Trail,
			[[{ json: item, binary }]],
			'manual',
		);

		const json = {
			from: 'z***@canary-post.example',
			subject: 'Call [phone]',
			textBytes: 34,
			maskWarnings: [],
		};
		expect(execution.items('Trail')).toEqual([{ json, pairedItem: { item: 0 } }]);
		expect(fs.readdirSync(harness.storeFolder)).toEqual([]);
	});

	test("leaves the subject out, and puts the builder's fields before the preset's", async () => {
		const parameters = {
			preset: 'imap',
			options: { pseudonymKey: 'k' },
			...own('from', 'pseudonym'),
		};

		expect(await results(parameters, { items: [item] })).toEqual([
			{ from: expect.stringMatching(/^[0-9a-f]{32}$/), textBytes: 34, maskWarnings: [] },
		]);
	});

	describe.each([1, 2])('with the defaults of version %d', (typeVersion) => {
		const note = 'Ana Berg, 12 Elm Street. My diagnosis is asthma';
		const order = { note, amount: 1250000, paid: true, buyer: { name: 'Ana' } };
		const mask = async (parameters: object, json: Json) =>
			(await results(parameters, { items: [json], settings: { typeVersion } }))[0];
		const asking = (...paths: string[]) => ({ fields: { field: paths.map((path) => ({ path })) } });

		test('it keeps amounts and no text, and says what it left out', async () => {
			expect(await mask(asking('note', 'amount', 'paid', 'buyer', 'totl'), order)).toEqual({
				amount: 1250000,
				paid: true,
				maskWarnings: [
					expect.stringContaining('"note" was left out: it is text'),
					expect.stringContaining('"buyer" was left out: it holds fields'),
					expect.stringContaining('"totl" is not in the item'),
				],
			});
		});

		test('it leaves the subject out', async () => {
			expect(await mask({}, { mail: { subject: note, size: 9 } })).toEqual({
				mail: { size: 9 },
				maskWarnings: [],
			});
		});

		test('it reports an empty result', async () => {
			expect(await mask({}, order)).toEqual({
				maskWarnings: [expect.stringContaining('Nothing was kept')],
			});
		});
	});

	describe.each([
		['continueRegularOutput', 0],
		['continueErrorOutput', 1],
	])('with On Error set to %s', (onError, output) => {
		test.each([
			['a bad field', own('from', 'pseudonym')],
			['a failing expression', own('={{ $("Nowhere").item.json.x }}', 'keep')],
			['Record with no correspondent', { operation: 'record', scope: 'workflow' }],
			['Erase with no address', { operation: 'erase', scope: 'workflow' }],
		])('%s never passes the input on', async (_, parameters) => {
			for (const count of [1, 2]) {
				const items = Array(count).fill({ ...item, error: `550 <${ADDRESS}>` });

				const execution = await trail(parameters, { items, settings: { onError } });

				expect(execution.json('Trail', output)).toEqual(
					Array(count).fill({ error: expect.any(String) }),
				);
				expect(traces([execution.items('Trail', 0), execution.items('Trail', 1)])).toEqual([]);
			}
		});

		test("nor does a result that is only another node's error", async () => {
			const items = [{ ...item, error: `550 <${ADDRESS}>` }];

			const execution = await trail({ preset: 'sendEmail' }, { items, settings: { onError } });

			expect(execution.json('Trail')).toEqual([{ error: expect.any(String), maskWarnings: [] }]);
			expect(traces([execution.items('Trail', 0), execution.items('Trail', 1)])).toEqual([]);
		});
	});
});

describe('Record, Export and Erase', () => {
	beforeEach(() => void (harness.credential.grants = ['read', 'erase']));

	const record = (scope: string, id = 'w1') =>
		results(
			{ operation: 'record', scope, correspondent: ADDRESS, preset: 'imap', keepSubject: true },
			{ id, items: [{ subject: `${scope} ${id}`, textPlain: ALL_OF_IT }] },
		);
	const recorded = async (scope: string, id = 'w1') =>
		(await results({ operation: 'export', scope, filters: { events: ['record'] } }, { id })).map(
			({ fields }) => fields?.subject ?? null,
		);

	test('Record gives the masked item, and keeps it under the correspondent', async () => {
		const fields = { subject: 'workflow w1', textBytes: ALL_OF_IT.length };

		expect(await record('workflow')).toEqual([{ ...fields, maskWarnings: [] }]);
		expect(await harness.audit()).toMatchObject([{ event: 'record', node: 'Trail', fields }]);
		expect(traces(await harness.audit(), NEVER_SHOWN)).toEqual([]);
	});

	test('a workflow sees and erases only its own rows', async () => {
		await record('workflow', 'w1');
		await record('workflow', 'w2');
		await record('mailbox', 'w2');

		await results({ operation: 'erase', scope: 'workflow', address: ADDRESS });

		expect(await recorded('workflow', 'w1')).toEqual([null]);
		expect(await recorded('workflow', 'w2')).toEqual(['workflow w2', 'mailbox w2']);
	});

	test("a credential sees and erases only its mailbox's rows, from any workflow", async () => {
		await record('mailbox', 'w1');
		const [{ correspondent }] = await harness.audit();
		const { user } = harness.credential;
		harness.credential.user = harness.imap.account('other@example.org').user;
		await record('mailbox', 'w2');

		expect(await recorded('mailbox', 'w3')).toEqual(['mailbox w2']);
		expect(await results({ operation: 'export', filters: { correspondent } })).toEqual([]);
		await results({ operation: 'erase', address: ADDRESS });
		expect(await recorded('mailbox', 'w3')).toEqual([null]);
		harness.credential.user = user;
		expect(await recorded('mailbox', 'w3')).toEqual(['mailbox w1']);
	});

	test.each(['export', 'erase'])(
		'%s is refused to a credential that cannot log in',
		async (operation) => {
			await record('mailbox');
			harness.credential.password = 'guessed';

			const execution = await trail({ operation, address: ADDRESS });

			expect(execution.error?.message).toContain('refused the login');
			expect(await harness.audit()).toMatchObject([
				{ address: expect.any(String) },
				{ outcome: 'refused' },
			]);
		},
	);

	test.each([1, 2])(
		'version %d erases from a mailbox only with the Erase grant',
		async (typeVersion) => {
			await record('mailbox');
			const erase = () =>
				trail({ operation: 'erase', address: ADDRESS }, { settings: { typeVersion } });
			harness.credential.grants = ['read', 'organize', 'draft', 'send'];

			expect((await erase()).error?.message).toContain('may not erase. Add Erase under');
			expect(await harness.audit()).toMatchObject([
				{ address: expect.any(String) },
				{ outcome: 'denied', details: { reason: 'noEraseGrant' } },
			]);

			harness.credential.grants = ['read', 'erase'];
			expect((await erase()).json('Trail')).toEqual([{ erased: true, records: 1 }]);
		},
	);

	test("erasing from a mailbox reaches what another workflow's manual test kept", async () => {
		await harness.inbox.deliver(question(1));
		const tried = chain(
			node('Inbox', 'inboxTrigger'),
			node('Gate', 'citationGate', { factSource: 'text', factsText: FACTS }),
		);
		await harness.load({ id: 'w2', ...tried }).run();
		const { sql } = await sharedStore();
		const kept = () => sql.all('SELECT id FROM decisions');
		expect(await kept()).toHaveLength(1);

		await results({ operation: 'erase', address: 'c1@example.com' });

		expect(await kept()).toEqual([]);
	});

	test.each(['', ' ', '={{ $json.missing }}'])(
		'the Correspondent filter %j exports nobody',
		async (correspondent) => {
			await record('mailbox');

			const execution = await trail({ operation: 'export', filters: { correspondent } });

			expect(execution.error?.message).toMatch(/Correspondent/i);
			expect(execution.json('Trail')).toEqual([]);
		},
	);

	test('Export runs once, keeps to its limit and writes files', async () => {
		for (let count = 0; count < 3; count++) await record('workflow');
		const parameters = { operation: 'export', scope: 'workflow', filters: { events: ['record'] } };

		expect(await results({ ...parameters, limit: 2 }, { items: [{}, {}] })).toHaveLength(2);
		const [{ json, binary }] = (await trail({ ...parameters, format: 'jsonl' })).items('Trail');
		expect(json).toEqual({ rows: 3, format: 'jsonl' });
		expect(binary?.data.fileName).toBe('audit.jsonl');
		expect(Buffer.from(binary!.data.data, 'base64').toString().trim().split('\n')).toHaveLength(3);
	});

	test('Verify reports a cut tail, or fails on request', async () => {
		await record('workflow');
		const [{ anchor }] = await results({ operation: 'verify' });
		const { sql } = await sharedStore();
		await sql.run('DROP TRIGGER audit_no_delete');
		await sql.run('DELETE FROM audit');

		expect(await results({ operation: 'verify', anchor })).toMatchObject([
			{ ok: false, firstBreak: { seq: 1, kind: 'cut' } },
		]);
		expect(await harness.audit()).toMatchObject([{ event: 'trail', outcome: 'broken' }]);
		const failed = await trail({ operation: 'verify', anchor, failIfBroken: true });
		expect(failed.error?.message).toContain('The audit chain is broken');
	});
});

describe('a reply', () => {
	let approval: Json;
	const send = () =>
		harness
			.load(chain(node('Send', 'sendReply', { mode: 'live', options: { sentCopy: 'never' } })))
			.run({ items: [approval], mode: 'webhook' });

	beforeEach(async () => {
		await harness.inbox.deliver(question(1));
		const workflow = chain(
			node('Inbox', 'inboxTrigger', { startFrom: 'everything' }),
			node('Model', 'test.model'),
			node('Gate', 'citationGate', { factSource: 'text', factsText: FACTS }),
		);
		const active = await harness.activate(
			harness.load(workflow, { standIns: { Model: () => FAITHFUL } }),
		);
		approval = await until(() => outputOf(active.executions, 'Gate')[0]);
		await active.deactivate();
	});

	test('is not sent while its row cannot be written, and is not lost', async () => {
		const { sql } = await sharedStore();
		await sql.run(
			`CREATE TRIGGER broken BEFORE INSERT ON audit BEGIN SELECT RAISE(ABORT, 'no room'); END`,
		);

		expect((await send()).error?.message).toContain('nothing is sent');
		expect(harness.smtp.messages).toHaveLength(0);

		await sql.run('DROP TRIGGER broken');
		await send();
		expect(harness.smtp.messages).toHaveLength(1);
	});

	test('loses its stored text after a week, and is still not sent twice', async () => {
		await send();
		const textsAfter = async (days: number) => {
			const store = await openStore(
				{ folder: harness.storeFolder },
				{ clock: () => Date.now() + days * DAY },
			);
			await upkeep(store);
			const texts = 'SELECT sealed FROM replies UNION ALL SELECT sealed FROM decisions';
			return await store.sql.all(texts).finally(() => store.close());
		};

		expect(await textsAfter(6.9)).toContainEqual({ sealed: expect.any(String) });
		expect(await textsAfter(7.1)).toEqual([{ sealed: null }, { sealed: null }]);
		await send();
		expect(harness.smtp.messages).toHaveLength(1);
	});
});

test('a lost store stops a workflow that knew it, until the owner accepts the loss', async () => {
	const trigger = (options: object) =>
		harness.load(chain(node('Inbox', 'inboxTrigger', { options })));
	const first = trigger({});
	await (await harness.activate(first)).deactivate();
	const lostStoreId = (await sharedStore()).id;
	await shutdown();
	fs.rmSync(harness.storeFolder, { recursive: true });
	const remembering = (workflow: typeof first) => {
		workflow.staticData.global = { ...first.staticData.global };
		return workflow;
	};
	const verifying = remembering(
		harness.load(chain(node('Trail', 'auditTrail', { operation: 'verify' }))),
	);

	await expect(harness.activate(first)).rejects.toThrow(`enter ${lostStoreId} under`);
	await expect(harness.activate(remembering(trigger({ lostStoreId: 'yes' })))).rejects.toThrow(
		lostStoreId,
	);
	expect((await verifying.run()).error?.message).toContain(lostStoreId);

	await harness.activate(remembering(trigger({ lostStoreId })));

	expect((await verifying.run()).error).toBeUndefined();
	expect((await harness.audit()).slice(2, 4)).toMatchObject([
		{ outcome: 'refused', details: { reason: 'storeSwapped' } },
		{ event: 'trail', outcome: 'accepted' },
	]);
});

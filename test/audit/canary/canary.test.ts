// One story on one store: each test goes on from where the one before it stopped.
import { text } from 'node:stream/consumers';
import { LoggerProxy } from 'n8n-workflow';
import { EVENTS } from '../../../src/audit/events';
import { maskItem, presetFields } from '../../../src/audit';
import { exportText } from '../../../src/flows/audit/export';
import { accountFrom } from '../../../src/account/from-credential';
import { OPERATIONS } from '../../../src/account/grants';
import { respond } from '../../../src/desk/routes';
import { addFact } from '../../../src/flows/facts/decide';
import { onMailbox } from '../../../src/flows/run';
import { TABLES } from '../../../src/store/schema';
import { sharedStore } from '../../../src/store/shared';
import { Store } from '../../../src/store/store';
import { addFooter, editText, question, until } from '../../../testkit';
import { WorkflowHarness, FAITHFUL, WRONG_PRICE } from '../../../testkit/workflow-harness';
import { chain, type Execution, type Json, node, outputOf } from '../../../testkit/engine';
import { replyChain } from '../../../testkit/reply-chain';
import { OPEN, planFor } from '../../../testkit/scripted-model';
import { CALLS, type NodeOperation } from './calls';
import { ADDRESS, ALL_OF_IT, BODY, bytesIn, canaryMail, NAME, NEVER_SHOWN } from './canary';
import { SHOWN_UNTIL_ERASED, traces } from './canary';
import { undeclaredFields } from './item-fields';
import { kindOf, Visitor } from './visitor';

// A reply gives way to a later mail that is for a person, so they are answered in this order.
const TOPICS = [
	'spare',
	'match',
	'differs',
	'edited',
	'own',
	'bounced',
	'lost',
	'found',
	'held',
	'draft',
	'reviewed',
	'dismissed',
];
const FOREIGN = 'Another node failed on';
const GRANTS = ['read', 'organize', 'draft', 'send', 'review', 'erase'];
const ALL = Object.keys(OPERATIONS).filter((it) => !it.startsWith('desk.')) as NodeOperation[];
const WITH_A_STORE = ALL.filter(
	(operation) => !['auditTrail.mask', 'factSheet.preview'].includes(operation),
);

let harness: WorkflowHarness;
let visitor: Visitor;
const mails: Record<string, Json> = {};
let spare: Json;
let logSpies: jest.SpyInstance[];

beforeAll(async () => {
	harness = await WorkflowHarness.open();
	harness.credential.grants = [...GRANTS];
	// The engine installs its own logger on its first run.
	await harness.load(chain(node('Start', 'n8n-nodes-base.manualTrigger'))).run();
	const log = jest.fn();
	LoggerProxy.init({ error: log, warn: log, info: log, debug: log });
	const levels = ['error', 'warn', 'info', 'debug', 'log'] as const;
	logSpies = [log, ...levels.map((level) => jest.spyOn(console, level))];
	visitor = new Visitor(harness);
});
afterAll(() => harness.close());

const greeting = {
	...FAITHFUL,
	reply: FAITHFUL.reply.replace('Hello', `Hello ${NAME.split(' ')[0]}`),
};
/** Each in other words, since one customer gets the same reply only once. */
const approved = (topic: string) =>
	visitor.leaves(
		['gate approved'],
		'citationGate.check',
		{ ...mails[topic], draft: greeting },
		{ options: { aiNote: topic } },
	);
const exportAs = async (format: 'jsonl' | 'csv') =>
	text(exportText(await sharedStore(), {}, format));
const fileInSent = (filter = (raw: Buffer) => raw) =>
	harness.inbox.deliver(filter(harness.smtp.messages.at(-1)!.raw), { folder: 'Sent' });

const desk = async () =>
	onMailbox(
		{ store: await sharedStore(), actor: {} },
		accountFrom({ name: 'Desk', fields: harness.credential }),
	);

describe('each outcome leaves its row', () => {
	test('Inbox Trigger', async () => {
		const newsletter = canaryMail('offers', {
			headers: { Precedence: 'bulk' },
			attachments: [{ name: `${NAME}.txt`, type: 'text/plain', content: ALL_OF_IT }],
		});
		await harness.inbox.deliverMany([
			...TOPICS.map((it) => canaryMail(it)),
			newsletter,
			question(1),
		]);
		const parameters = { startFrom: 'everything', afterwards: 'markRead', applyTo: 'handled' };
		const workflow = chain(node('Inbox', 'inboxTrigger', parameters), node('Next', 'test.next'));
		let failed = false;
		const Next = (json: Json) => {
			if (failed) return json;
			failed = true;
			throw new Error(`${FOREIGN} ${ALL_OF_IT}`);
		};
		const active = await harness.activate(harness.load(workflow, { standIns: { Next } }));
		const organized = async () =>
			(await harness.inbox.messages()).every(({ flags }) => flags.includes('\\Seen'));
		const { sql } = await sharedStore();
		const faults = () =>
			sql.all<Json>('SELECT DISTINCT fault FROM messages WHERE fault IS NOT NULL');
		expect(await until(async () => (await faults())[0])).toEqual({
			fault: 'The node "Next" failed.',
		});
		await until(organized, { timeoutMs: 25_000 });
		await active.deactivate();
		await active.settled();

		for (const json of [0, 1].flatMap((output) => outputOf(active.executions, 'Inbox', output))) {
			visitor.items.push({ type: 'inboxTrigger', json });
			mails[json.mail.subject.split(' ')[0]] = json;
		}
		expect((await harness.audit()).map(kindOf)).toEqual(
			expect.arrayContaining(['received mail', 'received notice', 'handled again']),
		);
		await visitor.leaves(['operation done'], 'inboxTrigger.receive');
		await visitor.leaves(['operation done'], 'inboxTrigger.organize');
	});

	test('Fact Sheet and Citation Gate', async () => {
		await visitor.leaves(['facts loaded'], 'factSheet.load', mails.spare);
		await visitor.leaves([], 'factSheet.preview');
		await visitor.leaves(['facts unconfirmed'], 'factSheet.load', mails.spare, {
			confirmed: false,
		});
		await addFact(await desk(), NAME, { topic: NAME, text: BODY });
		await visitor.leaves(['facts loaded'], 'factSheet.approved');

		const padded = { ...FAITHFUL, reply: FAITHFUL.reply.replace('5pm.', `5pm. ${BODY}`) };
		const item = { ...mails.spare, draft: padded };
		await visitor.leaves(['gate repaired'], 'citationGate.check', item, { onHold: 'repair' });
		await visitor.leaves(['gate held'], 'citationGate.check', { draft: ALL_OF_IT });
		spare = await approved('spare');
	});

	test('Send Reply and Sent Readback', async () => {
		const SENT = ['send claimed', 'send sent'];
		const match = await approved('match');
		await visitor.leaves(['send dryRun'], 'sendReply.dryRun', match);
		const sent = await visitor.leaves(SENT, 'sendReply.live', match);
		await visitor.leaves(['send refused'], 'sendReply.live', match);
		await visitor.leaves(['readback unverified'], 'sentReadback.reply', sent);
		await fileInSent();
		await visitor.leaves(['readback match', 'operation done'], 'sentReadback.unverified');

		const changed = await visitor.leaves(SENT, 'sendReply.live', await approved('differs'));
		await fileInSent(addFooter(ALL_OF_IT));
		await visitor.leaves(['readback differs'], 'sentReadback.reply', changed);
		const failing = await visitor.call('sentReadback.reply', changed, { onDifference: 'fail' });
		expect(failing.rows.map(kindOf)).toEqual(['readback differs', 'operation refused']);

		await visitor.leaves(['mailbox footerAllowed'], 'replyLedger.allowFooter', changed.mail);
		await visitor.leaves(SENT, 'sendReply.live', await approved('edited')).then(async (edited) => {
			await fileInSent(editText((body) => body.replace('Monday', NAME)));
			await visitor.leaves(['readback differs'], 'sentReadback.reply', edited);
		});

		harness.imap.fault('APPEND', {
			refuse: `No room for ${ADDRESS}`,
			match: 'Sent',
			times: Infinity,
		});
		const options = { sentCopy: 'always', maxPerCorrespondent: 100 };
		const noCopy = [...SENT, 'sentCopy appending', 'sentCopy failed'];
		await visitor.leaves(noCopy, 'sendReply.live', await approved('own'), { options });

		await harness.inbox.deliver(canaryMail('elsewhere'), { folder: 'Sent' });
		await visitor.leaves(['readback differs'], 'sentReadback.message');
	});

	test('a failed send, and its repair in the Reply Ledger', async () => {
		const bounced = await approved('bounced');
		harness.smtp.fault('RCPT', { refuse: 450, text: ALL_OF_IT });
		await visitor.leaves(['send claimed', 'send deferred'], 'sendReply.live', bounced);
		harness.smtp.fault('RCPT', { refuse: 550, text: ALL_OF_IT });
		await visitor.leaves(['send claimed', 'send rejected'], 'sendReply.live', bounced);
		await visitor.leaves(['handled replayed'], 'replyLedger.replay', bounced.mail);

		for (const topic of ['lost', 'found']) {
			harness.smtp.fault('END', { drop: true });
			const item = await approved(topic);
			await visitor.leaves(['send claimed', 'send uncertain'], 'sendReply.live', item);
		}
		await visitor.leaves(['resolved sent'], 'replyLedger.resolve', mails.found.mail);
		const again = ['resolved notSent', 'handled replayed'];
		await visitor.leaves(again, 'replyLedger.resolve', mails.lost.mail, { outcome: 'notSent' });
	});

	test('the rest of the Reply Ledger', async () => {
		await visitor.leaves(['operation done'], 'replyLedger.list');
		await visitor.leaves(['operation done'], 'replyLedger.digest');
		const watermark = await visitor.leaves(['operation done'], 'replyLedger.watermarks');
		await visitor.leaves(['watermark moved'], 'replyLedger.resetWatermark', watermark);
		await visitor.leaves(['sending paused'], 'replyLedger.pause');
		await visitor.leaves(['sending resumed'], 'replyLedger.resume');
		await visitor.leaves(['handled dismissed'], 'replyLedger.dismiss', mails.dismissed.mail);
		await visitor.leaves(['mailbox retention'], 'replyLedger.setRetention');
	});

	test('Mailbox and drafts', async () => {
		const FILED = ['draft filing', 'draft filed'];
		const DONE = ['operation done'];
		await visitor.leaves(DONE, 'mailbox.list');
		const found = await visitor.leaves(DONE, 'mailbox.search');
		for (const filter of ['from', 'to', 'subject', 'text']) {
			await visitor.leaves(DONE, 'mailbox.search', {}, { filters: { [filter]: ALL_OF_IT } });
			await visitor.leaves(DONE, 'mailbox.search', {}, { filters: { [filter]: NAME } });
		}
		await visitor.leaves(DONE, 'mailbox.read', found);
		await visitor.leaves(DONE, 'mailbox.getAttachment', found);

		const draft = { ...WRONG_PRICE, reply: `${ALL_OF_IT} ${WRONG_PRICE.reply}` };
		const held = await visitor.leaves(['gate held'], 'citationGate.check', {
			...mails.held,
			draft,
		});
		harness.imap.fault('APPEND', { refuse: `No room for ${ADDRESS}` });
		const failed = await visitor.call('mailbox.saveDraft', held);
		expect(failed.rows.map(kindOf)).toEqual(['draft filing', 'draft failed', 'operation refused']);
		await visitor.leaves(FILED, 'mailbox.saveDraft', held, { options: { flagOriginal: true } });
		await visitor.leaves(DONE, 'mailbox.flag', held);
		await visitor.leaves(DONE, 'mailbox.move', mails.match);
		await visitor.leaves(['draft skipped'], 'mailbox.saveDraft', held);
		await visitor.leaves(FILED, 'sendReply.draft', await approved('draft'));
		const typed = { draftSource: 'text', text: ALL_OF_IT };
		await visitor.leaves(FILED, 'mailbox.saveDraft', mails.offers, typed);
	});

	test('Draft Reply, and the review of what the gate holds', async () => {
		await visitor.leaves(['plan prompted'], 'draftReply.plan', mails.reviewed, {
			planFrom: 'otherNode',
		});
		const planned = await visitor.leaves(['plan made'], 'draftReply.plan', mails.reviewed);
		const held = await visitor.leaves(['gate held'], 'citationGate.check', planned);
		const reviewed = await visitor.leaves(['review approved'], 'reviewReply.decide', held);
		await visitor.leaves(['review refused'], 'reviewReply.decide', held, { text: BODY });
		await visitor.leaves(['send claimed', 'send sent'], 'sendReply.live', reviewed);
	});

	test('Rehearsal and Propose Facts', async () => {
		const headers = { 'In-Reply-To': mails.held.mail.messageId };
		await harness.inbox.deliver(canaryMail('reply', { to: ADDRESS, headers }), { folder: 'Sent' });

		for (const operation of ALL.filter((it) => /^(rehearsal|proposeFacts)\./.test(it))) {
			const { error, rows } = await visitor.call(operation);
			const others = rows.filter(({ event }) => event !== 'fact');
			expect([error, others.map(kindOf)]).toEqual([undefined, ['operation done']]);
		}
	});

	test('the alarm for the reply that landed changed', async () => {
		const active = await harness.activate(harness.load(chain(node('Inbox', 'inboxTrigger'))));

		const isAlarm = ({ mail }: Json) => mail.notice.cause === 'differs';
		await until(() => outputOf(active.executions, 'Inbox', 1).some(isAlarm), { timeoutMs: 25_000 });
		await active.deactivate();
		await active.settled();

		for (const json of outputOf(active.executions, 'Inbox', 1))
			visitor.items.push({ type: 'inboxTrigger', json });
		expect((await harness.audit()).map(kindOf)).toContain('alarm raised');
	});

	test('the main path, with settings, questions and conditions that repeat the canary', async () => {
		await harness.inbox.createFolder('Main');
		const options = { signature: NAME, replyToSenders: ADDRESS, personWords: 'marmalade jar' };
		const workflow = replyChain({
			trigger: { folder: 'Main' },
			draft: { options: { instructions: ALL_OF_IT } },
			gate: { options: { ...options, acknowledgement: BODY } },
		});
		const sound = {
			...planFor(OPEN, `${NAME}: ${OPEN}`),
			language: 'en',
			given: [BODY],
			handOff: BODY,
		};
		harness.model.plan = ({ subject }) => {
			if (subject.startsWith('refused')) throw Object.assign(new Error(ALL_OF_IT), { status: 400 });
			const sums = [{ expression: NAME, result: ADDRESS }];
			if (subject.startsWith('wrong')) return { ...sound, reply: ALL_OF_IT, sums };
			return { ...sound, asks: [...sound.asks, { ask: ALL_OF_IT, facts: [] }] };
		};
		const [loaded, executions] = [harness.load(workflow), [] as Execution[]];

		for (const topic of ['partial', 'wrong', 'refused']) {
			await harness.inbox.deliver(canaryMail(topic), { folder: 'Main' });
			executions.push(await harness.receive(loaded));
		}

		const types = { Facts: 'factSheet', Draft: 'draftReply', Gate: 'citationGate' };
		for (const [name, type] of Object.entries(types))
			for (const json of [0, 1, 2].flatMap((output) => outputOf(executions, name, output)))
				visitor.items.push({ type, json });
		expect(
			outputOf(executions, 'Gate').map(({ gate }) => [gate.assurance, !!gate.fallback]),
		).toEqual([
			['reviewed', false],
			['quoted', true],
			['quoted', false],
		]);
		const { sql } = await sharedStore();
		for (const table of ['settings', 'questions', 'conditions', 'model_usage', 'facts'])
			expect([table, (await sql.all(`SELECT * FROM ${table}`)).length > 0]).toEqual([table, true]);
	});

	test('a model that is down, whose error the ledger keeps', async () => {
		await harness.inbox.createFolder('Down');
		await harness.inbox.deliver(canaryMail('down'), { folder: 'Down' });
		harness.model.plan = () => Promise.reject(Object.assign(new Error(ALL_OF_IT), { status: 503 }));

		await harness.receive(harness.load(replyChain({ trigger: { folder: 'Down' } })));

		const { items } = await visitor.call('replyLedger.list');
		expect(items.map(({ fault }) => fault)).toContainEqual(
			expect.stringMatching(/"Draft" failed.*503/),
		);
	});

	test('the Desk, for a person of that name', async () => {
		const people = [{ name: NAME, password: BODY }];
		const door = {
			run: await desk(),
			people,
			url: 'http://localhost/webhook/desk',
			timeZone: 'UTC',
		};
		const request = { query: new URLSearchParams(), form: null, headers: {}, client: '::1' };
		const form = new URLSearchParams({ user: NAME, password: BODY });

		const { headers } = await respond(door, { ...request, form });
		const cookie = String(headers['set-cookie']).split(';')[0];
		const { body } = await respond(door, { ...request, headers: { cookie } });

		expect(traces(String(body))).toContain('perpetua');
	});

	test('Audit Trail', async () => {
		await visitor.leaves([], 'auditTrail.mask', spare);
		await visitor.leaves(['record recorded'], 'auditTrail.record', spare);
		await visitor.leaves(['trail verified'], 'auditTrail.verify');
		await visitor.leaves(['trail exported'], 'auditTrail.export');
		await visitor.leaves(['trail exported'], 'auditTrail.export', {}, { format: 'csv' });
		await visitor.leaves(['trail erased'], 'auditTrail.erase', {}, { address: 'no@example.com' });
	});
});

describe('each failure leaves its row', () => {
	async function withCredential<T>(changes: object, work: () => Promise<T>): Promise<T> {
		const before = { ...harness.credential };
		Object.assign(harness.credential, changes);
		return await work().finally(() => Object.assign(harness.credential, before));
	}

	test.each(ALL.filter((operation) => OPERATIONS[operation]))('%s, denied', async (operation) => {
		const grants = GRANTS.filter((it) => it !== OPERATIONS[operation]);

		const { error, rows } = await withCredential({ grants }, () => visitor.call(operation, spare));

		expect(error).toMatch(`may not ${OPERATIONS[operation]}`);
		expect(rows.map(kindOf)).toEqual(['operation denied']);
	});

	test.each(ALL)('%s, bad input', async (operation) => {
		const { bad } = CALLS[operation];

		const { error, rows } = await withCredential(bad ? {} : { user: '' }, () =>
			visitor.call(operation, spare, bad),
		);

		expect(error).toBeDefined();
		expect(rows.map(kindOf)).toEqual(WITH_A_STORE.includes(operation) ? ['operation refused'] : []);
	});

	test.each(WITH_A_STORE)('%s, an unexpected exception', async (operation) => {
		const spy = jest.spyOn(Store.prototype, 'transaction');
		spy.mockRejectedValueOnce(new TypeError(ALL_OF_IT));

		const { error, rows } = await visitor
			.call(operation, { ...spare, id: spare.mail.id })
			.finally(() => spy.mockRestore());

		expect(error).toMatch(/unexpected fault \(TypeError, canary\.test\.ts:\d+/);
		expect(rows.map(kindOf)).toEqual(['operation error']);
	});
});

describe('afterwards', () => {
	test('every operation has run, and every kind of event is in the trail', async () => {
		expect([...visitor.succeeded].sort()).toEqual(ALL.toSorted());
		const events = new Set((await harness.audit()).map(({ event }) => event));
		// The Desk's mail to the owner has a test of its own.
		expect([...events, 'ownerMail'].sort()).toEqual(Object.keys(EVENTS).sort());
	});

	test('the search finds the canary where it is', () => {
		expect(traces(visitor.items)).toEqual([...NEVER_SHOWN, ...SHOWN_UNTIL_ERASED]);
		for (const shift of ['', 'a', 'ab']) {
			expect(traces(Buffer.from(shift + BODY).toString('base64url'))).toContain('xylophone');
		}
		expect(bytesIn(harness.storeFolder).includes('smtpPermanent')).toBe(true);
	});

	test("the store's files hold none of it", () => {
		expect(traces(bytesIn(harness.storeFolder))).toEqual([]);
	});

	test('no error and no log holds any of it', () => {
		// n8n's debug log has the node that failed, with the parameters that the builder typed.
		const withoutNode = (key: string, value: unknown) => (key === 'node' ? undefined : value);
		const logs = logSpies.flatMap((spy) =>
			spy.mock.calls.map((it) => JSON.stringify(it, withoutNode)),
		);

		expect(logs.length).toBeGreaterThan(100);
		// n8n itself logs the error of a node that is not ours.
		expect(logs.filter((line) => traces(line).length && !line.includes(FOREIGN))).toEqual([]);
		expect(visitor.errors.length).toBeGreaterThan(70);
		expect(visitor.errors.filter((error) => traces(error).length)).toEqual([]);
	});

	test.each(['jsonl', 'csv'] as const)(
		'a %s export has only the subject and the domain',
		async (format) => {
			expect(traces(await exportAs(format))).toEqual(SHOWN_UNTIL_ERASED);
		},
	);

	test('every field of every item has a declared treatment', () => {
		const fields = visitor.items.flatMap(({ type, json }) => undeclaredFields(type, json));

		expect([...new Set(fields)]).toEqual([]);
		expect(undeclaredFields('mailbox', { mail: { to: [{ phone: '1' }] } })).toEqual([
			'mail.to.phone',
		]);
	});

	test('no masked item holds the canary, or an id that leads to a record', () => {
		const distinct = new Map(visitor.items.map((item) => [JSON.stringify(item), item]));
		for (const { type, json } of distinct.values()) {
			const masked = maskItem(json, presetFields('safeReply'));
			expect(traces(masked, NEVER_SHOWN)).toEqual([]);
			expect(JSON.stringify(masked)).not.toMatch(/\b[0-9a-f]{32}\b/);
			const withoutSubject = maskItem(json, presetFields('safeReply', { subject: false }));
			expect(traces(withoutSubject, ['perpetua'])).toEqual([]);
			// The ledger shows the owner what a gateway added to a reply, whatever that is.
			if (['replyLedger', 'auditTrail'].includes(type))
				expect(traces({ ...json, added: null, footers: null }, NEVER_SHOWN)).toEqual([]);
		}
	});

	test('erasure leaves nothing that links the rows to the person, and the chain whole', async () => {
		const store = await sharedStore();
		const theirs = (await harness.audit()).filter((row) => traces(row).length);
		const ids = new Set(theirs.flatMap((row) => [row.correspondent, row.message]).filter(Boolean));
		const keys = (await store.sql.all<Json>('SELECT * FROM correspondents'))
			.filter(({ id }) => ids.has(id))
			.flatMap(({ wrapped, sender_key }) => [wrapped, sender_key]);
		expect(keys.length).toBeGreaterThan(0);
		expect(keys.every((key) => bytesIn(harness.storeFolder).includes(key))).toBe(true);

		const result = await visitor.leaves(['trail erased'], 'auditTrail.erase');

		expect(result.erased).toBe(true);
		expect(traces([await exportAs('jsonl'), await exportAs('csv')])).toEqual([]);
		expect(await exportAs('csv')).toContain('c***@example.com');
		expect(keys.filter((key) => bytesIn(harness.storeFolder).includes(key))).toEqual([]);
		for (const table of Object.keys(TABLES).filter((name) => name !== 'audit')) {
			const rows = JSON.stringify(await store.sql.all(`SELECT * FROM ${table}`));
			expect({ table, ids: [...ids].filter((id) => rows.includes(id!)) }).toEqual({
				table,
				ids: [],
			});
		}
		expect((await visitor.call('auditTrail.export')).items).toEqual([]);
		expect(traces((await visitor.call('replyLedger.list')).items)).toEqual([]);
		expect(await visitor.leaves(['trail verified'], 'auditTrail.verify')).toMatchObject({
			ok: true,
		});
	});

	test('an approval for the erased person can no longer be sent', async () => {
		const { send } = await visitor.leaves(['send refused'], 'sendReply.live', spare);

		expect(send.reason).toBe('unknownApproval');
	});
});

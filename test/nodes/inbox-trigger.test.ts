import '../quick-keys';
import { TriggerContext } from 'n8n-core';
import { UserError } from 'n8n-workflow';
import { InboxTrigger } from '../../nodes/InboxTrigger/InboxTrigger.node';
import { sharedStore } from '../../src/store/shared';
import { buildMessage, newsletter, question, questions, until } from '../../testkit';
import { WorkflowHarness, FACTS, FAITHFUL, WRONG_PRICE } from '../../testkit/workflow-harness';
import { chain, connect, type Json, node, outputOf } from '../../testkit/engine';

let harness: WorkflowHarness;
beforeEach(async () => {
	harness = await WorkflowHarness.open();
});
afterEach(() => harness.close());

const trigger = (parameters: Json = {}) =>
	node('Inbox', 'inboxTrigger', { startFrom: 'everything', ...parameters });
const subjects = (items: Json[]) => items.map(({ mail }) => mail.subject);
const rows = async () =>
	(await sharedStore()).sql.all<Json>(
		'SELECT * FROM messages JOIN positions ON message = id ORDER BY uid',
	);

/** Both outputs of the first execution. */
async function receive(parameters: Json = {}, settings = {}) {
	const workflow = harness.load({ ...chain(trigger(parameters)), settings });
	const { executions } = await harness.activate(workflow);
	const execution = await until(() => executions[0]);
	return { execution, mail: execution.json('Inbox'), notices: execution.json('Inbox', 1) };
}

/** Question 1 gets a faithful draft, and any other a wrong price. */
function answering(parameters: Json) {
	const workflow = chain(
		trigger(parameters),
		node('Model', 'test.model'),
		node('Gate', 'citationGate', { factSource: 'text', factsText: FACTS }),
		node('Send', 'sendReply', { mode: 'live', options: { sentCopy: 'never' } }),
	);
	const Model = ({ mail }: Json) => (mail.subject === 'Question 1' ? FAITHFUL : WRONG_PRICE);
	return harness.load(workflow, { standIns: { Model } });
}

/** Starts the trigger as n8n does, with the test in the place of n8n's engine. */
function byHand(json = chain(trigger())) {
	const loaded = harness.load(json);
	const [emit, saveFailure] = [jest.fn(), jest.fn()];
	const start = (activation: 'activate' | 'init') => {
		const { workflow } = loaded;
		const data = loaded.additionalData('trigger');
		const inbox = workflow.nodes.Inbox;
		return new InboxTrigger().trigger.call(
			new TriggerContext(
				workflow,
				inbox,
				data,
				'trigger',
				activation,
				emit,
				jest.fn(),
				saveFailure,
			),
		);
	};
	return { start, emit, failures: () => saveFailure.mock.calls.map(([error]) => error.message) };
}

describe('the outputs', () => {
	test.each(['v1', 'v0'])('a single output has mail and notices in order %s', async (order) => {
		await harness.inbox.deliverMany([question(1), newsletter()]);

		const { execution, mail } = await receive(
			{ options: { singleOutput: true } },
			{ executionOrder: order },
		);

		expect(mail.map(({ mail }) => mail.notice)).toEqual([null, { reason: 'bulk' }]);
		expect(execution.data.runData.Inbox[0].data?.main).toHaveLength(1);
	});

	test.each(['v1', 'v0'])('what was left behind leaves by Notices in order %s', async (order) => {
		await harness.inbox.deliverMany(questions(1, 2));

		const { mail, notices } = await receive({ startFrom: 'new' }, { executionOrder: order });

		expect(mail).toEqual([]);
		expect(notices).toMatchObject([{ mail: { notice: { reason: 'leftBehind', leftBehind: 2 } } }]);
	});

	describe('with one notice of each of four kinds', () => {
		beforeEach(async () => {
			await harness.inbox.deliver(newsletter());
			await harness.inbox.deliver(buildMessage({ from: harness.inbox.user, subject: 'Ours' }));
			await harness.inbox.deliver(question(1), { flags: ['\\Answered'] });
			await harness.inbox.deliver(question(2, { headers: { 'Auto-Submitted': 'auto-replied' } }));
		});

		test('each has its reason', async () => {
			const reasons = (await receive()).notices.map(({ mail }) => mail.notice.reason);

			expect(reasons).toEqual(['bulk', 'ownMail', 'alreadyAnswered', 'autoReply']);
		});

		test.each([
			[{ ignoredNotices: ['bulk'] }, ['This week only']],
			[{ ignoredNotices: ['ownMail', 'autoReply'] }, ['Ours', 'Question 2']],
			[{ ignoredNotices: ['alreadyAnswered'] }, ['Question 1']],
			[{ people: 'a@example.com, offers.news.example.net' }, ['This week only']],
		])('%j lets just those through as mail', async (options, passed) => {
			expect(subjects((await receive({ options })).mail)).toEqual(passed);
		});
	});

	test.each([
		['mx.example.org', { spf: 'pass', dkim: 'fail', dmarc: 'pass' }],
		['', null],
	])('verdicts come only from a server that is named (%j)', async (trusted, verdicts) => {
		const headers = { 'Authentication-Results': 'mx.example.org; spf=pass; dkim=fail; dmarc=pass' };
		await harness.inbox.deliver(question(1, { headers }));

		const { mail } = await receive({ options: { trustedAuthServers: trusted } });

		expect(mail[0].mail.authentication).toEqual(verdicts);
	});

	test.each([true, false])('attachments are listed, and binary on request (%s)', async (asked) => {
		const attachments = [{ name: 'Größe.txt', content: 'size 42', type: 'text/plain' }];
		await harness.inbox.deliver(question(1, { attachments }));

		const [item] = (await receive({ options: { attachments: asked } })).execution.items('Inbox');

		expect(item.json.mail).toMatchObject({ attachments: [{ name: 'Größe.txt', size: 7 }] });
		expect(item.binary?.attachment_0.data).toBe(asked ? btoa('size 42') : undefined);
	});

	test("Start Date is a time in the workflow's zone", async () => {
		await harness.inbox.deliver(question(1), { date: new Date('2026-03-01T14:59:59Z') });
		await harness.inbox.deliver(question(2), { date: new Date('2026-03-01T15:00:00Z') });
		const json = chain(trigger({ startFrom: 'date', startDate: '2026-03-02T00:00:00' }));

		const workflow = harness.load({ ...json, settings: { timezone: 'Asia/Tokyo' } });
		const { executions } = await harness.activate(workflow);

		await until(() => executions.length === 2);
		expect(subjects(outputOf(executions, 'Inbox'))).toEqual(['Question 2']);
	});
});

describe('the hand-off', () => {
	test.each([
		['success', 'settled'],
		['waiting', 'settled'],
		['error', 'pending'],
		['canceled', 'pending'],
	])('an execution that ends as %s leaves its message %s', async (status, state) => {
		await harness.inbox.deliver(question(1));
		const { start, emit } = byHand();
		emit.mockImplementation((_data, _response, done) => done.resolve({ status }));
		const { closeFunction } = await start('activate');

		await until(async () => (await rows())[0].state === state).finally(closeFunction);
	});

	test('Do Not Wait asks n8n for no result, and settles at once', async () => {
		await harness.inbox.deliver(question(1));
		const { start, emit } = byHand(chain(trigger({ options: { handOff: 'noWait' } })));
		const { closeFunction } = await start('activate');

		await until(async () => (await rows())[0].state === 'settled').finally(closeFunction);
		expect(emit.mock.calls).toEqual([[expect.any(Array), undefined, undefined]]);
	});

	test('an engine that cannot wait leads to a failed execution that names the option', async () => {
		await harness.inbox.deliver(question(1));
		const { start, emit, failures } = byHand();
		emit.mockImplementation((_data, _response, done) => done.reject(new UserError('Cannot wait.')));
		const { closeFunction } = await start('activate');

		await until(() => failures().length).finally(closeFunction);
		expect(failures()).toEqual([expect.stringMatching(/Cannot wait.*Hand-Off/)]);
	});
});

describe('with a gate and Send Reply', () => {
	test('by default only answered mail is organized, so held mail stays in sight', async () => {
		await harness.inbox.deliverMany([question(1), question(2), newsletter()]);
		await harness.activate(answering({ afterwards: 'markRead' }));

		const read = async () =>
			(await harness.inbox.messages()).map(({ flags }) => flags.includes('\\Seen'));
		await until(async () => (await read())[0]);
		expect(await read()).toEqual([true, false, false]);
	});

	test('a copy of a message that we answered is a notice', async () => {
		await harness.inbox.deliver(question(1));
		const { executions } = await harness.activate(answering({}));
		await until(() => executions.length);
		await harness.inbox.deliver(question(1));

		const [{ mail }] = (await until(() => executions[1])).json('Inbox', 1);
		expect([mail.notice.reason, harness.smtp.messages.length]).toEqual(['alreadyAnswered', 1]);
	});

	test('the items of a manual test are approved, and still cannot be sent', async () => {
		await harness.inbox.deliver(question(1));

		const execution = await answering({}).run();

		expect(execution.json('Gate')).toHaveLength(1);
		expect(execution.json('Send')).toEqual([]);
		expect(harness.smtp.messages).toEqual([]);
	});

	test('migrated mail is held', async () => {
		const { executions } = await harness.activate(answering({}));
		await harness.inbox.recreate([question(1)], { date: new Date('2020-01-01') });

		const held = await until(() => outputOf(executions, 'Gate', 1)[0]);
		expect(held.gate.violations).toMatchObject([{ rule: 'migrated' }]);
	});
});

describe('a start that fails', () => {
	test.each([
		[{ batchSize: -1 }, {}, /Batch Size must be a number from 0 to 1000/],
		[{ startFrom: 'date', startDate: '31.03.2026' }, {}, /Start Date is not a date/],
		[{ startFrom: 'uid', startUid: 'x' }, {}, /Start UID must be/],
		[{ afterwards: 'move', moveTo: 'inbox' }, {}, /other than the one being watched/],
		[{ afterwards: 'flag' }, { grants: ['read'] }, /Add Organize/],
		[{}, { grants: [] }, /Add Read/],
		[{}, { allowedFolders: 'Support' }, /only these folders: Support/],
		[{}, { imapHost: ' ' }, /no usable IMAP Host/],
	])('with %j and the credential %j says why', async (parameters, credential, cause) => {
		Object.assign(harness.credential, credential);

		await expect(harness.load(chain(trigger(parameters))).activate()).rejects.toThrow(cause);
		expect(harness.imap.accepted).toBe(0);
		expect(await harness.audit()).toMatchObject([{ event: 'operation' }]);
	});

	test("is one failed execution over n8n's attempts, and another for another cause", async () => {
		const { start, failures } = byHand();
		for (const change of [{ password: 'wrong' }, {}, {}, { grants: [] }, {}]) {
			Object.assign(harness.credential, change);
			await expect(start('activate')).rejects.toThrow();
		}

		expect(failures()).toEqual([expect.stringMatching(/login/), expect.stringMatching(/Add Read/)]);
	});

	test('when n8n restarts is recorded, and tried again until it works', async () => {
		await harness.inbox.deliver(question(1));
		await harness.imap.stop();
		const { start, emit, failures } = byHand();
		const { closeFunction } = await start('init');
		await harness.imap.start();

		await until(() => emit.mock.calls.length).finally(closeFunction);
		expect(failures()).toEqual([expect.stringMatching(/could not be reached/)]);
		await until(() => harness.imap.connections === 0);
	});

	test('a manual test on an empty folder says so', async () => {
		expect((await harness.load(chain(trigger())).run()).error?.message).toMatch(/"INBOX" is empty/);
	});
});

describe('a tool that is not on the allow-list', () => {
	function withTool(options: Json = {}) {
		const workflow = chain(trigger({ options }), node('Agent', 'n8n-nodes-base.noOp'));
		return connect(workflow, node('Fetch Page', 'test.httpTool'), 'Agent', 'ai_tool');
	}
	const load = (options?: Json) =>
		harness.load(withTool(options), { standIns: { 'Fetch Page': (json) => json } });

	test('stops the start, a manual test and any execution, and is audited', async () => {
		const workflow = load();
		const named = expect.stringMatching(/"Agent".*"Fetch Page".*Allowed Tools/);

		await expect(workflow.activate()).rejects.toMatchObject({ message: named });
		for (const mode of ['manual', 'trigger'] as const) {
			const execution = await workflow.run({ mode, from: 'Inbox' });
			expect([execution.error?.message, execution.ran('Agent')]).toEqual([named, false]);
		}
		expect((await harness.audit()).map(({ outcome }) => outcome)).toEqual(Array(3).fill('denied'));
	});

	test('can be allowed by name', async () => {
		await harness.inbox.deliver(question(1));
		const { executions } = await harness.activate(load({ allowedTools: 'Fetch Page' }));

		expect((await until(() => executions[0])).json('Agent')).toHaveLength(1);
	});
});

describe('the pickers', () => {
	const FOLDERS = ['INBOX', 'Sent', 'Drafts', 'Support', 'support', 'Support/Old'];
	const accepts = (parameters: Json) =>
		harness
			.load(chain(trigger(parameters)))
			.activate()
			.then((activation) => activation.deactivate().then(() => true))
			.catch(() => false);

	test.each(['', 'inbox\r\nSupport\n\nGone', ' Support/Old \nINBOX'])(
		'offer just what a run accepts, with the allowed folders %j',
		async (allowedFolders) => {
			for (const folder of FOLDERS.slice(3)) await harness.inbox.createFolder(folder);
			Object.assign(harness.credential, { allowedFolders });
			const workflow = harness.load(chain(trigger()));
			const offered = async (picker: string) =>
				(await workflow.pick('Inbox', picker)).map(({ value }: Json) => value);
			const [folders, targets] = [await offered('folders'), await offered('moveTargets')];

			for (const folder of [...FOLDERS, 'Gone']) {
				const moves = await accepts({ afterwards: 'move', moveTo: folder });
				expect([folder, folders.includes(folder), targets.includes(folder)]).toEqual([
					folder,
					await accepts({ folder }),
					moves,
				]);
			}
			expect(targets.length).toBeGreaterThan(0);
		},
	);

	test('name the grant that is missing', async () => {
		harness.credential.grants = ['read'];

		await expect(harness.load(chain(trigger())).pick('Inbox', 'moveTargets')).rejects.toThrow(
			/Add Organize/,
		);
	});
});

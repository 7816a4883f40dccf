// The examples of version 0.1.0. upgrade.test.ts has the main one of 0.2.0.
import { randomUUID } from 'node:crypto';
import { example, LIVE, MAIN_EXAMPLE, type NodeChanges, RELEASED } from '../../scripts/examples';
import {
	createCredentials,
	type Playground,
	startPlayground,
	withScriptedModel,
} from '../../scripts/playground';
import { addFact } from '../../src/flows/facts/decide';
import { type CredentialRef, question, sharedN8n, until } from '../../testkit/real';
import { asOwner, mailIn, PATIENCE } from './owner';

const n8n = sharedN8n();
const playgrounds: Playground[] = [];

afterAll(() => Promise.all(playgrounds.map((it) => it.close())));

/** With saving on, since that is how a test sees an execution. */
async function load(name: string, changes?: NodeChanges) {
	const playground = await startPlayground(`${randomUUID()}@otterbrook.example`);
	playgrounds.push(playground);
	const credentials: CredentialRef = await createCredentials(n8n, playground);
	const json = example(name, changes, RELEASED);
	const workflow = await n8n.createWorkflow({ ...json, settings: {} }, credentials);
	return { ...playground, credentials, json, workflow };
}

test.concurrent.each(['answer-with-a-model', 'answer-without-a-model'])(
	'%s fails with its upgrade step, after which its mail is answered',
	async (name) => {
		const live = { 'Send Reply': LIVE['Send Reply'] };
		const { inbox, smtp, model, mailbox, credentials, json, workflow } = await load(name, live);
		await inbox.recreate([]);
		const fact = { topic: 'Hours', text: 'We are open from 9am to 6pm.' };
		await asOwner(n8n, mailbox, (run) => addFact(run, 'Owner', fact));
		// The owner keeps the trigger, and replaces what follows it.
		const trigger = json.nodes.find((it) => it.name === 'Inbox Trigger')!;
		const desk = { parameters: { path: name } };
		const mended = example(MAIN_EXAMPLE, { ...live, 'Inbox Trigger': trigger, Desk: desk });

		await workflow.activate();
		try {
			await inbox.deliver(question(1, { to: inbox.user }));
			const [failed] = await workflow.waitForExecutions(1);
			expect(failed.error?.message).toMatch(/Version 1 of Fact Sheet is gone.*Draft Reply/);
			expect([smtp.messages, model.requests]).toEqual([[], []]);

			await workflow.save(withScriptedModel(mended), credentials);
			await workflow.activate();
			await until(async () => (await inbox.messages('Sent')).length, PATIENCE);
		} finally {
			await workflow.deactivate();
		}

		expect(await mailIn(inbox, 'Sent')).toMatchObject([
			{ inReplyTo: '<q1@example.com>', text: expect.stringContaining(fact.text) },
		]);
	},
);

test.concurrent('gate-alone loads, and holds each draft that is not whole facts', async () => {
	const execution = await (await load('gate-alone')).workflow.run();

	expect(execution.error).toBeUndefined();
	// Its faithful draft starts with words of its own, which now need a reviewer.
	expect(execution.json('Ask a Person').map(({ gate }) => gate.repairedReply)).toEqual([
		expect.stringContaining('$65'),
		expect.stringContaining('$65'),
		expect.stringContaining('Unused parts'),
	]);
});

test.concurrent('readback-after-send-email still runs', async () => {
	const execution = await (await load('readback-after-send-email')).workflow.run();

	expect(execution.json('Landed as Written')).toMatchObject([{ readback: { verdict: 'match' } }]);
});

test.concurrent('daily-digest still runs', async () => {
	const { workflow, inbox } = await load('daily-digest', { 'Email It to Me': { disabled: false } });

	expect((await workflow.run()).error).toBeUndefined();
	expect(await mailIn(inbox, 'Sent')).toMatchObject([
		{ text: expect.stringContaining('chain is whole') },
	]);
});

import { example } from '../../scripts/examples';
import { FACTS, fillHistory, scriptedModel, WRAPPING } from '../flows/rehearsal/history';
import { chain, type ModelServer, node, sharedN8n, startModelServer } from '../../testkit/real';
import { MailServers } from '../../testkit/real/mail/mail-servers';

const n8n = sharedN8n();
let mailServers: MailServers;
let model: ModelServer;

beforeAll(async () => {
	mailServers = await MailServers.open(n8n);
	model = await startModelServer(({ prompt }) => scriptedModel(prompt));
});
afterAll(() => Promise.all([mailServers?.close(), model?.close()]));

test('a rehearsal of 500 mails changes nothing and names the gap, and the learnt fact closes it', async () => {
	const testMailbox = await mailServers.testMailbox();
	const credentials = {
		...testMailbox.credential,
		...(await n8n.createCredential('openAiApi', model.credential)),
	};
	await fillHistory(testMailbox.account, 500);
	const folders = () =>
		Promise.all(['INBOX', 'Sent', 'Drafts'].map((it) => testMailbox.account.messages(it)));
	const before = await folders();
	const rehearse = async (moreFacts: string) => {
		const json = example('rehearse', {
			'Fact Sheet': { parameters: { factsText: FACTS, options: { moreFacts } } },
			Rehearsal: { parameters: { operation: 'run', maxMails: 500, mask: moreFacts !== '' } },
			Learn: { disabled: moreFacts !== '' },
		});
		return await (await n8n.createWorkflow({ ...json, settings: {} }, credentials)).run();
	};

	const first = await rehearse('');

	expect(first.error).toBeUndefined();
	expect(first.json('Rehearsal')[0].rehearsal).toMatchObject({
		mails: 500,
		answeredByPerson: 400,
		routes: { answer: 200, person: 300 },
		missing: [{ topic: 'Gift wrapping', wouldAnswer: 200 }, { mails: 100 }],
		stale: [{ ours: '$5', theirs: '$6', mails: 100 }],
	});
	expect(first.items('Rehearsal')[0].binary?.data).toMatchObject({ fileName: 'rehearsal.html' });
	// 501 calls to rehearse and 10 to learn, of which n8n keeps about one for each percent.
	expect(model.requests).toHaveLength(511);
	expect(first.data.runData['Chat Model'].length).toBeGreaterThan(90);
	expect(first.data.runData['Chat Model'].length).toBeLessThan(115);
	expect(first.json('Learn', 1)).toMatchObject([{ new: WRAPPING, mails: 200 }]);

	const second = await rehearse(first.json('Learn')[0].proposals.text);

	expect(second.json('Rehearsal')[0].rehearsal.routes).toMatchObject({ answer: 400 });
	expect(await folders()).toEqual(before);
	const ledger = chain(
		node('Start', 'n8n-nodes-base.manualTrigger'),
		node('List', 'replyLedger', { operation: 'digest' }),
	);
	const listed = await (await n8n.createWorkflow(ledger, credentials)).run();
	expect(listed.json('List')).toMatchObject([{ received: 0, outcomes: {} }]);
}, 240_000);

test('Tidy needs no mailbox, and gives a file and rows', async () => {
	const text = 'You can buy maps of the coast from us.';
	model.script = () => JSON.stringify({ facts: [{ from: ['F3'], text }] });
	const json = example('improve-the-facts', { 'Fact Sheet': { parameters: { factsText: FACTS } } });
	const credential = await n8n.createCredential('openAiApi', model.credential);

	const execution = await (await n8n.createWorkflow({ ...json, settings: {} }, credential)).run();

	expect(execution.error).toBeUndefined();
	expect(execution.json('Propose Facts')[0].proposals.text).toContain(text);
	expect(execution.json('Propose Facts', 1)).toContainEqual(
		expect.objectContaining({ old: 'We sell maps of the coast.', new: text, status: 'proposed' }),
	);
});

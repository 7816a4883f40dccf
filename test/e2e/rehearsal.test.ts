import { approveAll, approveNotes } from '../../scripts/approve-notes';
import { example } from '../../scripts/examples';
import { withScriptedModel } from '../../scripts/playground';
import { FACTS, fillHistory, scriptedModel, WRAPPING } from '../flows/rehearsal/history';
import { DEFAULT_USER, type ModelServer, sharedN8n, startModelServer } from '../../testkit/real';
import { MailServers } from '../../testkit/real/mail/mail-servers';
import { asOwner, runNode } from './owner';

const n8n = sharedN8n();
let mailServers: MailServers;
let model: ModelServer;

beforeAll(async () => {
	mailServers = await MailServers.open(n8n);
	model = await startModelServer(({ prompt }) => scriptedModel(prompt));
});
afterAll(() => Promise.all([mailServers?.close(), model?.close()]));

test('a rehearsal of 500 mails changes nothing and names the gap, and the learnt fact closes it', async () => {
	const testMailbox = await mailServers.testMailbox({ fromAddress: DEFAULT_USER });
	const credentials = {
		...testMailbox.credential,
		...(await n8n.createCredential('openAiApi', model.credential)),
	};
	await fillHistory(testMailbox.account, 500);
	const folders = () =>
		Promise.all(['INBOX', 'Sent', 'Drafts'].map((it) => testMailbox.account.messages(it)));
	const before = await folders();
	const notes = { content: FACTS, fileName: 'facts.md' };
	await asOwner(n8n, testMailbox.data, (run) => approveNotes(run, notes));
	const rehearse = async (isFirst: boolean) => {
		const json = example('rehearse', {
			Rehearsal: { parameters: { operation: 'run', maxMails: 500, mask: !isFirst } },
			Learn: { disabled: !isFirst },
		});
		const workflow = { ...withScriptedModel(json), settings: {} };
		return await (await n8n.createWorkflow(workflow, credentials)).run();
	};

	const first = await rehearse(true);

	expect(first.error).toBeUndefined();
	expect(first.json('Rehearsal')[0].rehearsal).toMatchObject({
		mails: 500,
		answeredByPerson: 400,
		routes: { answer: 200, person: 300 },
		missing: [{ topic: 'Gift wrapping', wouldAnswer: 200 }, { mails: 100 }],
		stale: [{ ours: '$5', theirs: '$6', mails: 100 }],
	});
	expect(first.items('Rehearsal')[0].binary?.data).toMatchObject({ fileName: 'rehearsal.html' });
	// 500 drafts, 200 reviews, 1 call for the topics and 10 to learn, of which n8n keeps about one for each percent.
	expect(model.requests).toHaveLength(711);
	expect(first.data.runData['Chat Model'].length).toBeGreaterThan(90);
	expect(first.data.runData['Chat Model'].length).toBeLessThan(115);
	expect(first.json('Learn', 1)).toMatchObject([{ new: WRAPPING, status: 'proposed' }]);

	await asOwner(n8n, testMailbox.data, approveAll);
	const second = await rehearse(false);

	expect(second.json('Rehearsal')[0].rehearsal.routes).toMatchObject({ answer: 400 });
	expect(await folders()).toEqual(before);
	const digest = await runNode(n8n, credentials, 'replyLedger', { operation: 'digest' });
	expect(digest).toMatchObject([{ received: 0, outcomes: {} }]);
}, 240_000);

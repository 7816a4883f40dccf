import fs from 'node:fs';
import path from 'node:path';
import { simpleParser } from 'mailparser';
import { approveAll } from '../../scripts/approve-notes';
import { addFact } from '../../src/flows/facts/decide';
import { CONFIRMED } from '../../testkit/reply-chain';
import { planFor } from '../../testkit/scripted-model';
import {
	chain,
	chatModelNode,
	connect,
	node,
	outputOf,
	sharedN8n,
	startModelServer,
} from '../../testkit/real';
import { MailServers } from '../../testkit/real/mail/mail-servers';
import { asOwner, START } from './owner';

const n8n = sharedN8n();
const TRACKING = 'You can track your order at https://books.example.org/track.';
const QUOTED = { wording: 'quoted' };
const PDF = Buffer.from('%PDF-1.4\n\x00\xff prices\r\n%%EOF', 'latin1');

/** Changes the bytes as they are on the wire, where a soft line break may part any word. */
const replacing = (old: string, fresh: string) => (raw: Buffer) =>
	Buffer.from(
		String(raw).replace(
			new RegExp([...old].map((sign) => sign.replace(/\W/, '\\$&')).join('(?:=\r\n)?')),
			fresh,
		),
	);

test('a reply with HTML, a logo and a PDF is sent once in its thread, and each change to a part shows', async () => {
	const mailServers = await MailServers.open(n8n);
	const model = await startModelServer(() => JSON.stringify(planFor(TRACKING)));
	try {
		const folder = path.join(n8n.home, '.n8n-files');
		fs.mkdirSync(folder, { recursive: true });
		const [logo, prices] = ['logo.png', 'prices.pdf'].map((name) => path.join(folder, name));
		fs.copyFileSync('docs/canvas.png', logo);
		fs.writeFileSync(prices, PDF);
		const [testMailbox, witness] = [await mailServers.testMailbox(), await mailServers.witness()];
		const options = { logo, attachments: { files: [{ path: prices, fact: 'track your order' }] } };
		const json = chain(
			node('Inbox', 'inboxTrigger'),
			node('Facts', 'factSheet', CONFIRMED),
			node('Draft', 'draftReply', QUOTED),
			node('Gate', 'citationGate', { options }),
			node('Send', 'sendReply', {
				mode: 'live',
				options: { witness: witness.account.user, sentCopy: 'always' },
			}),
			node('Readback', 'sentReadback', { source: 'witness' }),
		);
		connect(json, chatModelNode(), 'Draft', 'ai_languageModel');
		const modelCredential = await n8n.createCredential('openAiApi', model.credential);
		const workflow = await mailServers.activate(json, {
			...testMailbox.credential,
			...witness.credential,
			...modelCredential,
		});
		const filters = [
			undefined,
			replacing('</body>', '<p>Scanned.</p></body>'),
			replacing('"https://books.', '"https://click.'),
			replacing(PDF.toString('base64'), Buffer.from('%PDF other').toString('base64')),
		];

		for (const [at, filter] of filters.entries()) {
			mailServers.postfix.filter = filter;
			await testMailbox.account.deliver(testMailbox.question(at + 1));
			await workflow.waitForExecutions(at + 1);
		}

		const executions = await workflow.executions();
		expect(executions[0].error).toBeUndefined();
		expect(outputOf(executions, 'Readback', 0)).toMatchObject([
			{ readback: { evidence: 'witness' } },
		]);
		const kinds = outputOf(executions, 'Readback', 1).map(({ readback }) =>
			readback.differences.map(({ kind }) => kind),
		);
		expect(kinds).toEqual([['htmlPart'], ['htmlPart', 'link'], ['attachment']]);
		expect(mailServers.postfix.messages).toHaveLength(4);
		const sent = await simpleParser(mailServers.postfix.messages[0].raw);
		expect(sent.inReplyTo).toBe('<q1@example.com>');
		expect(sent.attachments).toMatchObject([
			{ related: true },
			{ contentType: 'application/pdf', content: PDF },
		]);
	} finally {
		await Promise.all([mailServers.close(), model.close()]);
	}
});

test('a translated reply has its signature, a quote and its copies; other mail is acknowledged and moved', async () => {
	const mailServers = await MailServers.open(n8n);
	const german = 'Die Lieferung kostet $5.';
	const model = await startModelServer(({ prompt }) => {
		if (!prompt.includes('## The mail'))
			return JSON.stringify({ facts: [{ id: 1, topic: 'Lieferung', text: german }] });
		const facts = prompt.includes('Question 1') ? [german] : [];
		return JSON.stringify({ route: 'answer', language: 'de', asks: [{ ask: 'it', facts }] });
	});
	try {
		const { account, credential, data, question } = await mailServers.testMailbox();
		const credentials = {
			...credential,
			...(await n8n.createCredential('openAiApi', model.credential)),
		};
		const fact = { topic: 'Delivery', text: 'Delivery costs $5 for all of the orders.' };
		await asOwner(n8n, data, (run) => addFact(run, 'Owner', fact));
		const translating = chain(START, node('Translate', 'proposeFacts', { operation: 'translate' }));
		connect(translating, chatModelNode(), 'Translate', 'ai_languageModel');
		const translated = await (await n8n.createWorkflow(translating, credentials)).run();
		expect(translated.error).toBeUndefined();
		await asOwner(n8n, data, approveAll);

		const options = {
			signature: 'The Quay Team',
			quoteLength: 100,
			ccDomains: 'example.com',
			bcc: 'archive@example.com',
			acknowledgement: 'We have your mail.',
		};
		const json = chain(
			node('Inbox', 'inboxTrigger', { startFrom: 'everything' }),
			node('Facts', 'factSheet'),
			node('Draft', 'draftReply', QUOTED),
			node('Gate', 'citationGate', { options }),
			node('Send', 'sendReply', { mode: 'live', options: { sentCopy: 'always' } }),
		);
		connect(json, chatModelNode(), 'Draft', 'ai_languageModel');
		connect(json, 'Gate', node('Flag', 'mailbox', { operation: 'flag' }), 1);
		connect(json, 'Flag', node('Move', 'mailbox', { operation: 'move', toFolder: 'Open' }));
		await account.createFolder('Open');
		await account.deliverMany([question(1, { headers: { Cc: 'bo@example.com' } }), question(2)]);

		const [execution] = await (await mailServers.activate(json, credentials)).waitForExecutions(1);
		await mailServers.postfix.drained();

		expect(execution.error).toBeUndefined();
		const sentTo = (address: string) =>
			mailServers.postfix.messages.find(({ to }) => to.includes(address))!;
		expect(sentTo('c1@example.com').to.toSorted()).toEqual([
			'archive@example.com',
			'bo@example.com',
			'c1@example.com',
		]);
		expect((await simpleParser(sentTo('c1@example.com').raw)).text).toContain(
			`${german}\n\nFreundliche Grüße\nThe Quay Team\n\n> `,
		);
		expect((await simpleParser(sentTo('c2@example.com').raw)).text).toContain('We have your mail.');
		expect(await account.messages('Open')).toMatchObject([
			{ flags: expect.arrayContaining(['\\Flagged']) },
		]);
	} finally {
		await Promise.all([mailServers.close(), model.close()]);
	}
});

import '../quick-keys';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Container } from '@n8n/di';
import { SecurityConfig } from '@n8n/config';
import { simpleParser } from 'mailparser';
import { question } from '../../testkit';
import { WorkflowHarness } from '../../testkit/workflow-harness';
import { node } from '../../testkit/engine';
import { replyChain } from '../../testkit/reply-chain';
import { planFor } from '../../testkit/scripted-model';

const FACTS = `# Harbour Books
## Prices
- Our list is attached, and is at https://books.example.org/prices.
## Hours
- We are open Monday to Friday.
## Signature
- The team at Harbour Books
- 3 Quay Road`;

let harness: WorkflowHarness;
let folder: string;
beforeEach(async () => {
	harness = await WorkflowHarness.open();
	folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-files-')));
	Container.get(SecurityConfig).restrictFileAccessTo = folder;
});
afterEach(async () => {
	await harness.close();
	fs.rmSync(folder, { recursive: true });
});

function file(name: string, content: string | Buffer) {
	fs.writeFileSync(path.join(folder, name), content);
	return path.join(folder, name);
}

/** Question n is answered with fact n. */
async function run(options: object, mails = [question(1)], Between = (json) => json) {
	const json = replyChain(
		{ facts: { factsText: FACTS }, draft: { wording: 'quoted' }, gate: { options } },
		node('Between', 'test.between'),
		node('Send', 'sendReply', { mode: 'live' }),
		node('Readback', 'sentReadback'),
	);
	const facts = [...FACTS.matchAll(/^- (.*)/gm)].map(([, text]) => text);
	harness.model.plan = ({ subject }) => planFor(facts[Number(subject.at(-1)) - 1]);
	harness.smtp.onMessage ??= ({ raw }) => harness.inbox.deliver(raw, { folder: 'Sent' });
	return await harness.receive(harness.load(json, { standIns: { Between } }), ...mails);
}

const sent = (at = 0) => simpleParser(harness.smtp.messages[at].raw, { keepCidLinks: true });

test('a file goes with its fact, as it was when the gate approved', async () => {
	const prices = file('Preisliste für 2027.txt', 'old\nprices\n');
	const attachments = {
		files: [{ path: prices, fact: 'prices' }, { path: file('terms.pdf', '%PDF') }],
	};
	const replaceFile = (json) => (fs.writeFileSync(prices, 'new'), json);

	const execution = await run(
		{ attachments, logo: file('logo.png', 'PNG') },
		[question(1), question(2)],
		replaceFile,
	);

	const [first, second] = [await sent(0), await sent(1)];
	expect(first.attachments.map(({ filename, content }) => [filename, String(content)])).toEqual([
		['logo.png', 'PNG'],
		['Preisliste für 2027.txt', 'old\nprices\n'],
		['terms.pdf', '%PDF'],
	]);
	expect(first.html).toContain('<a href="https://books.example.org/prices">');

	expect(first.html).toContain('src="cid:logo@safe-reply"');
	expect(second.attachments.map(({ filename }) => filename)).toEqual(['logo.png', 'terms.pdf']);
	expect(execution.json('Readback', 0)).toHaveLength(2);
});

test('Cc is kept for the listed domains, Bcc is hidden, and the mail is quoted up to the limit', async () => {
	const headers = { Cc: 'bo@partner.example, eve@notpartner.example' };
	const options = {
		ccDomains: 'partner.example',
		bcc: 'archive@example.org',
		quoteLength: 11,
		signatureHeading: 'Signature',
	};

	const execution = await run(options, [question(2, { headers, text: 'Open?\n\nTell me now.' })]);

	expect(harness.smtp.messages[0].to).toEqual([
		'c2@example.com',
		'bo@partner.example',
		'archive@example.org',
	]);
	expect(String(harness.smtp.messages[0].raw)).not.toContain('archive@');
	expect((await sent()).text).toMatch(
		/\nThe team at Harbour Books\n3 Quay Road\n\n> Open\?\n>\n> Tell \[…\]\n$/,
	);
	expect(execution.json('Readback', 0)).toHaveLength(1);
});

test("the credential's domains apply to a Bcc too", async () => {
	harness.credential.allowedRecipientDomains = 'example.com';

	const execution = await run({ bcc: 'archive@example.org' });

	expect(execution.json('Send', 1)).toMatchObject([{ send: { reason: 'recipientNotAllowed' } }]);
});

test.each([
	[() => ({ signature: '={{ $json.sig }}' }), 'Signature cannot be an expression'],
	[
		() => ({ attachments: { files: [{ path: '={{ $json.path }}' }] } }),
		'File Path cannot be an expression',
	],
	[() => ({ attachments: { files: [{ path: __filename }] } }), 'could not be read'],
	[
		() => ({ attachments: { files: [{ path: file('a.pdf', 'a'), fact: 'vouchers' }] } }),
		'would never be sent',
	],
	[
		() => ({ attachments: { files: [{ path: file('a.pdf', Buffer.alloc(11 * 2 ** 20)) }] } }),
		'over 10 MB',
	],
	[() => ({ logo: file('logo.svg', '<svg/>') }), 'a PNG, JPEG or GIF'],
	[() => ({ signatureHeading: 'Footer' }), 'nothing under a heading "Footer"'],
])('a bad setting is an error, and nothing is sent: %#', async (options, message) => {
	const execution = await run(options());

	expect(execution.error?.message).toContain(message);
	expect(harness.smtp.messages).toEqual([]);
});

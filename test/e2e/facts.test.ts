import fs from 'node:fs';
import path from 'node:path';
import { approveAll } from '../../scripts/approve-notes';
import { createCredentials, startPlayground } from '../../scripts/playground';
import { question } from '../../testkit';
import { paragraph, wordFile } from '../../testkit/word-file';
import { chain, chatModelNode, connect, node, sharedN8n } from '../../testkit/real';
import { replyChain } from '../../testkit/reply-chain';
import { asOwner, START } from './owner';

const n8n = sharedN8n();
const FACT = 'Crème brûlée costs €6.';

function drafts(...replies: string[]) {
	const jsCode = `return ${JSON.stringify(replies.map((reply) => ({ reply, facts: [FACT] })))};`;
	return node('Drafts', 'n8n-nodes-base.code', { jsCode }, { typeVersion: 2 });
}

/** As Notepad saves it under "Unicode". */
function savedFile(folder: string): string {
	const file = path.join(n8n.home, folder, 'facts.md');
	fs.mkdirSync(path.dirname(file), { recursive: true });
	fs.writeFileSync(file, `\uFEFF# Café\r\n* ${FACT}\r\nINTERNAL: It is bought in.\r\n`, 'utf16le');
	return file;
}

const run = async (...nodes) => (await n8n.createWorkflow(chain(START, ...nodes))).run();

test.each(['file', 'binary'])('facts from a %s reach the gate past a Code node', async (source) => {
	const file = savedFile('.n8n-files');
	const reader = node('Read', 'n8n-nodes-base.readWriteFile', { fileSelector: file });
	const execution = await run(
		...(source === 'binary' ? [reader] : []),
		node('Facts', 'factSheet', { factSource: source, factsFile: file, confirmed: true }),
		drafts(FACT, FACT.replace('6', '4')),
		node('Gate', 'citationGate', { onHold: 'repair', options: { signOffs: 'Café' } }),
	);

	expect(execution.error).toBeUndefined();
	expect(execution.json('Gate').map(({ gate }) => [gate.reply, gate.repaired])).toEqual([
		[FACT, false],
		[expect.stringContaining(`\n\n${FACT}\n\n`), true],
	]);
});

test("a file outside n8n's file access rules is refused", async () => {
	const execution = await run(
		node('Facts', 'factSheet', {
			factSource: 'file',
			factsFile: savedFile('elsewhere'),
			confirmed: true,
		}),
	);

	expect(execution.error?.message).toMatch(/could not be read.*N8N_RESTRICT_FILE_ACCESS_TO/s);
});

test('a Word file is read in a thread of the installed package', async () => {
	const file = path.join(path.dirname(savedFile('.n8n-files')), 'facts.docx');
	fs.writeFileSync(file, await wordFile(paragraph(FACT) + paragraph('INTERNAL: It is bought in.')));
	const execution = await run(
		node('Facts', 'factSheet', { factSource: 'file', factsFile: file, confirmed: true }),
		drafts(FACT),
		node('Gate', 'citationGate'),
	);

	expect(execution.json('Facts')).toMatchObject([{ facts: { count: 1, withheld: 1 } }]);
	expect(execution.json('Gate')).toMatchObject([{ gate: { reply: FACT } }]);
});

test('a PDF and an Excel sheet answer mail once their facts are approved, and no sooner', async () => {
	const to = 'imports@otterbrook.example';
	const playground = await startPlayground(to);
	try {
		const { inbox, model, mailbox } = playground;
		const credentials = await createCredentials(n8n, playground);
		const folder = path.dirname(savedFile('.n8n-files'));
		for (const name of ['prices.pdf', 'prices.xlsx'])
			fs.copyFileSync(`test/authoring/fixtures/${name}`, path.join(folder, name));
		const importing = chain(
			START,
			node('Read', 'n8n-nodes-base.readWriteFile', { fileSelector: `${folder}/prices.{pdf,xlsx}` }),
			node('Import', 'proposeFacts', { operation: 'import' }),
		);
		connect(importing, chatModelNode(), 'Import', 'ai_languageModel');
		const texts = ['Do I bring a passport?', 'What is a city bike?'];
		await inbox.recreate(texts.map((text, n) => question(n, { text, to })));
		const json = replyChain({ facts: { factSource: 'approved' }, model: chatModelNode() });
		const answering = await n8n.createWorkflow(json, credentials);

		const imported = await (await n8n.createWorkflow(importing, credentials)).run();
		const calls = model.requests.length;
		const before = await answering.run();
		expect(model.requests).toHaveLength(calls);
		await asOwner(n8n, mailbox, approveAll);
		const after = await answering.run();

		expect(imported.error).toBeUndefined();
		expect(imported.json('Import').map(({ proposals }) => proposals.source)).toEqual([
			'prices.pdf',
			'prices.xlsx',
		]);
		expect(before.json('Gate', 1).map(({ gate }) => gate.rules)).toEqual([
			['noFacts'],
			['noFacts'],
		]);
		expect(after.json('Gate').map(({ reply }) => reply)).toEqual([
			expect.stringContaining('City bike | $27.50 | 25%'),
			expect.stringContaining('Bring a passport.'),
		]);
	} finally {
		await playground.close();
	}
});

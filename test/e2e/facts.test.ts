import fs from 'node:fs';
import path from 'node:path';
import { paragraph, wordFile } from '../../testkit/word-file';
import { chain, node, sharedN8n } from '../../testkit/real';

const n8n = sharedN8n();
const FACT = 'Crème brûlée costs €6.';
const start = node('Start', 'n8n-nodes-base.manualTrigger');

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

const run = async (...nodes) => (await n8n.createWorkflow(chain(start, ...nodes))).run();

test.each(['file', 'binary'])('facts from a %s reach the gate past a Code node', async (source) => {
	const file = savedFile('.n8n-files');
	const reader = node('Read', 'n8n-nodes-base.readWriteFile', { fileSelector: file });
	const execution = await run(
		...(source === 'binary' ? [reader] : []),
		node('Facts', 'factSheet', { factSource: source, factsFile: file }),
		drafts(FACT, FACT.replace('6', '4')),
		node('Gate', 'citationGate', { onHold: 'repair', options: { signOffs: 'Café' } }),
	);

	expect(execution.error).toBeUndefined();
	expect(execution.json('Gate').map(({ gate }) => [gate.reply, gate.repaired])).toEqual([
		[FACT, false],
		[FACT, true],
	]);
});

test("a file outside n8n's file access rules is refused", async () => {
	const execution = await run(
		node('Facts', 'factSheet', { factSource: 'file', factsFile: savedFile('elsewhere') }),
	);

	expect(execution.error?.message).toMatch(/could not be read.*N8N_RESTRICT_FILE_ACCESS_TO/s);
});

test('a Word file is read in a thread of the installed package', async () => {
	const file = path.join(path.dirname(savedFile('.n8n-files')), 'facts.docx');
	fs.writeFileSync(file, await wordFile(paragraph(FACT) + paragraph('INTERNAL: It is bought in.')));
	const execution = await run(
		node('Facts', 'factSheet', { factSource: 'file', factsFile: file }, { typeVersion: 2 }),
		drafts(FACT),
		node('Gate', 'citationGate'),
	);

	expect(execution.json('Facts')).toMatchObject([{ facts: { count: 1, withheld: 1 } }]);
	expect(execution.json('Gate')).toMatchObject([{ gate: { reply: FACT } }]);
});

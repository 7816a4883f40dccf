import fs from 'node:fs';
import path from 'node:path';
import { chain, node, sharedN8n } from './support';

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

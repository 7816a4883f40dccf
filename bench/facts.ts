import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { loadFacts } from '../src/facts/fact-sheet';
import { loadSources, prepareFacts } from '../src/flows/facts';
import { openStore } from '../src/store/open';
import { paragraph, wordFile } from '../testkit/word-file';

const sentence = (n: number): string =>
	`Item ${n} of our range is kept on the upper floor and costs $${n % 900} for each working day.`;
const repeat = (count: number, line: (n: number) => string): string[] =>
	Array.from({ length: count }, (_, n) => line(n));

async function measure(work: () => unknown): Promise<string> {
	const delay = monitorEventLoopDelay({ resolution: 1 });
	delay.enable();
	await setTimeout(20);
	const started = performance.now();
	await work();
	const took = performance.now() - started;
	await setTimeout(20);
	delay.disable();
	return `longest stall ${(delay.max / 1e6).toFixed(0)} ms, ${(took / 1000).toFixed(1)} s in all`;
}

/** Loads and stores a file of each format near its limit, as Fact Sheet does. */
export async function benchFacts(): Promise<string[]> {
	const markdown = repeat(20_000, (n) => `- ${sentence(n)}`).join('\n');
	const files = {
		'facts.md': markdown,
		'facts.csv': ['Question,Answer', ...repeat(18_000, (n) => `What is ${n}?,${sentence(n)}`)].join(
			'\n',
		),
		'facts.html': repeat(20_000, (n) => `<p>${sentence(n)}</p>`).join(''),
		'facts.docx': await wordFile(repeat(20_000, (n) => paragraph(sentence(n))).join('')),
	};
	const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-bench-'));
	const store = await openStore({ folder });
	const lines: string[] = [];
	try {
		for (const [fileName, text] of Object.entries(files)) {
			const content = Buffer.from(text);
			const result = await measure(async () => {
				const loaded = await loadSources([{ content, fileName }], []);
				await prepareFacts({ store, actor: {} }, loaded, undefined, { quote: false });
			});
			lines.push(
				`${fileName}, ${(content.length / 1e6).toFixed(1)} MB: ${result} (target under 100 ms)`,
			);
		}
		lines.push(
			`baseline, facts.md on the main thread: ${await measure(() => loadFacts(markdown))}`,
		);
	} finally {
		await store.close();
		fs.rmSync(folder, { recursive: true, force: true });
	}
	return lines;
}

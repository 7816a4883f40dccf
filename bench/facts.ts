import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { loadFacts, readFacts, type Source } from '../src/facts/fact-sheet';
import { searchFacts, searchSections } from '../src/facts/search';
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

/** Reads sources of each format near the limit of 20,000 facts, and searches them for the first time. */
export async function benchFacts(): Promise<string[]> {
	const markdown = repeat(20_000, (n) => `- ${sentence(n)}`).join('\n');
	const file = (fileName: string, content: string | Buffer): Source[] => [
		{ fileName, content: Buffer.from(content) },
	];
	const page = (at: number): Source => ({
		content: `<html><nav>${'<a href="/a">Menu</a>'.repeat(4000)}</nav><h1>Page ${at}</h1>${repeat(40, (n) => `<p>${sentence(40 * at + n)}</p>`).join('')}`,
		link: `https://help.example/${at}`,
	});
	const sets: Record<string, () => Source[] | Promise<Source[]>> = {
		Markdown: () => file('facts.md', markdown),
		CSV: () =>
			file(
				'facts.csv',
				['Question,Answer', ...repeat(20_000, (n) => `${n}?,${sentence(n)}`)].join('\n'),
			),
		HTML: () => file('facts.html', repeat(20_000, (n) => `<p>${sentence(n)}</p>`).join('')),
		Word: async () =>
			file('facts.docx', await wordFile(repeat(20_000, (n) => paragraph(sentence(n))).join(''))),
		'500 pages': () => Array.from({ length: 500 }, (_, at) => page(at)),
	};
	const lines: string[] = [];
	for (const [name, make] of Object.entries(sets)) {
		const sources = await make();
		const size = sources.reduce((sum, { content }) => sum + content.length, 0);
		const result = await measure(async () => {
			const sheet = await readFacts(sources);
			await searchSections(sheet, sentence(7));
			await searchFacts(sheet, sentence(7));
		});
		lines.push(`${name}, ${(size / 1e6).toFixed(1)} MB: ${result} (target under 100 ms)`);
	}
	return [
		...lines,
		`baseline, Markdown on the main thread: ${await measure(() => loadFacts(markdown, { fileName: 'facts.md' }))}`,
	];
}

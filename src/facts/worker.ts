import { setImmediate as nextTurn } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { MINUTE } from '../duration';
import { Problem } from '../problem';
import { Assembly, type Settings } from './assemble';
import type { Fact, FactSheet } from './fact';
import type { Source } from './source';

/** The facts come as slices of JSON, since copying them in one piece would stall the receiver. */
type Answer =
	{ sheet: FactSheet; slices: Uint8Array<ArrayBuffer>[] } | { code: string; message: string };

const SLICE_FACTS = 500;
const MEMORY_LIMIT_MB = 1024;

/** Reads in a thread of its own, while n8n goes on serving. */
export async function readInWorker(sources: Source[], factSettings: Settings): Promise<FactSheet> {
	const worker = new Worker(__filename, {
		workerData: { factSettings, count: sources.length },
		resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MB },
		// n8n's own flags, such as --inspect, are not for this thread. The source needs a compiler.
		execArgv: __filename.endsWith('.ts') ? ['--require', require.resolve('tsx/cjs')] : [],
	});
	const timer = setTimeout(() => void worker.terminate(), MINUTE);
	const tooHard = new Problem(
		'factFileTooComplex',
		'The facts could not be read within a minute and 1 GB of memory. Save them as plain text, or shorten them.',
	);
	const answered = new Promise<Answer>((resolve, reject) => {
		worker.once('message', resolve).once('exit', () => reject(tooHard));
		worker.once('error', (error: NodeJS.ErrnoException) =>
			reject(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooHard : error),
		);
	});
	const send = async (): Promise<void> => {
		for (const source of sources) await nextTurn(worker.postMessage(source));
	};
	const [answer] = await Promise.all([answered, send()]).finally(() => {
		clearTimeout(timer);
		return worker.terminate();
	});
	if ('code' in answer) throw new Problem(answer.code, answer.message);
	for (const slice of answer.slices) {
		await nextTurn();
		answer.sheet.facts.push(...(JSON.parse(new TextDecoder().decode(slice)) as Fact[]));
	}
	return answer.sheet;
}

async function answer(sources: Source[]): Promise<void> {
	try {
		const sheet = await new Assembly(sources, workerData.factSettings).read();
		const slices = [];
		while (sheet.facts.length)
			slices.push(new TextEncoder().encode(JSON.stringify(sheet.facts.splice(0, SLICE_FACTS))));
		parentPort?.postMessage(
			{ sheet, slices },
			slices.map(({ buffer }) => buffer),
		);
	} catch (error) {
		if (!(error instanceof Problem)) throw error;
		parentPort?.postMessage({ code: error.code, message: error.message });
	}
}

if (!isMainThread && workerData?.factSettings) {
	const sources: Source[] = [];
	parentPort?.on('message', ({ content, ...about }: Source) => {
		// A Buffer arrives as a plain byte array.
		sources.push({
			...about,
			content: typeof content === 'string' ? content : Buffer.from(content),
		});
		if (sources.length === workerData.count) void answer(sources);
	});
}

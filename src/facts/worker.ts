import { setImmediate } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { MINUTE } from '../duration';
import { Problem } from '../problem';
import { anyDocument, type Clock, type Source } from './formats/source';
import { readDocuments, type Reading, type ReadLine } from './reading';

export interface Job extends Clock {
	sources: Source[];
	sections: string[];
}

/** The lines are handed over as slices of JSON, since copying them in one piece would stall the reader. */
type Answer =
	| { reading: Omit<Reading, 'lines'>; slices: Uint8Array<ArrayBuffer>[] }
	| { problem: { code: string; message: string } };

const SLICE_LINES = 500;
const TIME_LIMIT = MINUTE;
const MEMORY_LIMIT_MB = 1024;

export async function readSources({ sources, sections, ...clock }: Job): Promise<Reading> {
	const documents = [];
	for (const source of sources) {
		try {
			documents.push({ ...(await anyDocument(source, clock)), name: source.fileName });
		} catch (error) {
			if (sources.length === 1 || !(error instanceof Problem) || !source.fileName) throw error;
			throw new Problem(error.code, `${source.fileName}: ${error.message}`);
		}
	}
	return readDocuments(documents, sections, clock.today);
}

/** Reads in a thread of its own, while n8n goes on serving. */
export async function readInWorker(factJob: Job): Promise<Reading> {
	const worker = new Worker(__filename, {
		workerData: { factJob },
		resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MB },
		// n8n's own flags, such as --inspect, are not for this thread. The source needs a compiler.
		execArgv: __filename.endsWith('.ts') ? ['--require', require.resolve('tsx/cjs')] : [],
	});
	const timer = setTimeout(() => void worker.terminate(), TIME_LIMIT);
	const tooHard = new Problem(
		'factFileTooComplex',
		'The fact file could not be read within a minute and 1 GB of memory. Save it as plain text, or shorten it.',
	);
	const answer = await new Promise<Answer>((resolve, reject) => {
		worker.once('message', resolve).once('exit', () => reject(tooHard));
		worker.once('error', (error: NodeJS.ErrnoException) =>
			reject(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooHard : error),
		);
	}).finally(() => {
		clearTimeout(timer);
		return worker.terminate();
	});
	if ('problem' in answer) throw new Problem(answer.problem.code, answer.problem.message);
	const lines: ReadLine[] = [];
	for (const slice of answer.slices) {
		await setImmediate();
		lines.push(...(JSON.parse(new TextDecoder().decode(slice)) as ReadLine[]));
	}
	await setImmediate();
	return { ...answer.reading, lines };
}

async function answer(job: Job): Promise<Answer> {
	// A Buffer arrives as a plain byte array.
	const sources = job.sources.map(({ content, ...rest }) => ({
		...rest,
		content: typeof content === 'string' ? content : Buffer.from(content),
	}));
	try {
		const { lines, ...reading } = await readSources({ ...job, sources });
		const slices = Array.from({ length: Math.ceil(lines.length / SLICE_LINES) }, (_, at) =>
			new TextEncoder().encode(
				JSON.stringify(lines.slice(at * SLICE_LINES, (at + 1) * SLICE_LINES)),
			),
		);
		return { reading, slices };
	} catch (error) {
		if (error instanceof Problem) return { problem: { code: error.code, message: error.message } };
		throw error;
	}
}

if (!isMainThread && workerData?.factJob) {
	void answer(workerData.factJob).then((result) =>
		parentPort?.postMessage(
			result,
			'slices' in result ? result.slices.map(({ buffer }) => buffer) : [],
		),
	);
}

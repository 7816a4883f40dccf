import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { batchesOf } from '../batches';
import { MINUTE } from '../duration';
import { Problem } from '../problem';
import type * as AnyFile from './files/any-file';
import { isPdf, isZip, type Source } from './files/source';
import { assertWithin, MAX_FILE_BYTES } from './limits';
import { type Line, linesOf } from './lines';
import { eachInTurns } from '../turns';

/** The lines come as slices of JSON, since copying them in one piece would stall the reader. */
type Answer = { slices: string[] } | { code: string; message: string };

const SHORT_TEXT = 20_000;
const MEMORY_MB = 1024;

async function read(source: Source): Promise<Line[]> {
	const { readBlocks }: typeof AnyFile = require('./files/any-file');
	return linesOf(await readBlocks(source));
}

/** Any file as lines of text. All but a short text is read in a thread, while n8n goes on serving. */
export async function readLines({ content, fileName }: Source): Promise<Line[]> {
	assertWithin(content.length, MAX_FILE_BYTES, 'bytes');
	// These can be much longer once they are read, as can a table whose cells span others.
	const isPacked =
		isPdf(content) || isZip(content) || /span=/i.test(content.slice(0, SHORT_TEXT).toString());
	if (content.length <= SHORT_TEXT && !isPacked) {
		return await read({ content, fileName }).catch((error: unknown) => {
			// Markup can be nested deeper than the stack.
			throw error instanceof RangeError ? tooComplex() : error;
		});
	}
	const worker = new Worker(__filename, {
		workerData: { importedSource: { content, fileName } },
		resourceLimits: { maxOldGenerationSizeMb: MEMORY_MB },
		// n8n's own flags, such as --inspect, are not for this thread. The source needs a compiler.
		execArgv: __filename.endsWith('.ts') ? ['--require', require.resolve('tsx/cjs')] : [],
	});
	const timer = setTimeout(() => void worker.terminate(), MINUTE);
	const answer = await new Promise<Answer>((resolve, reject) => {
		worker.once('message', resolve).once('exit', () => reject(tooComplex()));
		worker.once('error', (error: NodeJS.ErrnoException) => {
			const isSpent = error.code === 'ERR_WORKER_OUT_OF_MEMORY' || error.name === 'RangeError';
			reject(isSpent ? tooComplex() : error);
		});
	}).finally(() => {
		clearTimeout(timer);
		return worker.terminate();
	});
	if ('code' in answer) throw new Problem(answer.code, answer.message);
	const lines: Line[] = [];
	await eachInTurns(answer.slices, (slice) => lines.push(...(JSON.parse(slice) as Line[])));
	return lines;
}

function tooComplex(): Problem {
	return new Problem(
		'sourceTooComplex',
		'The source is too intricate to read within a minute and 1 GB of memory. Save it as plain text or CSV, or split it.',
	);
}

async function answer({ content, fileName }: Source): Promise<Answer> {
	try {
		// A Buffer arrives as a plain byte array.
		const bytes = typeof content === 'string' ? content : Buffer.from(content);
		const lines = await read({ content: bytes, fileName });
		return { slices: batchesOf(lines, 500).map((slice) => JSON.stringify(slice)) };
	} catch (error) {
		if (error instanceof Problem) return { code: error.code, message: error.message };
		throw error;
	}
}

if (!isMainThread && workerData?.importedSource) {
	void answer(workerData.importedSource).then((result) => parentPort?.postMessage(result));
}

import type { IExecuteFunctions } from 'n8n-workflow';
import { Problem } from '../../src/problem';

/** Reads under n8n's own rules for files. It stops soon after `maxBytes`, and the caller refuses. */
export async function readLocalFile(
	{ helpers }: IExecuteFunctions,
	path: string,
	maxBytes: number,
	code: string = 'fileUnreadable',
): Promise<Buffer> {
	const chunks: Buffer[] = [];
	let bytes = 0;
	try {
		for await (const chunk of await helpers.createReadStream(await helpers.resolvePath(path))) {
			chunks.push(chunk as Buffer);
			bytes += (chunk as Buffer).length;
			if (bytes > maxBytes) break;
		}
	} catch (error) {
		throw new Problem(
			code,
			`The file "${path}" could not be read: ${(error as Error).message} Check the path, and that it lies in a folder that N8N_RESTRICT_FILE_ACCESS_TO allows.`,
		);
	}
	return Buffer.concat(chunks);
}

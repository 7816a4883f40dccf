import fs from 'node:fs';

/** A file of any size, line by line. Windows PowerShell saves redirected output as UTF-16. */
export async function* fileLines(file: string): AsyncGenerator<string> {
	let decoder: InstanceType<typeof TextDecoder> | undefined;
	let unfinished = '';
	for await (const chunk of fs.createReadStream(file) as AsyncIterable<Buffer>) {
		decoder ??= new TextDecoder(encodingOf(chunk));
		const lines = decoder.decode(chunk, { stream: true }).split(/[\r\n]/);
		lines[0] = unfinished + lines[0];
		unfinished = lines.pop() as string;
		yield* lines;
	}
	yield unfinished;
}

function encodingOf(start: Buffer): string {
	const mark = start.toString('hex', 0, 2);
	return mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8';
}

import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { SplitterChunk } from '@zone-eu/mailsplit';
import { mailsplit } from '../libraries';
import { MAX_HEADER_BYTES, MAX_LINES, MAX_PART_DEPTH, MAX_PARTS } from '../limits';
import { Headers } from './headers';
import { isMultipart, newPart, type Part } from './part';

type MimeNode = Extract<SplitterChunk, { type: 'node' }>;

interface Entry {
	part: Part;
	depth: number;
	chunks: Buffer[];
}

const SLICE_BYTES = 32 * 1024;
/** All part headers together, since each byte of them is parsed twice. */
const MAX_ALL_HEADER_BYTES = 4 * MAX_HEADER_BYTES;
/** mailsplit's code for a limit that was passed. */
const LIMIT_CODE = 'EMAXLEN';

export function isLimitError(error: unknown): boolean {
	return (error as { code?: string } | undefined)?.code === LIMIT_CODE;
}

function limitError(): Error {
	return Object.assign(new Error('The message passes a limit.'), { code: LIMIT_CODE });
}

/** Builds the MIME tree with mailparser's splitter, a slice to a turn of the event loop. */
export async function splitParts(message: Buffer): Promise<Part> {
	const entries = await collectEntries(message);
	for (const [node, { part, chunks }] of entries) {
		if (part.children.length > 0) continue;
		// A boundary that never comes leaves the text in the preamble.
		if (isMultipart(part)) part.type = 'text/plain';
		part.content = await decodeTransfer(node, Buffer.concat(chunks));
	}
	const [root] = entries.values();
	return root.part;
}

async function collectEntries(message: Buffer): Promise<Map<MimeNode, Entry>> {
	const entries = new Map<MimeNode, Entry>();
	let headerBytes = 0;

	function open(node: MimeNode): void {
		const parent = node.parentNode ? entries.get(node.parentNode) : undefined;
		const depth = parent ? parent.depth + 1 : 0;
		const block = node.getHeaders();
		headerBytes += block.length;
		if (depth > MAX_PART_DEPTH || headerBytes > MAX_ALL_HEADER_BYTES) throw limitError();
		const part = newPart(new Headers(block), parent?.part);
		if (part.headers.overflowed) throw limitError();
		parent?.part.children.push(part);
		entries.set(node, { part, depth, chunks: [] });
	}

	const splitter = new (mailsplit().Splitter)({
		ignoreEmbedded: true,
		maxChildNodes: MAX_PARTS,
		maxHeadSize: 2 * MAX_HEADER_BYTES,
	});
	const source = Readable.from(limitLines(slices(message)));
	source.on('error', (error) => splitter.destroy(error));
	try {
		for await (const chunk of source.pipe(splitter) as AsyncIterable<SplitterChunk>) {
			if (chunk.type === 'node') open(chunk);
			else entries.get(chunk.node)?.chunks.push(chunk.value);
		}
	} finally {
		source.destroy();
	}
	return entries;
}

async function decodeTransfer(node: MimeNode, encoded: Buffer): Promise<Buffer> {
	if (node.encoding !== 'base64' && node.encoding !== 'quoted-printable') return encoded;
	const chunks: Buffer[] = [];
	const decoder = node.getDecoder().on('data', (chunk: Buffer) => chunks.push(chunk));
	await pipeline(slices(encoded), decoder);
	return Buffer.concat(chunks);
}

async function* slices(bytes: Buffer): AsyncGenerator<Buffer> {
	for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
		await nextTurn();
		yield bytes.subarray(start, start + SLICE_BYTES);
	}
}

async function* limitLines(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
	let lines = 0;
	for await (const slice of source) {
		for (let at = slice.indexOf(0x0a); at >= 0; at = slice.indexOf(0x0a, at + 1)) lines++;
		if (lines > MAX_LINES) throw limitError();
		yield slice;
	}
}

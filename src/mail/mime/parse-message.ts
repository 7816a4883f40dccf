import type { Transform } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { SplitterChunk } from '@zone-eu/mailsplit';
import { bodyOffset } from '../identity';
import { loadParsers, mailsplit } from '../libraries';
import * as limits from '../limits';
import { Headers } from './headers';
import { isInlineText, isMultipart, leavesOf, newPart, type Part } from './part';

export interface ParsedMessage {
	/** After a fault it has headers and no content. */
	root: Part;
	fault?: 'tooLarge' | 'unreadable';
}

const SLICE_BYTES = 64 * 1024;
const IDENTITY_ENCODING = /^(7bit|8bit|binary|)$/i;
/** One of these tells mail from other text that has a colon in it. */
const MAIL_FIELDS = ['from', 'to', 'subject', 'date', 'message-id', 'received', 'content-type'];
const MIME_FIELDS = ['content-type', 'content-transfer-encoding'];
/** With the splitter's code for a limit that was passed. */
const TOO_LARGE = Object.assign(new Error('The message passes a limit.'), { code: 'EMAXLEN' });

export async function parseMessage(raw: Buffer): Promise<ParsedMessage> {
	await loadParsers();
	const message = asSent(raw);
	const bodyStart = bodyOffset(message);
	const headers = new Headers(message.subarray(0, bodyStart));
	const root = newPart(headers);

	if (raw.length > limits.MAX_MESSAGE_BYTES) return { root, fault: 'tooLarge' };
	if (!MAIL_FIELDS.some((name) => headers.has(name))) return { root, fault: 'unreadable' };
	if (bodyStart >= limits.MAX_HEADER_BYTES || headers.fields.length > limits.MAX_HEADER_FIELDS) {
		return { root, fault: 'tooLarge' };
	}
	const whole = { ...root, content: message.subarray(bodyStart) };
	// With nothing to split or decode, the streams would be most of the cost.
	if (!isMultipart(root) && IDENTITY_ENCODING.test(headers.get('content-transfer-encoding'))) {
		return { root: whole };
	}
	try {
		const parsed = await parseParts(whole);
		// The splitter drops what stands in a part whose boundary never comes.
		const leaves = leavesOf(parsed);
		const isLost = leaves.some(isMultipart) && !leaves.some(isInlineText);
		if (isLost) parsed.children.unshift({ ...whole, type: 'text/plain' });
		return { root: parsed };
	} catch (error) {
		const isLimit = (error as { code?: string }).code === TOO_LARGE.code;
		return { root, fault: isLimit ? 'tooLarge' : 'unreadable' };
	}
}

/** A saved file may open with a byte order mark or blank lines, and end its lines in a bare CR. */
function asSent(raw: Buffer): Buffer {
	const opening = raw.toString('latin1', 0, 1000);
	const message = raw.subarray(/^(?:\xef\xbb\xbf)?[\r\n]*/.exec(opening)?.[0].length);
	if (opening.includes('\n') || !/\r./.test(opening)) return message;
	return Buffer.from(message.map((byte) => (byte === 0x0d ? 0x0a : byte)));
}

export async function parseParts({ headers, content }: Part): Promise<Part> {
	const splitter = new (mailsplit().Splitter)({
		ignoreEmbedded: true,
		maxChildNodes: limits.MAX_PARTS,
		maxHeadSize: limits.MAX_PART_HEADER_BYTES,
	});
	const root = newPart(headers);
	const nodes = new Map<
		unknown,
		{ part: Part; depth: number; decoder: Transform; bytes: Buffer[] }
	>();
	// The other fields have been read already.
	const head = MIME_FIELDS.map((name) => `${name}:${headers.raw(name)}\r\n`).join('');
	await pipeline(
		slices(Buffer.from(`${head}\r\n`, 'latin1'), content),
		splitter,
		async (chunks) => {
			for await (const chunk of chunks as AsyncIterable<SplitterChunk>) {
				if (chunk.type === 'body') nodes.get(chunk.node)?.decoder.write(chunk.value);
				if (chunk.type !== 'node') continue;
				const parent = nodes.get(chunk.parentNode);
				const depth = parent ? parent.depth + 1 : 0;
				if (depth > limits.MAX_PART_DEPTH) throw TOO_LARGE;
				const part = parent ? newPart(new Headers(chunk.getHeaders()), parent.part) : root;
				parent?.part.children.push(part);
				const decoder = chunk.getDecoder().on('error', (error) => splitter.destroy(error));
				const bytes: Buffer[] = [];
				nodes.set(chunk, {
					part,
					depth,
					decoder: decoder.on('data', (it) => bytes.push(it)),
					bytes,
				});
			}
		},
	);
	for (const { part, decoder, bytes } of nodes.values()) {
		await finished(decoder.end());
		part.content = Buffer.concat(bytes);
	}
	return root;
}

async function* slices(head: Buffer, body: Buffer): AsyncGenerator<Buffer> {
	yield head;
	for (let start = 0, lines = 0; start < body.length; start += SLICE_BYTES) {
		const slice = body.subarray(start, start + SLICE_BYTES);
		for (let at = slice.indexOf(0x0a); at >= 0; at = slice.indexOf(0x0a, at + 1)) lines++;
		if (lines > limits.MAX_LINES) throw TOO_LARGE;
		if (start > 0) await nextTurn();
		yield slice;
	}
}

import { setImmediate as nextTurn } from 'node:timers/promises';
import { loadParsers } from '../libraries';
import { MAX_HEADER_BYTES, MAX_MESSAGE_BYTES } from '../limits';
import { Headers, startsWithField } from './headers';
import { isMultipart, newPart, type Part } from './part';
import { isLimitError, splitParts } from './split-parts';

export type Fault = 'tooLarge' | 'unreadable';

export interface ParsedMessage {
	/** After a fault it has headers and no content. */
	root: Part;
	fault?: Fault;
}

const IDENTITY_ENCODING = /^(7bit|8bit|binary|)$/i;
/** One of these tells mail from other text that has a colon in it. */
const MAIL_FIELDS = ['from', 'to', 'subject', 'date', 'message-id', 'received', 'content-type'];

export async function parseMessage(raw: Buffer): Promise<ParsedMessage> {
	await loadParsers();
	const message = fromFirstField(raw.length > MAX_MESSAGE_BYTES ? raw : await withLineFeeds(raw));
	const bodyStart = findBody(message);
	const headers = new Headers(message.subarray(0, Math.min(bodyStart, MAX_HEADER_BYTES)));
	const root = newPart(headers);

	if (raw.length > MAX_MESSAGE_BYTES) return { root, fault: 'tooLarge' };
	if (!MAIL_FIELDS.some((name) => headers.has(name))) return { root, fault: 'unreadable' };
	if (bodyStart > MAX_HEADER_BYTES || headers.overflowed) return { root, fault: 'tooLarge' };

	// With nothing to split or decode, the splitter's streams would be most of the cost.
	if (!isMultipart(root) && IDENTITY_ENCODING.test(headers.get('content-transfer-encoding'))) {
		return { root: { ...root, content: message.subarray(bodyStart) } };
	}
	try {
		return { root: { ...(await splitParts(message)), headers } };
	} catch (error) {
		return { root, fault: isLimitError(error) ? 'tooLarge' : 'unreadable' };
	}
}

/** Old Mac software ends lines in a bare CR. */
async function withLineFeeds(raw: Buffer): Promise<Buffer> {
	if (raw.subarray(0, MAX_HEADER_BYTES).includes(0x0a) || !raw.includes(0x0d)) return raw;
	const copy = Buffer.from(raw);
	for (let at = 0; at < copy.length; at++) {
		if (copy[at] === 0x0d && copy[at + 1] !== 0x0a) copy[at] = 0x0a;
		if (at % MAX_HEADER_BYTES === 0) await nextTurn();
	}
	return copy;
}

/** A saved file may open with a byte order mark, blank lines or an mbox "From " line. */
function fromFirstField(raw: Buffer): Buffer {
	const opening = raw.toString('latin1', 0, 1000);
	const skipped = /^(?:\xef\xbb\xbf)?[\r\n]*(?:From [^:\n][^\n]*\n)?/.exec(opening)?.[0] ?? '';
	return startsWithField(opening.slice(skipped.length)) ? raw.subarray(skipped.length) : raw;
}

function findBody(message: Buffer): number {
	const searched = message.subarray(0, MAX_HEADER_BYTES);
	let lineStart = 0;
	do {
		if (searched[lineStart] === 0x0a) return lineStart + 1;
		if (searched[lineStart] === 0x0d && searched[lineStart + 1] === 0x0a) return lineStart + 2;
		lineStart = searched.indexOf(0x0a, lineStart) + 1;
	} while (lineStart > 0);
	return message.length;
}

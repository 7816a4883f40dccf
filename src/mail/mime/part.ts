import { libmime } from '../libraries';
import { decodeWords, type Headers } from './headers';

/** One node of a message's MIME tree. An attached message is a leaf. */
export interface Part {
	headers: Headers;
	type: string;
	params: Record<string, string | undefined>;
	filename: string;
	disposition: string;
	/** With the transfer encoding removed. */
	content: Buffer;
	children: Part[];
}

export function newPart(headers: Headers, parent?: Part): Part {
	const [type, disposition] = ['content-type', 'content-disposition'].map((name) =>
		libmime().parseHeaderValue(headers.get(name), { stripComments: true }),
	);
	// RFC 2046 section 5.1.5
	const defaultType = parent?.type === 'multipart/digest' ? 'message/rfc822' : 'text/plain';
	return {
		headers,
		type: /^[\w.+-]+\/[\w.+-]+/.exec(type.value || '')?.[0].toLowerCase() ?? defaultType,
		params: type.params,
		filename: decodeWords(disposition.params.filename || type.params.name || ''),
		disposition: (disposition.value || 'inline').toLowerCase(),
		content: Buffer.alloc(0),
		children: [],
	};
}

export function isMultipart(part: Part): boolean {
	return part.type.startsWith('multipart/');
}

export function leavesOf(part: Part): Part[] {
	return part.children.length > 0 ? part.children.flatMap(leavesOf) : [part];
}

/** Text that a mail client shows as the message, not as a file. */
export function isInlineText({ disposition, type }: Part): boolean {
	return /^(inline|reaction)$/.test(disposition) && /^text\/(plain|html)$/.test(type);
}

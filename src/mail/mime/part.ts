import type { Headers } from './headers';

/** One node of a message's MIME tree. An attached message is a leaf. */
export interface Part {
	headers: Headers;
	type: string;
	params: Record<string, string | undefined>;
	filename: string;
	/** Content-Disposition says that it is not to be shown inline. */
	attached: boolean;
	/** With the transfer encoding removed. */
	content: Buffer;
	children: Part[];
}

const MEDIA_TYPE = /^[\w.+-]+\/[\w.+-]+/;

export function newPart(headers: Headers, parent?: Part): Part {
	const { value, params } = headers.structured('content-type');
	const disposition = headers.structured('content-disposition');
	// RFC 2046 section 5.1.5
	const defaultType = parent?.type === 'multipart/digest' ? 'message/rfc822' : 'text/plain';
	return {
		headers,
		type: MEDIA_TYPE.exec(value)?.[0] ?? defaultType,
		params,
		filename: disposition.params.filename || params.name || '',
		attached: disposition.value !== '' && disposition.value !== 'inline',
		content: Buffer.alloc(0),
		children: [],
	};
}

export function isMultipart(part: Part): boolean {
	return part.type.startsWith('multipart/');
}

export function leavesOf(part: Part): Part[] {
	return isMultipart(part) ? part.children.flatMap(leavesOf) : [part];
}

/** Text that a mail client shows as the message, not as a file. */
export function isInlineText(part: Part): boolean {
	return !part.attached && (part.type === 'text/plain' || part.type === 'text/html');
}

import { createHash } from 'node:crypto';
import type { ReplyFile } from './reply';

/** Of the logo and all attachments together. Encoded, they stay under the 20 MB that most servers take. */
export const MAX_FILE_BYTES = 10 * 1024 * 1024;

/** One of the owner's files, as it was when the gate read it. */
export interface OwnerFile extends ReplyFile {
	content: Buffer;
}

export function digestOf(content: Buffer): string {
	return createHash('sha256').update(content).digest('hex');
}

export function ownerFile(name: string, content: Buffer, cid?: string): OwnerFile {
	const plainName = name.replace(/\p{C}/gu, '');
	return {
		name: plainName,
		digest: digestOf(content),
		size: content.length,
		...(cid && { cid }),
		content,
	};
}

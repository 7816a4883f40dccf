import type { MessageStructureObject } from 'imapflow';
import type { Attachment } from '../mail/message';
import type { ImapSession } from './session';

export interface AttachmentPart extends Attachment {
	/** The IMAP part number, such as `2` or `1.3`. */
	part: string;
	charset?: string;
}

/** From BODYSTRUCTURE, so nothing is downloaded; sizes are estimates. Null if the message is gone. */
export async function listAttachments(
	session: ImapSession,
	uid: number,
): Promise<AttachmentPart[] | null> {
	const messages = await session.run('describe a message', (client) =>
		client.fetchAll(String(uid), { uid: true, bodyStructure: true }, { uid: true }),
	);
	const structure = messages.find((message) => message.uid === uid)?.bodyStructure;
	return structure ? attachmentsIn(structure) : null;
}

function attachmentsIn(node: MessageStructureObject): AttachmentPart[] {
	if (node.type.startsWith('multipart/')) return (node.childNodes ?? []).flatMap(attachmentsIn);
	const name = node.dispositionParameters?.filename ?? node.parameters?.name;
	const isBody = ['text/plain', 'text/html'].includes(node.type);
	if (isBody && !name && node.disposition !== 'attachment') return [];
	const part = node.part ?? '1';
	// A base64 line of 78 bytes carries 57.
	const size = Math.ceil((node.size ?? 0) * (node.encoding === 'base64' ? 57 / 78 : 1));
	const { charset } = node.parameters ?? {};
	return [{ part, name: name ?? `part-${part}`, contentType: node.type, size, charset }];
}

/** Decoded, and cut at `maxBytes`. */
export function downloadPart(
	session: ImapSession,
	uid: number,
	part: string,
	maxBytes: number,
): Promise<Buffer> {
	return session.run('hand over an attachment', async (client) => {
		const options = { uid: true, maxBytes, decodeText: false };
		const { content } = await client.download(String(uid), part, options);
		return content && Buffer.concat((await content.toArray()) as Buffer[]);
	});
}

import { randomInt } from 'node:crypto';
import { domainToASCII } from 'node:url';
import MailComposer from 'nodemailer/lib/mail-composer';
import { assertPlainAddress, type Reply } from '../outgoing/reply';
import { isThreadIndex } from '../mail/head';
import { type Address, REPLY_MARKER_HEADER } from '../mail/message';
import type { OwnerFile } from '../outgoing/files';

export interface Composed {
	raw: Buffer;
	messageId: string;
	/** For the SMTP envelope, with domains in ASCII. */
	from: string;
	to: string;
	/** The Cc and Bcc recipients. */
	copies: string[];
}

export interface Origin {
	from: Address;
	/** Random; it becomes the Message-ID's left part and the marker. */
	id: string;
	date: Date;
	/** False for a draft, which a person will send as their own. */
	automatic: boolean;
	/** We send it, but a person wrote or approved it. */
	byPerson?: boolean;
}

/** From 1601, where Windows counts from, to 1970. */
const FILETIME_OFFSET_MS = 11_644_473_600_000n;

export function envelopeAddress(address: string): string {
	const at = address.lastIndexOf('@') + 1;
	return address.slice(0, at) + (domainToASCII(address.slice(at)) || address.slice(at));
}

/** An empty `to` leaves the recipient out, for a draft that a person must address. */
export async function composeMessage(
	reply: Reply,
	origin: Origin,
	files: OwnerFile[] = [],
): Promise<Composed> {
	const { cc = [], bcc = [] } = reply;
	const sender = reply.from ?? origin.from;
	for (const address of [...cc, ...bcc]) assertPlainAddress(address, 'A Cc or Bcc address');
	assertPlainAddress(sender.address, "The credential's From Address");
	if (reply.to) assertPlainAddress(reply.to, 'The recipient');
	const from = envelopeAddress(sender.address);
	const messageId = `<${origin.id}@${from.slice(from.lastIndexOf('@') + 1)}>`;
	const composer = new MailComposer({
		from: { name: sender.name ?? '', address: sender.address },
		to: reply.to ? { name: '', address: reply.to } : undefined,
		cc: cc.map((address) => ({ name: '', address })),
		subject: reply.subject,
		text: `${reply.body}\n`.replaceAll('\n', '\r\n'),
		html: reply.html && `${reply.html}\n`.replaceAll('\n', '\r\n'),
		attachments: files.map(({ name, content, cid }) => ({
			filename: name,
			content,
			cid,
			// Any other encoding may change a file's line ends.
			contentTransferEncoding: 'base64',
		})),
		messageId,
		inReplyTo: reply.inReplyTo ?? undefined,
		references: reply.references.length ? reply.references : undefined,
		date: origin.date,
		headers: { ...headersFor(origin), ...outlookThread(reply, origin.date) },
		textEncoding: 'quoted-printable',
		disableFileAccess: true,
		disableUrlAccess: true,
	});
	const copies = [...cc, ...bcc].map(envelopeAddress);
	return {
		raw: await composer.compile().build(),
		messageId,
		from,
		to: envelopeAddress(reply.to),
		copies,
	};
}

function headersFor({ automatic, byPerson, id }: Origin): Record<string, string> | undefined {
	if (byPerson) return { 'Auto-Submitted': 'no', [REPLY_MARKER_HEADER]: id };
	if (!automatic) return undefined;
	return {
		'Auto-Submitted': 'auto-replied',
		// Exchange goes by its own header rather than RFC 3834's.
		'X-Auto-Response-Suppress': 'OOF, AutoReply',
		[REPLY_MARKER_HEADER]: id,
	};
}

/** Outlook threads by these: the parent's index with a child block (MS-OXOMSG section 2.2.1.3). */
function outlookThread({ threadIndex = '', subject }: Reply, date: Date): Record<string, string> {
	if (!isThreadIndex(threadIndex)) return {};
	const parent = Buffer.from(threadIndex, 'base64');
	const began = BigInt(parent.readUIntBE(0, 6)) << 16n;
	const now = (BigInt(date.getTime()) + FILETIME_OFFSET_MS) * 10_000n;
	const elapsed = now > began ? now - began : 0n;
	// The first bit says that the time is too long for the finer unit.
	const isLong = (elapsed & 0x00fe_0000_0000_0000n) !== 0n;
	const delta = Number(BigInt.asUintN(31, elapsed >> (isLong ? 23n : 18n)));
	const child = Buffer.alloc(5, randomInt(256));
	child.writeUInt32BE(isLong ? 2 ** 31 + delta : delta);
	return {
		'Thread-Topic': subject.replace(/^Re: ?/, ''),
		'Thread-Index': Buffer.concat([parent, child]).toString('base64'),
	};
}

import { setImmediate as nextTurn } from 'node:timers/promises';
import { readAuthentication } from './authentication';
import { filesOf, readBody, type MailFile } from './body';
import { readEnvelope } from './envelope';
import { CUT_MARKER } from './limits';
import type { Mail, ReadOptions } from './message';
import { Headers } from './mime/headers';
import { parseMessage, type ParsedMessage } from './mime/parse-message';
import { newPart } from './mime/part';
import { findNotice } from './notices/find-notice';
import { removeHistory } from './quotes/remove-history';
import { threadRole } from './quotes/thread-role';

export interface MailWithFiles {
	mail: Mail;
	files: MailFile[];
}

/** Below this size a message is read in one turn of the event loop. */
const SMALL_BYTES = 16 * 1024;

/** Never rejects on any bytes: what cannot be read comes back as a notice. */
export async function readMail(raw: Buffer, options: ReadOptions = {}): Promise<Mail> {
	return (await readMailWithFiles(raw, options)).mail;
}

export async function readMailWithFiles(
	raw: Buffer,
	options: ReadOptions = {},
): Promise<MailWithFiles> {
	const pause = raw.length > SMALL_BYTES ? nextTurn : async (): Promise<void> => undefined;
	try {
		return await describe(await parseMessage(raw), options, pause);
	} catch {
		// One message that trips a parser must not stop the mail behind it.
		const root = newPart(new Headers(Buffer.alloc(0)));
		return describe({ root, fault: 'unreadable' }, options, pause);
	}
}

async function describe(
	{ root, fault }: ParsedMessage,
	options: ReadOptions,
	pause: () => Promise<unknown>,
): Promise<MailWithFiles> {
	await pause();
	const envelope = readEnvelope(root.headers);
	await pause();
	const body = await readBody(root);
	await pause();
	const role = threadRole(envelope);
	// A form's "From:" and "Date:" lines look like the head of a quoted message.
	const isForm =
		role === 'first' && envelope.replyTo.some(({ address }) => address !== envelope.from.address);
	const own = isForm ? body.text : removeHistory(body.text, role);
	await pause();
	const reason = fault ?? findNotice({ root, envelope, text: body.text }, options);
	const files = fault ? [] : filesOf(root);
	const marked = (text: string): string => (body.truncated ? `${text}\n\n${CUT_MARKER}` : text);

	const mail: Mail = {
		...envelope,
		text: marked(own),
		fullText: marked(body.text),
		truncated: body.truncated,
		notice: reason ? { reason } : null,
		attachments: files.map(({ name, contentType, content }) => ({
			name,
			contentType,
			size: content.length,
		})),
		authentication: readAuthentication(root.headers, options.trustedAuthServers ?? []),
	};
	return { mail, files };
}

import { setImmediate as nextTurn } from 'node:timers/promises';
import { isUint8Array } from 'node:util/types';
import { Problem } from '../problem';
import { readAuthentication } from './authentication';
import { readBody } from './body';
import { readHead } from './head';
import { filesOf, type MailFile } from './files';
import { CUT_MARKER } from './limits';
import type { Mail, ReadOptions } from './message';
import { Headers } from './mime/headers';
import { parseMessage, type ParsedMessage } from './mime/parse-message';
import { newPart } from './mime/part';
import { findNotice } from './notices/find-notice';
import { removeHistory } from './quotes/remove-history';
import { threadRole } from './quotes/thread-role';
import { mayBeTypedIn } from './quotes/typed-in';
import { findRelay } from './relayed';

export interface MailWithFiles {
	mail: Mail;
	files: MailFile[];
}

const LIST_OPTIONS = ['ownAddresses', 'people', 'ignoredNotices', 'trustedAuthServers'] as const;

/** Never rejects on any bytes: what cannot be read comes back as a notice. */
export async function readMail(raw: Uint8Array | string, options: ReadOptions = {}): Promise<Mail> {
	return (await readMailWithFiles(raw, options)).mail;
}

export async function readMailWithFiles(
	source: Uint8Array | string,
	options: ReadOptions = {},
): Promise<MailWithFiles> {
	checkArguments(source, options);
	const raw = Buffer.isBuffer(source) ? source : Buffer.from(source);
	try {
		return await describe(await parseMessage(raw), options);
	} catch {
		// One message that trips a parser must not stop the mail behind it.
		return describe({ root: newPart(new Headers([])), fault: 'unreadable' }, options);
	}
}

function checkArguments(source: unknown, options: ReadOptions): void {
	if (typeof source !== 'string' && !isUint8Array(source)) {
		const given = source === null ? 'null' : typeof source;
		throw new Problem('notMail', `Pass the raw message as a Buffer or a string, not ${given}.`);
	}
	for (const name of LIST_OPTIONS) {
		const list: unknown = options ? (options[name] ?? []) : null;
		if (Array.isArray(list) && list.every((entry) => typeof entry === 'string')) continue;
		throw new Problem('badOption', `Pass options as an object, with ${name} as a list of strings.`);
	}
}

async function describe(
	{ root, fault }: ParsedMessage,
	options: ReadOptions,
): Promise<MailWithFiles> {
	const head = readHead(root.headers);
	const body = await readBody(root);
	if (body.text.length > 16 * 1024) await nextTurn();
	const role = threadRole(head);
	// A form's "From:" and "Date:" lines look like the head of a quoted message.
	const isForm =
		role === 'first' && head.replyTo.some(({ address }) => address !== head.from.address);
	// A program that writes a Message-ID would have written In-Reply-To on a reply.
	const isNew = role === 'first' && head.messageId !== null;
	const own = isForm ? body.text : removeHistory(body.text, role, isNew);
	const candidate = { root, head, text: body.text, ownText: own };
	const { relayed, hasVisitor } = findRelay(candidate, options);
	const typedIn = own !== body.text && (await mayBeTypedIn(body.text, root));
	const files = fault ? [] : filesOf(root);
	const marked = (text: string): string => (body.truncated ? `${text}\n\n${CUT_MARKER}` : text);

	const mail: Mail = {
		...head,
		text: marked(own),
		fullText: marked(body.text),
		...(typedIn && { questionInQuote: true }),
		truncated: body.truncated,
		notice: findNotice({ ...candidate, relayed, hasVisitor }, options, fault),
		...(relayed && { relayed }),
		attachments: files.map(({ content, ...file }) => ({ ...file, size: content.length })),
		authentication: readAuthentication(root.headers, options.trustedAuthServers ?? []),
	};
	return { mail, files };
}

import { Problem } from '../problem';
import { uidSet } from './fetch';
import type { ImapSession } from './session';

export async function appendMessage(
	session: ImapSession,
	folder: string,
	raw: Buffer,
	flags: string[],
): Promise<void> {
	await session.run(`file a message in "${folder}"`, (client) => client.append(folder, raw, flags));
}

/** The folder must be open for writing, as for `moveMessages`. */
export async function addFlag(session: ImapSession, uids: number[], flag: string): Promise<void> {
	await session.run('flag a message', (client) =>
		client.messageFlagsAdd(uidSet(uids), [flag], { uid: true }),
	);
}

export async function moveMessages(
	session: ImapSession,
	uids: number[],
	folder: string,
): Promise<void> {
	if (!session.supports('MOVE') && !session.supports('UIDPLUS')) {
		throw new Problem(
			'noMove',
			'This IMAP server can move a message only by expunging the whole folder, which could delete other mail. Choose Mark Read or Flag instead.',
		);
	}
	await session.run(`move a message to "${folder}"`, (client) =>
		client.messageMove(uidSet(uids), folder, { uid: true }),
	);
}

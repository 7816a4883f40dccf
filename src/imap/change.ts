import { Problem } from '../problem';
import { numberSets } from './fetch';
import type { Place } from './handle';
import type { ImapSession } from './session';

/** Null where the server does not say which UID the message got. */
export async function appendMessage(
	session: ImapSession,
	folder: string,
	raw: Buffer,
	flags: string[],
): Promise<Place | null> {
	const { uidValidity, uid } = await session.run(`file a message in "${folder}"`, (client) =>
		client.append(folder, raw, flags),
	);
	return uidValidity && uid ? { folder, uidValidity: String(uidValidity), uid } : null;
}

/** The folder must be open for writing, as for `moveMessages`. */
export async function addFlag(session: ImapSession, uids: number[], flag: string): Promise<void> {
	for (const set of numberSets(session, uids)) {
		await session.run('flag a message', (client) =>
			client.messageFlagsAdd(set, [flag], { uid: true }),
		);
	}
}

export async function removeFlag(
	session: ImapSession,
	uids: number[],
	flag: string,
): Promise<void> {
	for (const set of numberSets(session, uids)) {
		await session.run('unflag a message', (client) =>
			client.messageFlagsRemove(set, [flag], { uid: true }),
		);
	}
}

/** Does nothing without UIDPLUS, where expunging would take other mail along (RFC 4315). */
export async function deleteMessages(session: ImapSession, uids: number[]): Promise<void> {
	for (const set of session.supports('UIDPLUS') ? numberSets(session, uids) : []) {
		await session.run('delete a draft', (client) => client.messageDelete(set, { uid: true }));
	}
}

/** Resolves to their new places, as far as the server names them. */
export async function moveMessages(
	session: ImapSession,
	uids: number[],
	folder: string,
): Promise<Place[]> {
	if (!session.supports('MOVE') && !session.supports('UIDPLUS')) {
		throw new Problem(
			'noMove',
			'This IMAP server can move a message only by expunging the whole folder, which could delete other mail. Choose Mark Read or Flag instead.',
		);
	}
	const places: Place[] = [];
	for (const set of numberSets(session, uids)) {
		const { uidValidity, uidMap } = await session.run(`move a message to "${folder}"`, (client) =>
			client.messageMove(set, folder, { uid: true }),
		);
		for (const uid of uidMap?.values() ?? [])
			places.push({ folder, uidValidity: String(uidValidity), uid });
	}
	return places;
}

import { Problem } from '../problem';
import { openFolder } from './folders';
import type { ImapSession } from './session';

/** A UID means something only together with its folder's UIDVALIDITY. */
export interface Place {
	folder: string;
	uidValidity: string;
	uid: number;
}

const MAX_UID = 2 ** 32 - 1;

export function handleOf({ folder, uidValidity, uid }: Place): string {
	return `${uidValidity}:${uid}:${folder}`;
}

export function placeOf(handle: string): Place {
	const match = /^(\d{1,20}):([1-9]\d{0,9}):(.{1,1000})$/.exec(handle.trim());
	if (match && Number(match[2]) <= MAX_UID)
		return { uidValidity: match[1], uid: Number(match[2]), folder: match[3] };
	throw new Problem(
		'badHandle',
		'That is not a message handle. Use the "handle" field of a message from List, Search or the Inbox Trigger.',
	);
}

export function messageGone(): Problem {
	return new Problem(
		'messageGone',
		'The message was moved or deleted. List or search again for a new handle.',
	);
}

export async function openPlace(
	session: ImapSession,
	place: Place,
	access?: 'read' | 'write',
): Promise<void> {
	const { uidValidity } = await openFolder(session, place.folder, access);
	if (uidValidity === place.uidValidity) return;
	throw new Problem(
		'staleHandle',
		'The folder was renumbered since this handle was made, so it may now mean another message. List or search again for a new handle.',
	);
}

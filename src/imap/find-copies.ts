import { HOUR } from '../duration';
import { headerFields } from '../mail/identity';
import { REPLY_MARKER_HEADER } from '../mail/message';
import { type Fetched, fetchHeaders } from './fetch';
import type { FolderState } from './folders';
import type { ImapSession } from './session';

export interface Sought {
	/** Message-IDs and markers; any of them identifies a copy. */
	ids: string[];
	sentAt: number;
	/** The folder's state before sending, if it is this folder's. No copy is older. */
	before?: Pick<FolderState, 'path' | 'uidValidity' | 'uidNext'>;
}

/** Providers that replace a Message-ID keep ours in one of these. */
const ID_HEADERS = [
	'message-id',
	'x-google-original-message-id',
	'x-microsoft-original-message-id',
	REPLY_MARKER_HEADER.toLowerCase(),
];

const CLOCK_SKEW = HOUR;
const FIRST_PAGE = 8;
const LARGEST_PAGE = 512;
const MAX_SCANNED = 10_000;

const bare = (id: string): string => id.replace(/[<>\s]/g, '');

/**
 * Finds each one's copies in the open folder, oldest first. It reads headers from the newest back
 * to the time of sending, since header search is unreliable and grows with the folder.
 */
export async function findCopies(
	session: ImapSession,
	folder: FolderState,
	sought: Sought[],
): Promise<Fetched[][]> {
	const byId = new Map<string, Fetched[]>();
	const copiesOf = ({ ids }: Sought): Fetched[] => [
		...new Set(ids.flatMap((id) => byId.get(bare(id)) ?? [])),
	];
	const firstUid = ({ before }: Sought): number | undefined =>
		before?.path === folder.path && before.uidValidity === folder.uidValidity
			? before.uidNext
			: undefined;
	const isPast = (page: Fetched[], one: Sought): boolean => {
		const first = firstUid(one);
		if (first !== undefined) return page[0].uid <= first;
		return copiesOf(one).length > 0 || page.every((it) => it.arrivedAt < one.sentAt - CLOCK_SKEW);
	};
	if (sought.every((one) => firstUid(one) === folder.uidNext)) return sought.map(() => []);

	const oldest = Math.max(1, folder.messages - MAX_SCANNED + 1);
	let size = FIRST_PAGE;
	for (let last = folder.messages; last >= oldest; size = Math.min(2 * size, LARGEST_PAGE)) {
		const first = Math.max(oldest, last - size + 1);
		const page = await fetchHeaders(session, { first, last }, ID_HEADERS);
		for (const message of page) {
			for (const [, id] of headerFields(message.raw, ID_HEADERS)) {
				byId.set(bare(id), [...(byId.get(bare(id)) ?? []), message]);
			}
		}
		if (!page.length || sought.every((one) => isPast(page, one))) break;
		last = first - 1;
	}
	return sought.map((one) => copiesOf(one).sort((a, b) => a.uid - b.uid));
}

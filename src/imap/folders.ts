import type { ListResponse } from 'imapflow';
import type { Account } from '../account/account';
import { Problem } from '../problem';
import type { ImapSession } from './session';

export interface FolderState {
	path: string;
	uidValidity: string;
	uidNext: number;
	/** False where the server gives none. `uidNext` then follows the newest message, and can fall. */
	uidNextKnown: boolean;
	messages: number;
	/** The server seems to show only the newest messages of a larger folder. */
	windowed: boolean;
}

/** Yahoo and AOL, which announce a MESSAGELIMIT, show this many and give no sign of the rest. */
const WINDOW = 10_000;

const SPECIAL = {
	sent: { use: '\\Sent', label: 'Sent', override: 'sentFolder' },
	drafts: { use: '\\Drafts', label: 'Drafts', override: 'draftsFolder' },
} as const;

const listings = new WeakMap<ImapSession, ListResponse[]>();

async function listing(session: ImapSession): Promise<ListResponse[]> {
	const all = await session.run('list the folders', (client) => client.list());
	const selectable = all.filter(
		({ flags }) => !flags.has('\\Noselect') && !flags.has('\\NonExistent'),
	);
	listings.set(session, selectable);
	return selectable;
}

export async function listFolders(session: ImapSession): Promise<string[]> {
	return (await listing(session)).map(({ path }) => path);
}

/** Read-only unless asked, so that looking changes no flag. */
export async function openFolder(
	session: ImapSession,
	path: string,
	access: 'read' | 'write' = 'read',
): Promise<FolderState> {
	const readOnly = access === 'read';
	const opened = await session.run(`open the folder "${path}"`, (client) =>
		client.mailboxOpen(path, { readOnly }),
	);
	if (opened.uidValidity === undefined) {
		throw new Problem(
			'noUidValidity',
			`The IMAP server gives no UIDVALIDITY for "${path}", so its messages cannot be tracked. Choose another folder.`,
		);
	}
	const { uidNext, exists: messages } = opened;
	const limit = session.messageLimit;
	return {
		path,
		uidValidity: String(opened.uidValidity),
		uidNext: uidNext || (messages ? (await lastUid(session)) + 1 : 1),
		uidNextKnown: Boolean(uidNext),
		messages,
		windowed: limit !== undefined && (messages === WINDOW || messages === limit),
	};
}

/** Undefined where the server leaves the numbers out. */
export async function folderStatus(
	session: ImapSession,
	path: string,
): Promise<Pick<FolderState, 'path' | 'uidValidity' | 'uidNext'> | undefined> {
	const { uidValidity, uidNext } = await session.run(`look at the folder "${path}"`, (client) =>
		client.status(path, { uidValidity: true, uidNext: true }),
	);
	return uidValidity && uidNext ? { path, uidValidity: String(uidValidity), uidNext } : undefined;
}

async function lastUid(session: ImapSession): Promise<number> {
	const last = await session.run('read the folder', (client) =>
		client.fetchOne('*', { uid: true }),
	);
	return last.uid;
}

/** The credential's own choice, else the special-use flag, else a name that imapflow knows. */
export async function specialFolder(
	session: ImapSession,
	account: Account,
	kind: keyof typeof SPECIAL,
): Promise<string> {
	const { use, label, override } = SPECIAL[kind];
	const marked = (folders?: ListResponse[]): string | undefined =>
		folders?.find(({ specialUse }) => specialUse === use)?.path;
	const path = account[override] ?? marked(listings.get(session)) ?? marked(await listing(session));
	if (path) return path;
	throw new Problem(
		`no${label}Folder`,
		`The mailbox has no folder that is marked or named as ${label}. Create one, or enter its path under ${label} Folder in the credential.`,
	);
}

/** Resolves to its full path, which on some servers lies under INBOX. */
export async function ensureFolder(session: ImapSession, path: string): Promise<string> {
	if ((await listFolders(session)).includes(path)) return path;
	const made = await session.run(`create the folder "${path}"`, (client) =>
		client.mailboxCreate(path),
	);
	return made.path;
}

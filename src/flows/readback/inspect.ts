import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../duration';
import { assertAllowed, folderName } from '../../guard/grants';
import { type Fetched, fetchSources } from '../../imap/fetch';
import { findCopies, type Sought } from '../../imap/find-copies';
import { type FolderState, openFolder, specialFolder } from '../../imap/folders';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import { compareMessage } from '../../readback/compare-message';
import type { ApprovedMessage, CompareOptions } from '../../readback/comparison';
import { OWN_COPY_FLAG } from '../send/sent-copy';
import { type ReadbackResult, type ReadbackSettings, unverified } from './result';

export interface Expectation extends Sought {
	approved: ApprovedMessage;
	options: CompareOptions;
	/** Set when we appended a copy to a folder of this mailbox. */
	ownCopy?: { folder?: string; place: string | null };
}

const MAX_COMPARED_COPIES = 3;

/** Looks for all the copies together, until each is found or the wait is over. */
export async function inspect(
	expectations: Expectation[],
	settings: ReadbackSettings,
	operation: string,
): Promise<ReadbackResult[]> {
	const results = new Map<Expectation, ReadbackResult>();
	const deadline = Date.now() + settings.wait;
	let open = expectations;
	for (let pause = SECOND / 10; open.length; pause = Math.min(2 * pause, 2 * SECOND)) {
		await withImap(settings.reader, async (session) => {
			const folder = await openFolder(session, await folderFor(session, settings, operation));
			const copies = await findCopies(session, folder, open);
			for (const [index, expected] of open.entries()) {
				const result = await judge(session, folder, expected, copies[index], settings);
				if (result) results.set(expected, result);
			}
		});
		open = open.filter((expected) => !results.has(expected));
		if (!open.length || Date.now() >= deadline) break;
		await sleep(Math.min(pause, deadline - Date.now()));
	}
	return expectations.map((expected) => results.get(expected) ?? unverified('notFound'));
}

async function folderFor(
	session: ImapSession,
	{ source, reader, folder: chosen }: ReadbackSettings,
	operation: string,
): Promise<string> {
	const folder =
		chosen || (source === 'witness' ? 'INBOX' : await specialFolder(session, reader, 'sent'));
	assertAllowed(reader.permissions, operation, { folder });
	return folderName(folder);
}

/** Null while there is no copy. Of several, one that differs decides. */
async function judge(
	session: ImapSession,
	folder: FolderState,
	{ approved, options, ownCopy }: Expectation,
	copies: Fetched[],
	{ source, allowedFooters }: ReadbackSettings,
): Promise<ReadbackResult | null> {
	if (!copies.length) return null;
	const others = copies.filter(
		({ flags, uid }) =>
			!flags.has(OWN_COPY_FLAG) && ownCopy?.place !== `${folder.uidValidity}:${uid}`,
	);
	// Without keywords or UIDPLUS our copy cannot be told apart, so one of them is taken to be it.
	const appendedHere = ownCopy && (ownCopy.folder ?? folder.path) === folder.path;
	const hidden = appendedHere && others.length === copies.length ? 1 : 0;
	if (others.length <= hidden) return unverified('ownCopy');

	let result: ReadbackResult | null = null;
	for (const { uid } of others.slice(0, MAX_COMPARED_COPIES)) {
		const [copy] = await fetchSources(session, [uid]);
		if (!copy) return null;
		const comparison = await compareMessage(approved, copy.raw, { ...options, allowedFooters });
		result = { ...comparison, evidence: source === 'witness' ? 'witness' : 'providerCopy' };
		if (result.verdict === 'differs') break;
	}
	return result;
}

import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../duration';
import { assertAllowed, folderName } from '../../account/grants';
import { type Fetched, fetchSources } from '../../imap/fetch';
import { findCopies, type Sought } from '../../imap/find-copies';
import { type FolderState, openFolder, specialFolder } from '../../imap/folders';
import type { ImapSession } from '../../imap/session';
import { withImap } from '../../imap/shared-session';
import type { ApprovedMessage, CompareOptions } from '../../readback/comparison';
import { OWN_COPY_FLAG } from '../send/sent-copy';
import { compareCopy } from './compare-copy';
import { type ReadbackResult, type ReadbackSettings, unverified } from './result';
import { allowed } from '../allow-lists';
import type { MailboxRun } from '../run';

export interface Expectation extends Sought {
	approved: ApprovedMessage;
	options: CompareOptions;
	/** Set when we appended a copy to a folder of this mailbox. */
	ownCopy?: { folder?: string };
}

const MAX_COMPARED_COPIES = 3;
/** Copies that one command fetches, and that are in memory together. */
const PAGE = 50;
const SEVERITY = { match: 0, unverified: 1, differs: 2 };

/** Looks for all the copies together, until each is found or the wait is over. A null stays null. */
export async function inspect(
	{ store, mailbox }: MailboxRun,
	expectations: (Expectation | null)[],
	given: ReadbackSettings,
	operation: string,
): Promise<(ReadbackResult | null)[]> {
	const allowedFooters = [...given.allowedFooters, ...(await allowed(store, mailbox, 'footers'))];
	const settings = { ...given, allowedFooters };
	const results = new Map<Expectation, ReadbackResult>();
	const deadline = Date.now() + settings.wait;
	let open = expectations.filter((expected) => expected !== null);
	let scanned: FolderState | undefined;
	for (let pause = SECOND / 10; open.length; pause = Math.min(2 * pause, SECOND)) {
		await withImap(settings.reader, async (session) => {
			const folder = await openFolder(session, await folderFor(session, settings, operation));
			const sought = open.map((expected) => ({ ...expected, before: scanned ?? expected.before }));
			const copies = await findCopies(session, folder, sought);
			scanned = folder;

			const wanted = new Map<number, Expectation[]>();
			for (const [index, expected] of open.entries()) {
				const others = notOurs(copies[index], expected, folder.path);
				if (copies[index].length && !others.length) results.set(expected, unverified('ownCopy'));
				for (const { uid } of others) wanted.set(uid, [...(wanted.get(uid) ?? []), expected]);
			}
			await compareAll(session, wanted, results, settings);
		});
		open = open.filter((expected) => !results.has(expected));
		if (!open.length || Date.now() >= deadline) break;
		await sleep(Math.min(pause, deadline - Date.now()));
	}
	const missing = settings.source === 'witness' ? 'notWitnessed' : 'notFound';
	return expectations.map((expected) => expected && (results.get(expected) ?? unverified(missing)));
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

/** Without keywords our copy cannot be told apart. A lone one is taken to be it; several are all compared. */
function notOurs(copies: Fetched[], { ownCopy }: Expectation, folder: string): Fetched[] {
	const others = copies.filter(({ flags }) => !flags.has(OWN_COPY_FLAG));
	const appendedHere = ownCopy && (ownCopy.folder ?? folder) === folder;
	return appendedHere && copies.length === 1 ? [] : others.slice(0, MAX_COMPARED_COPIES);
}

/** Of several copies of one message, the worst decides. */
async function compareAll(
	session: ImapSession,
	wanted: Map<number, Expectation[]>,
	results: Map<Expectation, ReadbackResult>,
	{ source, allowedFooters }: ReadbackSettings,
): Promise<void> {
	const evidence = source === 'witness' ? 'witness' : 'providerCopy';
	const uids = [...wanted.keys()].sort((one, other) => one - other);
	while (uids.length) {
		const copies = await fetchSources(session, uids.slice(0, PAGE));
		uids.splice(0, copies.length);
		for (const copy of copies.filter((each) => each !== null)) {
			for (const expected of wanted.get(copy.uid) ?? []) {
				const options = { ...expected.options, allowedFooters };
				const result = await compareCopy(expected.approved, copy, options);
				const earlier = results.get(expected);
				if (earlier && SEVERITY[earlier.verdict] >= SEVERITY[result.verdict]) continue;
				results.set(expected, { ...result, evidence });
			}
		}
	}
}

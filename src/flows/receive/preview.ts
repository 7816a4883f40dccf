import { fetchHeaders, fetchSources } from '../../imap/fetch';
import { openFolder } from '../../imap/folders';
import { withImap } from '../../imap/shared-session';
import { isAnswered } from '../../ledger/replies';
import { Problem } from '../../problem';
import type { Arrival, Inbox } from './inbox';
import { assertMayReceive } from './permission';
import { markAnswered, markHeld, read, type ReadMessage } from './reading';
import { holdPeoplesThreads } from './threads';

/** The newest messages, for a manual test. They get no row, so nothing can send them a reply. */
export async function preview(inbox: Inbox, count: number): Promise<Arrival[]> {
	assertMayReceive(inbox);
	const readings = await withImap(inbox.account, async (session) => {
		const { path, messages, uidValidity } = await openFolder(session, inbox.settings.folder);
		if (!messages) {
			throw new Problem(
				'emptyFolder',
				`The folder "${path}" is empty, so there is nothing to test with. Send it a message and try again.`,
			);
		}
		const range = { first: Math.max(1, messages - count + 1), last: messages };
		const found: ReadMessage[] = [];
		for (const { uid } of (await fetchHeaders(session, range, false)).reverse()) {
			const [source] = await fetchSources(session, [uid]);
			if (source) found.push(await read(inbox, uidValidity, source));
		}
		await holdPeoplesThreads(session, inbox, found);
		return found;
	});
	const arrivals: Arrival[] = [];
	for (const { mail, files, fingerprint, copyKey, hold } of readings) {
		const claimed = { mailbox: inbox.mailbox, fingerprint, copy_key: copyKey };
		if (await isAnswered(inbox.store.sql, claimed)) markAnswered(inbox, mail);
		arrivals.push({ mail: { ...mail, ...markHeld(hold), test: true }, files });
	}
	await inbox.store.audit(inbox.actor, {
		event: 'operation',
		outcome: 'done',
		details: { operation: 'inboxTrigger.receive', reason: 'test', results: arrivals.length },
		about: { mailbox: inbox.mailbox },
	});
	return arrivals;
}

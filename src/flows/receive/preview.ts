import { fetchHeaders, fetchSources } from '../../imap/fetch';
import { openFolder } from '../../imap/folders';
import { withImap } from '../../imap/shared-session';
import { Problem } from '../../problem';
import type { Arrival, Inbox } from './inbox';
import { assertMayReceive } from './permission';
import { read } from './reading';

/** The newest messages, for a manual test. They get no row, so nothing can send them a reply. */
export async function preview(inbox: Inbox, count: number): Promise<Arrival[]> {
	assertMayReceive(inbox);
	const arrivals = await withImap(inbox.account, async (session) => {
		const { path, messages, uidValidity } = await openFolder(session, inbox.settings.folder);
		if (!messages) {
			throw new Problem(
				'emptyFolder',
				`The folder "${path}" is empty, so there is nothing to test with. Send it a message and try again.`,
			);
		}
		const range = { first: Math.max(1, messages - count + 1), last: messages };
		const found: Arrival[] = [];
		for (const { uid } of (await fetchHeaders(session, range, false)).reverse()) {
			const [source] = await fetchSources(session, [uid]);
			if (!source) continue;
			const { mail, files } = await read(inbox, uidValidity, source);
			found.push({ mail: { ...mail, test: true }, files });
		}
		return found;
	});
	await inbox.store.audit(inbox.actor, {
		event: 'operation',
		outcome: 'done',
		details: { operation: 'inboxTrigger.receive', reason: 'test', results: arrivals.length },
		about: { mailbox: inbox.mailbox },
	});
	return arrivals;
}

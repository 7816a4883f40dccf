// What comes before the Desk shows or keeps anything of a mailbox.
import { Outage } from '../../account/connection-problem';
import { MINUTE } from '../../duration';
import { Recent } from '../../recent';
import { proveAccess } from '../access';
import { type DeskAddress, findDesk, keepDesk } from '../desk-address';
import { recogniseMailbox } from '../mailbox-name';
import type { MailboxRun } from '../run';

/** Providers limit logins, so not every page costs one. */
const PROOF_LASTS = 5 * MINUTE;

/** When each credential last logged in. */
const proofs = new Recent<number>(1000);

/** An outage spares a credential that has worked, since the owner needs the page most just then. */
async function prove({ account, store }: MailboxRun): Promise<void> {
	const provedAt = proofs.get(account.connectionKey);
	if (provedAt && Math.abs(store.now - provedAt) < PROOF_LASTS) return;
	try {
		await proveAccess(account, 'desk.view');
	} catch (error) {
		if (!(provedAt && error instanceof Outage)) throw error;
	}
	proofs.set(account.connectionKey, store.now, 1);
}

/** Proves the mailbox's credential, and tells the other nodes where the Desk is. */
export async function openDesk(named: MailboxRun, address: DeskAddress): Promise<MailboxRun> {
	await prove(named);
	const run = await recogniseMailbox(named);
	const { store, actor, mailbox } = run;
	const kept = await findDesk(store, mailbox);
	if (kept?.url !== address.url || kept.notify !== address.notify)
		await store.transaction(actor, (tx) => keepDesk(tx, mailbox, address));
	return run;
}

/** Nothing links to a Desk that is not published. */
export function closeDesk({ store, actor, mailbox }: MailboxRun, url: string): Promise<void> {
	return store.transaction(actor, async (tx) => {
		if ((await findDesk(tx, mailbox))?.url === url) await keepDesk(tx, mailbox, null);
	});
}

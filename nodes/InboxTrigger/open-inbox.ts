import type { IExecuteFunctions, ITriggerFunctions } from 'n8n-workflow';
import { type Inbox, inboxOf, type InboxSettings } from '../../src/flows/receive/inbox';
import { audited, onMailbox, type Run } from '../../src/flows/run';
import { mailboxAccount } from '../shared/account';

export const OPERATION = 'inboxTrigger.receive';

/** Reads the credential as it is now. */
export async function openInbox(
	context: ITriggerFunctions | IExecuteFunctions,
	run: Run,
	settings: InboxSettings,
): Promise<Inbox> {
	const { id, name } = context.getNode();
	return inboxOf(onMailbox(run, await mailboxAccount(context)), id ?? name, settings);
}

/** Runs `work` on the inbox. A failure leaves an audit row, under the mailbox once that is known. */
export async function onInbox<T>(
	context: ITriggerFunctions | IExecuteFunctions,
	run: Run,
	settings: InboxSettings,
	work: (inbox: Inbox) => Promise<T>,
): Promise<T> {
	const inbox = await audited(run, OPERATION, () => openInbox(context, run, settings));
	return await audited(inbox, OPERATION, () => work(inbox));
}

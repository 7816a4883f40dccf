import type { IExecuteFunctions, ITriggerFunctions } from 'n8n-workflow';
import { identifyInbox } from '../../src/flows/receive/changed-mailbox';
import type { Inbox, InboxSettings } from '../../src/flows/receive/inbox';
import { audited, auditFailure, type Run } from '../../src/flows/run';
import { mailboxAccount } from '../shared/account';
import { openRun } from '../shared/execution';
import { inboxSettings, type Parameter } from './settings';
import { fittedToChain } from './chain';

const OPERATION = 'inboxTrigger.receive';

/** A bad parameter is refused whether or not the store is up, and leaves a row where it is. */
export async function auditedSettings(
	context: ITriggerFunctions | IExecuteFunctions,
	parameter: Parameter,
): Promise<InboxSettings> {
	try {
		return fittedToChain(context, inboxSettings(parameter, context.getTimezone()));
	} catch (error) {
		const run = await openRun(context).catch(() => null);
		if (run) await auditFailure(run, OPERATION, error);
		throw error;
	}
}

/** Reads the credential as it is now. */
export async function openInbox(
	context: ITriggerFunctions | IExecuteFunctions,
	run: Run,
	settings: InboxSettings,
): Promise<Inbox> {
	const { id, name } = context.getNode();
	return await identifyInbox(run, await mailboxAccount(context), id ?? name, settings);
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

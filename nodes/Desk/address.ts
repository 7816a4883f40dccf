// Where the Desk is, and whose it is.
import type { IHookFunctions, ITriggerFunctions, IWebhookFunctions } from 'n8n-workflow';
import type { DeskAddress } from '../../src/flows/desk-address';
import { closeDesk, openDesk } from '../../src/flows/desk/open';
import { type MailboxRun, openMailbox } from '../../src/flows/run';
import { assertPlainAddress } from '../../src/outgoing/reply';
import { mailboxAccount } from '../shared/account';
import { nodeError } from '../shared/errors';
import { openRun } from '../shared/execution';
import { textOf } from '../shared/parameters';

type Context = IHookFunctions | IWebhookFunctions;

export function addressOf(context: Context): DeskAddress {
	const notify = textOf(context.getNodeParameter('options.notify', ''));
	if (notify) assertPlainAddress(notify, 'The option Notify');
	return {
		url: String(context.getNodeWebhookUrl('default')).replace(/\/$/, ''),
		...(notify && { notify }),
	};
}

export async function mailboxRun(context: Context): Promise<MailboxRun> {
	// These contexts have all that the two use of a trigger's.
	const shared = context as unknown as ITriggerFunctions;
	return await openMailbox(await openRun(shared), await mailboxAccount(shared));
}

export async function logFailure(context: Context, error: unknown): Promise<void> {
	const { message } = await nodeError(context.getNode(), error);
	context.logger.warn(`${context.getWorkflow().name}, ${context.getNode().name}: ${message}`);
}

/** A mailbox or a store that is down must not keep the workflow from starting. The first visit makes up for it. */
async function onMailbox(
	context: IHookFunctions,
	work: (run: MailboxRun) => Promise<unknown>,
): Promise<true> {
	if (context.getMode() !== 'manual')
		await mailboxRun(context)
			.then(work)
			.catch((error: unknown) => logFailure(context, error));
	return true;
}

export async function publish(context: IHookFunctions): Promise<true> {
	try {
		const address = addressOf(context);
		return await onMailbox(context, (run) => openDesk(run, address));
	} catch (error) {
		throw await nodeError(context.getNode(), error);
	}
}

export function unpublish(context: IHookFunctions): Promise<true> {
	return onMailbox(context, (run) => closeDesk(run, addressOf(context).url));
}

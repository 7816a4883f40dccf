import type { IDataObject, IExecuteFunctions, INodeParameters } from 'n8n-workflow';
import { readBackReplies } from '../../src/flows/readback/replies';
import type { MailboxRun } from '../../src/flows/run';
import { sendDeferred } from '../../src/flows/send/deferred';
import type { SendSettings } from '../../src/flows/send/result';
import type { Terms } from '../../src/flows/send/turn-down';
import { sendSettings } from '../SendReply/settings';
import { readbackSettings } from '../SentReadback/settings';

const SUB_WORKFLOW = 'n8n-nodes-base.executeWorkflow';

interface LaterNode {
	name: string;
	type: string;
	parameters?: INodeParameters;
}

function nodesAfter(context: IExecuteFunctions, name: string): LaterNode[] {
	return context
		.getChildNodes(name, { includeNodeParameters: true })
		.filter((node) => !node.disabled);
}

/** An expression needs its own node's item, which the trigger does not have. */
function hasExpression(value: unknown): boolean {
	return JSON.stringify(value ?? null).includes(':"=');
}

/** The workflow may have been published anew since the reply was deferred, in Dry Run or with another cap. */
function currentSettings(context: IExecuteFunctions, terms: Terms): SendSettings | null {
	const later = nodesAfter(context, context.getNode().name);
	if (terms.workflow !== context.getWorkflow().id) {
		return later.some(({ type }) => type === SUB_WORKFLOW) ? terms.settings : null;
	}
	const sender = later.find(({ name, type }) => name === terms.node && type.endsWith('.sendReply'));
	const { mode, options = {} } = sender?.parameters ?? {};
	if (mode !== 'live') return null;
	return hasExpression(options) ? terms.settings : sendSettings(mode, options as IDataObject);
}

/** Sends and reads back as the workflow's own nodes would. False when the mail has to go through them again. */
export async function sendDeferredReply(
	context: IExecuteFunctions,
	run: MailboxRun,
	id: string,
): Promise<boolean> {
	const result = await sendDeferred(run, id, (terms) => currentSettings(context, terms));
	if (result?.status !== 'sent') return result !== null;
	for (const { type, parameters = {} } of nodesAfter(context, context.getNode().name)) {
		const { operation = 'reply', source = 'sent', onDifference, options = {} } = parameters;
		// The witness has a credential of its own, which the trigger does not have.
		const fits = type.endsWith('.sentReadback') && operation === 'reply' && source === 'sent';
		if (!fits || hasExpression(options)) continue;
		const settings = readbackSettings(
			{ source, onDifference, options: options as IDataObject },
			run.account,
		);
		await readBackReplies(run, [result.replyId], settings);
		break;
	}
	return true;
}

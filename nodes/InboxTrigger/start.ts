import type { IDataObject, ITriggerFunctions, ITriggerResponse } from 'n8n-workflow';
import { asProblem, RecentFailures } from '../../src/flows/receive/failures';
import { mayMend, type Running, startLater } from '../../src/flows/receive/late-start';
import { PACE, Receiver } from '../../src/flows/receive/receiver';
import { Problem } from '../../src/problem';
import { nodeError, problemError } from '../shared/errors';
import { openRun } from '../shared/execution';
import { textOf } from '../shared/parameters';
import { auditedSettings, onInbox, openInbox } from './open-inbox';
import { outletOf } from './outlet';
import type { Parameter } from './settings';
import { toolDenial } from './tools';
import { keepChain } from '../../src/flows/chain';
import { chainAfter } from '../shared/chain';
import { leftOnPreview } from '../shared/upstream';
import { previewsFacts, KEEPS_MAIL } from './chain';

const LOWEST_N8N = '2.10';

/** The activations that n8n makes by itself, when nobody is looking at the editor. */
const UNATTENDED = ['init', 'leadershipChange'];

/** For each trigger, so that n8n's repeated attempts to start it leave one failed execution. */
const failedStarts = new Map<string, RecentFailures>();

export async function start(context: ITriggerFunctions): Promise<ITriggerResponse> {
	const node = context.getNode();
	// Without it the first failure would end the trigger, while n8n still shows it as active.
	if (typeof context.saveFailedExecution !== 'function') {
		const message = `The Inbox Trigger needs n8n ${LOWEST_N8N} or later, since this version cannot record a trigger's failures. Update n8n.`;
		throw problemError(node, new Problem('n8nTooOld', message));
	}
	const key = `${context.getWorkflow().id} ${node.id}`;
	const failures = failedStarts.get(key) ?? new RecentFailures();
	try {
		const running = await startReceiving(context, (error) => {
			const problem = asProblem(error);
			if (failures.admit(problem.code)) context.saveFailedExecution(problemError(node, problem));
		});
		failedStarts.delete(key);
		return { closeFunction: (): Promise<void> => running.stop() };
	} catch (thrown) {
		const error = await nodeError(node, thrown);
		// n8n shows the error only in the editor, while the workflow still counts as published.
		if (failures.admit(error.message)) context.saveFailedExecution(error);
		failedStarts.set(key, failures);
		throw error;
	}
}

async function startReceiving(
	context: ITriggerFunctions,
	record: (error: unknown) => void,
): Promise<Running> {
	// n8n evaluates expressions only until `trigger` returns, so all parameters are read now.
	const parameter: Parameter = (name, fallback) => context.getNodeParameter(name, fallback);
	const options = parameter('options', {}) as IDataObject;
	const settings = await auditedSettings(context, parameter);
	const outlet = outletOf(context, options.handOff !== 'noWait');
	const denied = toolDenial(context, options) ?? (previewsFacts(context) ? leftOnPreview() : null);
	const chain = chainAfter(context, settings.reading);
	if (chain?.keepsMail) context.logger.warn(`${context.getWorkflow().name}: ${KEEPS_MAIL}`);

	const attempt = async (): Promise<Running> => {
		const run = await openRun(context, textOf(options.lostStoreId));
		return await onInbox(context, run, settings, async (inbox) => {
			if (denied) throw denied;
			if (chain) await keepChain(inbox, chain);
			const receiver = new Receiver(inbox, outlet, PACE, () => openInbox(context, run, settings));
			await receiver.start();
			return receiver;
		});
	};
	try {
		return await attempt();
	} catch (error) {
		// n8n gives up for good after 15 s, which is less than a database may need after a reboot.
		if (denied || !UNATTENDED.includes(context.getActivationMode()) || !mayMend(error)) throw error;
		record(error);
		return startLater(attempt, record);
	}
}

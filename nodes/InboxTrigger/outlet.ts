import {
	type IBinaryKeyData,
	type IDataObject,
	type IExecuteFunctions,
	type INodeExecutionData,
	type IRun,
	type ITriggerFunctions,
	UserError,
} from 'n8n-workflow';
import type { Arrival, Outlet, Report } from '../../src/flows/receive/inbox';
import { Problem } from '../../src/problem';
import { problemError } from '../shared/errors';
import { faultOf } from './fault';

/** A failed message raises an alarm of its own, and n8n would refuse a report like any other hand-off. */
const NOT_REPORTED = ['messageFailed', 'handOffRefused'];

export async function itemsOf(
	{ helpers }: ITriggerFunctions | IExecuteFunctions,
	arrivals: Arrival[],
): Promise<INodeExecutionData[]> {
	const items: INodeExecutionData[] = [];
	for (const { mail, files } of arrivals) {
		const binary: IBinaryKeyData = {};
		for (const [index, { content, name, contentType }] of files.entries()) {
			binary[`attachment_${index}`] = await helpers.prepareBinaryData(content, name, contentType);
		}
		const json = { mail } as unknown as IDataObject;
		items.push(files.length ? { json, binary } : { json });
	}
	return items;
}

function hasSingleOutput(context: ITriggerFunctions | IExecuteFunctions): boolean {
	return (context.getNode().parameters.options as IDataObject | undefined)?.singleOutput === true;
}

/** The Mail output, and Notices where there is one. */
export function outputsOf(
	context: ITriggerFunctions | IExecuteFunctions,
	items: INodeExecutionData[],
): INodeExecutionData[][] {
	if (hasSingleOutput(context)) return [items];
	const isNotice = ({ json }: INodeExecutionData): boolean => !!(json.mail as IDataObject)?.notice;
	return [items.filter((item) => !isNotice(item)), items.filter(isNotice)];
}

export function outletOf(context: ITriggerFunctions, waits: boolean): Outlet {
	// The old execution order skips a node whose first input is empty. `execute` sorts them again.
	const sorted = context.getWorkflowSettings().executionOrder === 'v1';
	const single = hasSingleOutput(context);
	const saveFailure = (problem: Problem): void =>
		context.saveFailedExecution(problemError(context.getNode(), problem));
	const dataOf = (items: INodeExecutionData[]): INodeExecutionData[][] =>
		sorted || single ? outputsOf(context, items) : [items, []];

	// Shaped like mail, so that one node after Notices can show both.
	const emitReport = ({ subject, text, ...notice }: Report): void =>
		context.emit(dataOf([{ json: { mail: { notice, subject, text } } }]));
	/** The failures that were reported since mail last arrived. */
	const reported = new Set<string>();

	return {
		async deliver(arrivals): Promise<boolean | string> {
			const data = dataOf(await itemsOf(context, arrivals));
			const done = waits ? context.helpers.createDeferredPromise<IRun>() : undefined;
			context.emit(data, undefined, done);
			reported.clear();
			return done ? await resultOf(done.promise) : true;
		},
		report(report): void {
			// A report is no mail, and the nodes after Mail could not take it.
			if (single) saveFailure(new Problem(report.reason, report.text));
			else emitReport(report);
		},
		// With saving off, n8n shows no failed execution.
		fail(problem): void {
			saveFailure(problem);
			if (single || NOT_REPORTED.includes(problem.code) || reported.has(problem.code)) return;
			reported.add(problem.code);
			const subject = 'Safe Reply needs attention: The Inbox Trigger has a failure';
			emitReport({
				reason: 'needsAttention',
				cause: 'triggerFailing',
				subject,
				text: problem.message,
			});
		},
	};
}

async function resultOf(execution: Promise<IRun | undefined>): Promise<boolean | string> {
	try {
		const ended = await execution;
		return ended?.status === 'success' || ended?.status === 'waiting' || faultOf(ended);
	} catch (error) {
		// Any other error is a cancelled or crashed execution, which is in n8n's list already.
		if (!(error instanceof UserError)) return 'The execution was cancelled, or n8n crashed.';
		throw new Problem(
			'handOffRefused',
			`n8n would not start an execution, so the messages come again. ${error.message} See the Inbox Trigger's option Hand-Off.`,
		);
	}
}

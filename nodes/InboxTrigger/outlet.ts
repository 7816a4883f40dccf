import type {
	IBinaryKeyData,
	IDataObject,
	INodeExecutionData,
	IRun,
	ITriggerFunctions,
} from 'n8n-workflow';
import type { Arrival, Outlet } from '../../src/flows/receive/inbox';
import { problemError } from '../shared/errors';

/** The Mail and Notices outputs. */
export async function outputsOf(
	context: ITriggerFunctions,
	arrivals: Arrival[],
): Promise<INodeExecutionData[][]> {
	const outputs: INodeExecutionData[][] = [[], []];
	for (const { mail, files } of arrivals) {
		const binary: IBinaryKeyData = {};
		for (const [index, { content, name, contentType }] of files.entries()) {
			binary[`attachment_${index}`] = await context.helpers.prepareBinaryData(
				content,
				name,
				contentType,
			);
		}
		const json = { mail } as unknown as IDataObject;
		outputs[mail.notice ? 1 : 0].push(files.length ? { json, binary } : { json });
	}
	return outputs;
}

export function outletOf(context: ITriggerFunctions, waits: boolean): Outlet {
	return {
		async deliver(arrivals): Promise<boolean> {
			const outputs = await outputsOf(context, arrivals);
			const done = waits ? context.helpers.createDeferredPromise<IRun>() : undefined;
			context.emit(outputs, undefined, done);
			if (!done) return true;
			const { status } = await done.promise;
			return status === 'success' || status === 'waiting';
		},
		// Shaped like mail, so that one node after Notices can show both.
		report({ subject, text, ...notice }): void {
			context.emit([[], [{ json: { mail: { notice, subject, text } } }]]);
		},
		fail(problem): void {
			context.saveFailedExecution(problemError(context.getNode(), problem));
		},
	};
}

import type { IDataObject, IExecuteFunctions, ITriggerFunctions } from 'n8n-workflow';
import {
	describeRefusedTool,
	liveGraph,
	parseAllowedTools,
	refusedTools,
} from '../../src/guard/agent-tools';
import { Denial } from '../../src/account/grants';

/** Null when no agent after the trigger has a tool that nobody allowed. */
export function toolDenial(
	context: ITriggerFunctions | IExecuteFunctions,
	options: IDataObject,
): Denial | null {
	const allowed = parseAllowedTools(options.allowedTools);
	const refused = refusedTools(liveGraph(context), context.getNode().name, allowed);
	if (!refused.length) return null;
	return new Denial(
		'toolNotAllowed',
		`${refused.map(describeRefusedTool).join(' ')} Remove it, or enter its name under the Inbox Trigger's option Allowed Tools.`,
	);
}

// What the trigger takes from the nodes after it.
import type { IExecuteFunctions, ITriggerFunctions } from 'n8n-workflow';
import type { InboxSettings } from '../../src/flows/receive/inbox';
import { reviewsOneByOne } from '../../src/guard/person-steps';
import { liveGraph } from '../../src/guard/workflow-graph';
import { PARALLEL_CALLS } from '../DraftReply/settings';
import { laterGate, laterNodes } from '../shared/chain';

type Context = IExecuteFunctions | ITriggerFunctions;

const LARGE_BATCH = 250;

export const KEEPS_MAIL =
	"n8n saves this workflow's executions, and so every mail in its own database. In the workflow's Settings, set each Save entry to Do not save, and publish it.";

export function fittedToChain(context: Context, settings: InboxSettings): InboxSettings {
	const isOneByOne = reviewsOneByOne(liveGraph(context).downstream(context.getNode().name));
	const automatic = laterNodes(context, 'citationGate').length ? PARALLEL_CALLS : LARGE_BATCH;
	return {
		...settings,
		batchSize: isOneByOne ? 1 : settings.batchSize || automatic,
		forms: laterGate(context).replyToSenders,
	};
}

export function previewsFacts(context: Context): boolean {
	return laterNodes(context, 'factSheet').some(({ operation }) => operation === 'preview');
}

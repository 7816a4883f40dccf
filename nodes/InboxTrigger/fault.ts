import type { IRun } from 'n8n-workflow';
import { scrubSubject, scrubText } from '../../src/audit/masking/scrub-text';

const OWN_NODES = 'n8n-nodes-safe-reply.';
const MAX_LENGTH = 600;

/** Why an execution failed, for the ledger. Only our own errors are known to hold nothing of a mail. */
export function faultOf(execution: IRun | undefined): string {
	const { error, lastNodeExecuted } = execution?.data?.resultData ?? {};
	const {
		node,
		httpCode,
		message = '',
	} = (error ?? {}) as {
		node?: { name: string; type: string };
		httpCode?: string | null;
		message?: string;
	};
	const name = node?.name ?? lastNodeExecuted;
	if (!name) return `The execution ended as ${execution?.status ?? 'unknown'}.`;
	const failed = `The node "${scrubSubject(name)}" failed`;
	if (node?.type.startsWith(OWN_NODES))
		return `${failed}: ${scrubText(message).slice(0, MAX_LENGTH)}`;
	return /^(\d{3}|E[A-Z_]{3,20})$/.test(httpCode ?? '')
		? `${failed} with ${httpCode}.`
		: `${failed}.`;
}

import { type INode, NodeOperationError } from 'n8n-workflow';
import { Problem } from '../../src/problem';

export function problemError(
	node: INode,
	{ message }: Problem,
	itemIndex?: number,
): NodeOperationError {
	const error = new NodeOperationError(node, message, { itemIndex });
	// n8n swaps any message that mentions a code such as ECONNREFUSED for a general one.
	error.message = message;
	return error;
}

/** An unexpected error's text may quote the mail, and n8n logs it. */
export async function nodeError(
	node: INode,
	error: unknown,
	itemIndex?: number,
): Promise<NodeOperationError> {
	if (error instanceof NodeOperationError) return error;
	if (error instanceof Problem) return problemError(node, error, itemIndex);
	const { scrubSubject } = await import('../../src/audit/masking/scrub-text');
	const text = scrubSubject(error instanceof Error ? error.message : String(error));
	return problemError(node, new Problem('unexpected', text), itemIndex);
}

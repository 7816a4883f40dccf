import { ApplicationError, BaseError, type INode, NodeOperationError } from 'n8n-workflow';
import { describeFault } from '../../src/audit/describe-fault';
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

/** n8n logs an error's text, so only text that is known to hold no mail goes through as it is. */
export async function nodeError(
	node: INode,
	error: unknown,
	itemIndex?: number,
): Promise<NodeOperationError> {
	if (error instanceof NodeOperationError) return error;
	if (error instanceof Problem) return problemError(node, error, itemIndex);
	const { scrubSubject } = await import('../../src/audit/masking/scrub-text');
	// n8n's own errors tell the builder about an expression or a credential.
	const fromN8n = error instanceof BaseError || error instanceof ApplicationError;
	const text = fromN8n ? scrubSubject(error.message) : describeFault(error);
	return problemError(node, new Problem('unexpected', text), itemIndex);
}

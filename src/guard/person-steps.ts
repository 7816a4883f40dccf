import { BASE, REVIEW_REPLY } from './node-types';
import { type GraphNode, parameter } from './workflow-graph';

/** Whether the node stops its execution until someone answers. It then goes on with one item, however many came in. */
export function asksPerson(node: GraphNode): boolean {
	if (node.disabled) return false;
	if (node.type === `${BASE}wait`)
		return ['form', 'webhook'].includes(String(parameter(node, 'resume')));
	if (node.type === `${BASE}form`) return parameter(node, 'operation') !== 'completion';
	return parameter(node, 'operation') === 'sendAndWait';
}

export function isReviewReply({ type, disabled }: GraphNode): boolean {
	return type === REVIEW_REPLY && !disabled;
}

/** Of a batch only the first mail would be reviewed, so each needs an execution of its own. */
export function reviewsOneByOne(steps: GraphNode[]): boolean {
	return steps.some(isReviewReply) && steps.some(asksPerson);
}

import type { ExportedNode, ExportedWorkflow } from './exported-workflow';
import { asksPerson, isReviewReply } from './person-steps';
import { readersByName } from './unchecked-text';
import { parameter } from './workflow-graph';
import type { Finding } from './workflow-rules';

interface Way {
	model: string;
	/** A step that asks a person, but can go on without them. */
	lapsing?: string;
}

/** At its time limit, or after an error, a step passes its input on. */
function canLapse(node: ExportedNode): boolean {
	return (
		node.continuesOnFail ||
		Boolean(parameter(node, 'limitWaitTime') || parameter(node, 'options.limitWaitTime.values'))
	);
}

/** Each Review Reply that a model's text can reach with no person in between, by wire or by expression. */
export function unreviewedFindings(
	workflow: ExportedWorkflow,
	models: Map<ExportedNode, string>,
): Finding[] {
	const nodes = [...workflow.nodes.values()];
	if (!nodes.some(isReviewReply)) return [];
	const stops = nodes.filter((node) => asksPerson(node) && !canLapse(node));
	const sides = stops.map((stop) => ({
		before: workflow.upstream([stop]),
		after: workflow.downstream(stop.name),
	}));
	const readers = readersByName(workflow);

	const ways = new Map<ExportedNode, Way>([...models].map(([node, model]) => [node, { model }]));
	for (const [node, way] of ways) {
		const wired = workflow.wires(node.name).map(({ to }) => to);
		// With Approve and Decline buttons, the text is fetched from before the step that showed it.
		const unseen = [...(readers.get(node.name) ?? [])].filter(
			(reader) =>
				!sides.some(({ before, after }) => before.includes(node) && after.includes(reader)),
		);
		for (const next of [...wired, ...unseen]) {
			if (!ways.has(next) && !stops.includes(next))
				ways.set(next, asksPerson(next) ? { ...way, lapsing: next.name } : way);
		}
	}

	return [...ways]
		.filter(([node]) => isReviewReply(node) && parameter(node, 'decision') !== 'dismiss')
		.map(([{ name }, { model, lapsing }]) => {
			const start = `"${name}" approves text in a person's name, and text from "${model}" reaches it`;
			const message = lapsing
				? `${start} if "${lapsing}" runs out of time or fails. Switch off its Limit Wait Time, and set its On Error to Stop Workflow.`
				: `${start} with no step that waits for a person. Put a form or a Send and Wait step between them.`;
			return { node: name, rule: 'unreviewed-text', message };
		});
}

import { withSubNodes } from './agent-tools';
import type { ExportedWorkflow } from './exported-workflow';
import { readsInput, referencedNames, scriptsOf } from './expressions';
import { INBOX_TRIGGER, OWN, shortType, TRIGGER } from './node-types';
import { isReviewReply } from './person-steps';
import { appendsAttribution, bringsMail, hasFixedRecipients, sendsMail } from './stock-mail-nodes';
import { describeRoute, type Route } from './unchecked-text';
import { type GraphNode, parameter } from './workflow-graph';
import type { Finding, Note } from './workflow-rules';

const CLOCK = /^(scheduleTrigger|cron|interval|manualTrigger)$/;
const BODY_PARAMETERS = ['text', 'html', 'message', 'body', 'bodyContent', 'contentValue'];

export function senderFindings(
	workflow: ExportedWorkflow,
	routes: Map<GraphNode, Route>,
	models: Map<GraphNode, string>,
): Finding[] {
	if (answersNobody(workflow)) return [];
	const holdsModelText = (name: string): boolean => {
		const node = workflow.nodes.get(name);
		return node !== undefined && (routes.has(node) || models.has(node));
	};
	const findings: Finding[] = [];
	for (const [node, owner] of withSubNodes(workflow, workflow.steps())) {
		if (!sendsMail(node)) continue;
		const { name } = node;
		const route = routes.get(node);
		if (node !== owner) {
			const message = `"${owner.name}" can send mail through its tool "${name}", which no gate checks. Remove the tool, and send from a Citation Gate's Approved output.`;
			findings.push({ node: name, rule: 'ungated-send', message });
		} else if (route && !hasOwnWords(node, holdsModelText) && !goesToReviewer(workflow, node)) {
			findings.push({ node: name, rule: 'ungated-send', message: describeRoute(name, route) });
		}
		if (appendsAttribution(node)) {
			const message = `"${name}" will append n8n's attribution to the mail. Add the option Append n8n Attribution and switch it off.`;
			findings.push({ node: name, rule: 'attribution-appended', message });
		}
	}
	return findings;
}

/** The Inbox Trigger delivers a mail again when its execution fails, and only Send Reply knows. */
export function repeatNotes(workflow: ExportedWorkflow): Note[] {
	const triggers = [...workflow.nodes.values()].filter(
		({ type, disabled }) => type === INBOX_TRIGGER && !disabled,
	);
	const steps = workflow.downstream(triggers.map(({ name }) => name));
	return steps
		.filter((node) => !node.disabled && sendsMail(node) && !goesToReviewer(workflow, node))
		.map(({ name }) => ({
			node: name,
			rule: 'send-can-repeat',
			message: `"${name}" sends its mail again if the execution fails later and is retried. For a reply, use Send Reply, which sends at most once.`,
		}));
}

/** A reviewer has to be shown what the gate held. */
function goesToReviewer(workflow: ExportedWorkflow, sender: GraphNode): boolean {
	return hasFixedRecipients(sender) && [...workflow.nodes.values()].some(isReviewReply);
}

/** A newsletter or a report: only a clock starts it, and it reads no mail. */
function answersNobody(workflow: ExportedWorkflow): boolean {
	const nodes = [...workflow.nodes.values()];
	const triggers = nodes.filter(({ type }) => TRIGGER.test(type));
	const isOnClock =
		triggers.length > 0 && triggers.every(({ type }) => CLOCK.test(shortType(type)));
	return isOnClock && !nodes.some((node) => node.type.startsWith(OWN) || bringsMail(node));
}

/** The mail is written out in the node, and takes nothing from a model or from its input. */
function hasOwnWords(sender: GraphNode, holdsModelText: (name: string) => boolean): boolean {
	const hasBody = BODY_PARAMETERS.some((name) => parameter(sender, name));
	const attaches = /attachment/i.test(
		['options', 'additionalFields']
			.flatMap((name) => Object.keys(parameter(sender, name) ?? {}))
			.join(),
	);
	const takesText = scriptsOf(sender).some(
		(script) => readsInput(script) || referencedNames(script).some(holdsModelText),
	);
	return hasBody && !attaches && !takesText;
}

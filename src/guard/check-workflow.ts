import {
	describeRefusedTool,
	parseAllowedTools,
	refusedTools,
	refusedToolsOf,
	withSubNodes,
	type RefusedTool,
} from './agent-tools';
import { readWorkflows, type ExportedNode, type ExportedWorkflow } from './exported-workflow';
import { isModel } from './model-nodes';
import { CITATION_GATE, INBOX_TRIGGER, OWN, TRIGGER } from './node-types';
import { repeatNotes, senderFindings } from './senders';
import { bringsMail, sendsMail } from './stock-mail-nodes';
import { callsItself, callsSubWorkflow, inlineWorkflow, isEntry } from './sub-workflows';
import { followUncheckedText, type Route } from './unchecked-text';
import { unreviewedFindings } from './unreviewed-text';
import { untrustedFactFindings } from './untrusted-facts';
import { parameter, type GraphNode } from './workflow-graph';
import type { Finding, Note } from './workflow-rules';

export interface CheckOptions {
	/** Tools to allow by name where mail does not come from an Inbox Trigger, which has its own list. */
	allowedTools?: string[];
}

export interface WorkflowReport {
	ok: boolean;
	findings: Finding[];
	/** Worth knowing, but no reason to fail. Missing when there are none. */
	notes?: Note[];
}

/** What the calling workflow hands to a sub-workflow that is written out in it. */
interface Call {
	depth: number;
	allowedTools: string[];
	model?: string;
}

const MAX_DEPTH = 8;

/** These fetch mail by themselves, and show it to their model. */
const MAIL_READERS = ['desk', 'proposeFacts', 'rehearsal'].map((name) => OWN + name);

/** Checks an export: one workflow or a list, parsed or as JSON text. Anything else is a Problem. */
export function checkWorkflow(
	exported: object | string,
	options: CheckOptions = {},
): WorkflowReport {
	const workflows = readWorkflows(exported);
	const findings = workflows.flatMap((workflow, index) => {
		const found = check(workflow, { depth: 0, allowedTools: options.allowedTools ?? [] });
		if (workflows.length === 1) return found;
		return found.map((one) => ({ ...one, workflow: workflow.name ?? `workflow ${index + 1}` }));
	});
	const notes = workflows.flatMap(repeatNotes);
	return { ok: findings.length === 0, findings, ...(notes.length > 0 && { notes }) };
}

function check(workflow: ExportedWorkflow, call: Call): Finding[] {
	const nodes = [...workflow.nodes.values()];
	const models = modelsOf(workflow, call);
	const routes = followUncheckedText(workflow, models);
	const mailSteps = stepsWithOtherMail(workflow);
	return [
		...workflow.unreadable,
		...toolFindings(workflow, mailSteps, call),
		...nodes.filter((node) => node.type === CITATION_GATE && node.disabled).map(gateFinding),
		...untrustedFactFindings(workflow, models),
		...senderFindings(workflow, routes, models),
		...unreviewedFindings(workflow, models),
		...subWorkflowFindings(workflow, mailSteps, routes, call),
	];
}

/** The nodes at which model output starts, each with the model's name. */
function modelsOf(workflow: ExportedWorkflow, call: Call): Map<ExportedNode, string> {
	const models = new Map<ExportedNode, string>();
	// A tool that calls its own workflow hands the agent's words to that workflow's entry.
	const selfCall = withSubNodes(workflow, workflow.steps()).find(
		([node, owner]) => node !== owner && callsItself(node, workflow),
	);
	const caller = call.model ?? selfCall?.[1].name;
	for (const node of workflow.nodes.values()) {
		if (writesText(node, workflow, call.depth)) models.set(node, node.name);
		else if (caller !== undefined && isEntry(node)) models.set(node, caller);
	}
	return models;
}

function writesText(node: GraphNode, workflow: ExportedWorkflow, depth: number): boolean {
	const inline = depth < MAX_DEPTH ? inlineWorkflow(node) : undefined;
	if (!inline) return isModel(node, workflow);
	return [...inline.nodes.values()].some((inner) => writesText(inner, inline, depth + 1));
}

function inboxTriggers(workflow: ExportedWorkflow): ExportedNode[] {
	return [...workflow.nodes.values()].filter((node) => node.type === INBOX_TRIGGER);
}

function allowedBy(trigger: GraphNode): string[] {
	return parseAllowedTools(parameter(trigger, 'options.allowedTools'));
}

/** The steps that may see mail, and that no Inbox Trigger watches over. */
function stepsWithOtherMail(workflow: ExportedWorkflow): ExportedNode[] {
	const nodes = workflow.steps();
	// Nodes copied from the canvas come without their trigger, so any of them may see mail.
	if (!nodes.some((node) => TRIGGER.test(node.type))) return nodes;

	const mailboxUsers = nodes.filter((node) => {
		if (MAIL_READERS.includes(node.type)) return true;
		return withSubNodes(workflow, workflow.tools(node.name)).some(
			([tool]) => tool.type === `${OWN}mailboxTool` || bringsMail(tool),
		);
	});
	const sources = [...mailboxUsers, ...nodes.filter((node) => bringsMail(node) || isEntry(node))];
	const watched = new Set(workflow.downstream(namesOf(inboxTriggers(workflow))));
	const steps = new Set([...mailboxUsers, ...workflow.downstream(namesOf(sources))]);
	return [...steps].filter((node) => !watched.has(node));
}

function namesOf(nodes: GraphNode[]): string[] {
	return nodes.map((node) => node.name);
}

function toolFindings(workflow: ExportedWorkflow, mailSteps: GraphNode[], call: Call): Finding[] {
	const findings = new Map<string, Finding>();
	const add = (refused: RefusedTool, advice: string): void => {
		if (findings.has(refused.tool)) return;
		const message = `${describeRefusedTool(refused)} Remove it, or ${advice}.`;
		findings.set(refused.tool, { node: refused.tool, rule: 'tool-not-allowed', message });
	};
	for (const trigger of inboxTriggers(workflow)) {
		for (const refused of refusedTools(workflow, trigger.name, allowedBy(trigger))) {
			add(refused, `add "${refused.tool}" to Allowed Tools in "${trigger.name}"`);
		}
	}
	for (const refused of refusedToolsOf(workflow, mailSteps, call.allowedTools)) {
		add(refused, `pass --allow-tool "${refused.tool}"`);
	}
	return [...findings.values()];
}

function gateFinding({ name }: GraphNode): Finding {
	const message = `"${name}" is disabled, so every draft leaves by Approved, unchecked. Enable it.`;
	return { node: name, rule: 'gate-disabled', message };
}

function subWorkflowFindings(
	workflow: ExportedWorkflow,
	mailSteps: GraphNode[],
	routes: Map<GraphNode, Route>,
	call: Call,
): Finding[] {
	const triggers = inboxTriggers(workflow);
	const allowedTools = [...call.allowedTools, ...triggers.flatMap(allowedBy)];
	const senders = workflow.steps().filter((node) => !node.disabled && sendsMail(node));
	// A sub-workflow before a sender could hold a model.
	const beforeSenders = workflow.upstream(senders).filter(callsSubWorkflow);
	const steps = [
		...workflow.downstream(namesOf(triggers)),
		...mailSteps,
		...routes.keys(),
		...beforeSenders,
	];

	return withSubNodes(workflow, steps).flatMap(([node, owner]): Finding[] => {
		if (!callsSubWorkflow(node) || (node !== owner && callsItself(node, workflow))) return [];
		const { name } = node;
		const inline = call.depth < MAX_DEPTH ? inlineWorkflow(node) : undefined;
		if (!inline) {
			const message = `"${name}" runs a sub-workflow that cannot be inspected from here, so its tools and what it sends are unchecked. Move its nodes into this workflow, or check its export too.`;
			return [{ node: name, rule: 'sub-workflow-not-inspected', message }];
		}
		const model = node === owner ? routes.get(node)?.model : owner.name;
		return check(inline, { depth: call.depth + 1, allowedTools, model }).map((finding) => {
			return {
				...finding,
				node: name,
				message: `In the sub-workflow of "${name}": ${finding.message}`,
			};
		});
	});
}

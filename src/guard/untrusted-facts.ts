import type { ExportedNode, ExportedWorkflow } from './exported-workflow';
import { readsInput, referencedNames, scriptsOf, textsIn } from './expressions';
import { BASE, CITATION_GATE, FACT_SHEET, OWN, PROPOSE_FACTS, shortType } from './node-types';
import { bringsMail } from './stock-mail-nodes';
import { isExpression, parameter } from './workflow-graph';
import type { Finding } from './workflow-rules';

/** Where a Fact Sheet or a gate takes facts from, with the names that the editor shows. */
const FACT_PARAMETERS = {
	factsText: 'Facts',
	factsFile: 'File Path',
	'options.moreFacts': 'More Facts',
	'options.moreFiles': 'More Files',
};

/** These hand their input on, whole or in part. A look-up answers with the business's own data. */
const HANDS_ON =
	/^(if|switch|filter|merge|noOp|wait|limit|sort|splitOut|splitInBatches|aggregate|summarize|itemLists|removeDuplicates|renameKeys|compareDatasets|extractFromFile|convertToFile|moveBinaryData|spreadsheetFile|html|htmlExtract|markdown|xml|dateTime|crypto|compression)$/;
const BUILDS_ITEMS = /^(set|code|function|functionItem|aiTransform)$/;
/** A node that writes a row answers with what it wrote. */
const WRITES = /^(insert|append|update|upsert|create|appendOrUpdate)$/;

/** The sender's address is how a record is found, and is no statement. */
const SENDER =
	/(\$json|\$\([^()]{1,260}\)\.(item|first\(\))\.json)\.mail\.(from|replyTo\[0\])\.address/g;

/** Reports each way by which a model's output or the mail's text becomes a fact or a record. */
export function untrustedFactFindings(
	workflow: ExportedWorkflow,
	models: Map<ExportedNode, string>,
): Finding[] {
	const origins = originsIn(workflow, models);
	const readers = [...workflow.nodes.values()].filter(
		({ type, disabled }) => !disabled && (type === FACT_SHEET || type === CITATION_GATE),
	);
	return readers.flatMap((node) => {
		const feeds = workflow.feeds(node);
		const [main, others] = [
			feeds.filter(({ input }) => !input),
			feeds.filter(({ input }) => input),
		];
		const onItem = main.map(({ from }) => origins.get(from)).find(Boolean);
		const typed = usesApproved(node) ? {} : FACT_PARAMETERS;
		const ways = Object.entries<string>(typed).map(([path, label]) => {
			const scripts = textsIn(parameter(node, path)).filter(isExpression);
			return [label, originRead(scripts, onItem, workflow, origins)];
		});
		if (parameter(node, 'factSource') === 'binary') ways.push(['Input Binary Field', onItem]);
		for (const { from } of others) ways.push([`the wire from "${from.name}"`, origins.get(from)]);

		return ways.flatMap(([way, origin]): Finding[] => {
			if (!origin) return [];
			const message = `"${node.name}" takes ${origin} for facts or records, through ${way}, so a stranger could have it approved. Use only what a person wrote, or rows from your own system.`;
			return [{ node: node.name, rule: 'untrusted-facts', message }];
		});
	});
}

/** A person vouches for these, and the node's other sources are not read. An export leaves out the default. */
function usesApproved(node: ExportedNode): boolean {
	const isDefault = node.type === FACT_SHEET && (node.typeVersion ?? 0) >= 3;
	return (parameter(node, 'factSource') ?? (isDefault && 'approved')) === 'approved';
}

/** For each node whose output can hold untrusted text, that text in words. */
function originsIn(
	workflow: ExportedWorkflow,
	models: Map<ExportedNode, string>,
): Map<ExportedNode, string> {
	const origins = new Map<ExportedNode, string>();
	for (const node of workflow.nodes.values()) {
		if (models.has(node)) origins.set(node, `the output of "${models.get(node)}"`);
		else if (node.type === PROPOSE_FACTS && !node.disabled)
			origins.set(node, `the unapproved proposals of "${node.name}"`);
		else if (bringsMail(node)) {
			origins.set(node, `the mail from "${node.name}"`);
		}
	}
	const readers = new Map<string, ExportedNode[]>();
	for (const node of workflow.nodes.values()) {
		for (const name of scriptsOf(node).flatMap((script) => referencedNames(script))) {
			if (!readers.get(name)?.push(node)) readers.set(name, [node]);
		}
	}
	// A Map's iterator also visits what is added on the way.
	for (const [from, origin] of origins) {
		const wired = workflow.wires(from.name).map(({ to }) => to);
		for (const node of [...wired, ...(readers.get(from.name) ?? [])]) {
			if (origins.has(node)) continue;
			const isWired = wired.includes(node);
			const scripts = makesItems(node) ? scriptsOf(node) : chosenSite(node);
			const copies = originRead(scripts, isWired ? origin : undefined, workflow, origins);
			if (copies || (isWired && handsOn(node))) origins.set(node, copies || origin);
		}
	}
	return origins;
}

function handsOn(node: ExportedNode): boolean {
	if (node.disabled || node.type.startsWith(OWN)) return true;
	if (!node.type.startsWith(BASE)) return false;
	const name = shortType(node.type);
	return (
		HANDS_ON.test(name) ||
		(name === 'set' && parameter(node, 'includeOtherFields') === true) ||
		(writes(node) && parameter(node, 'columns.mappingMode') === 'autoMapInputData')
	);
}

function writes(node: ExportedNode): boolean {
	const operation = parameter(node, 'operation');
	return typeof operation === 'string' && WRITES.test(operation);
}

function makesItems(node: ExportedNode): boolean {
	return !node.disabled && (BUILDS_ITEMS.test(shortType(node.type)) || writes(node));
}

/** The address of a request whose host is an expression: whoever chooses the site writes the page. */
function chosenSite(node: ExportedNode): string[] {
	const url = node.type === `${BASE}httpRequest` && !node.disabled && parameter(node, 'url');
	return typeof url === 'string' && /^=\s*(\w+:\/\/[^/]*)?\{\{/.test(url) ? [url] : [];
}

function originRead(
	scripts: string[],
	onItem: string | undefined,
	workflow: ExportedWorkflow,
	origins: Map<ExportedNode, string>,
): string | undefined {
	for (const script of scripts.map((it) => it.replace(SENDER, ''))) {
		const named = referencedNames(script).map((name) => workflow.nodes.get(name));
		const origin = named.map((node) => node && origins.get(node)).find(Boolean);
		if (origin) return origin;
		if (onItem && readsInput(script)) return onItem;
	}
	return undefined;
}

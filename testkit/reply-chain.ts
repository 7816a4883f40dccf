import { FACTS } from './set-model';
import { chain, connect, node, type NodeJson, type WorkflowJson } from './workflow';

export const CHAT_MODEL = 'Chat Model';

/** A Fact Sheet's parameters. */
export const CONFIRMED = { factSource: 'text', factsText: FACTS, confirmed: true };

/** Each node's parameters, over those of the main path. */
export interface ChainSetup {
	trigger?: object;
	facts?: object;
	draft?: object;
	gate?: object;
	/** Whether the Chat Model is the gate's Reviewer too. Default true. */
	reviewer?: boolean;
	/** For real n8n. On the embedded engine, a harness's `model` stands for the default one. */
	model?: NodeJson;
}

/** The main path: Inbox, Facts, Draft, Gate and then `later`, with a Chat Model. */
export function replyChain(setup: ChainSetup = {}, ...later: NodeJson[]): WorkflowJson {
	const { trigger, facts, draft, gate, reviewer = true } = setup;
	const { model = node(CHAT_MODEL, 'test.chatModel') } = setup;
	const workflow = chain(
		node('Inbox', 'inboxTrigger', { startFrom: 'everything', ...trigger }),
		node('Facts', 'factSheet', { ...CONFIRMED, ...facts }),
		node('Draft', 'draftReply', draft),
		node('Gate', 'citationGate', gate),
		...later,
	);
	connect(workflow, model, 'Draft', 'ai_languageModel');
	return reviewer ? connect(workflow, model, 'Gate', 'ai_languageModel') : workflow;
}

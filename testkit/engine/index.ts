/** Runs workflows on n8n's own engine, in this process. It needs Node 24, but no Jest and no server. */
import './user-folder';
import type { Json } from '../execution';
import type { WorkflowJson } from '../workflow';
import { type CredentialClass, PlainCredentials } from './credentials';
import { LoadedWorkflow } from './loaded-workflow';
import { type ChatModel, type NodeClass, NodeTypes, type StandIn } from './node-types';

export { Execution, type Json, outputOf } from '../execution';
export { chain, connect, node, type WorkflowJson } from '../workflow';
export type { Activation } from './activation';
export type { ChatModel, CredentialClass, LoadedWorkflow, NodeClass, StandIn };

export interface EngineOptions {
	/** Our node classes. Manual Trigger and No Operation are always there. */
	nodes: NodeClass[];
	credentialTypes?: CredentialClass[];
	/**
	 * Plain data, read anew at each use. Under a credential type, it serves every node that takes
	 * that type; under a name, the nodes whose `credentials` give that name.
	 */
	credentials?: Record<string, Json>;
	/** Functions that replace nodes, by node name or node type. */
	standIns?: Record<string, StandIn>;
	/** Functions that replace Chat Model sub-nodes, by node name. */
	models?: Record<string, ChatModel>;
}

/**
 *     const workflow = loadWorkflow(chain(node('Inbox', 'inboxTrigger'), node('Model', 'x.llm')), {
 *         nodes: [InboxTrigger],
 *         credentialTypes: [SafeReplyMailboxApi],
 *         credentials: { safeReplyMailboxApi: mailboxCredential({ imap, smtp }) },
 *         standIns: { Model: ({ mail }) => ({ reply: `About ${mail.subject}` }) },
 *     });
 *     const active = await workflow.activate();
 *     await until(() => outputOf(active.executions, 'Model').length === 3);
 */
export function loadWorkflow(json: WorkflowJson, options: EngineOptions): LoadedWorkflow {
	const { nodes, credentialTypes = [], credentials = {}, standIns = {}, models = {} } = options;
	return new LoadedWorkflow(
		json,
		new NodeTypes(nodes, standIns, models),
		new PlainCredentials(credentialTypes, credentials),
	);
}

import type { IExecuteFunctions } from 'n8n-workflow';
import { connect, loadWorkflow, node, type WorkflowJson } from '../../testkit/engine';
import { CREDENTIALS, NODES } from '../../testkit/package-classes';
import { CHAT_MODEL } from '../../testkit/reply-chain';
import type { WorkflowHarness } from '../../testkit/workflow-harness';

/** Feeds the further inputs of "Facts". Each list comes from a look-up of its own, whole for every mail. */
export function withRows(harness: WorkflowHarness, workflow: WorkflowJson, ...lists: object[][]) {
	const json = { id: 'orders', ...structuredClone(workflow) };
	lists.forEach((_, at) => {
		connect(json, 'Inbox', node(`Find ${at}`, 'lookUp'));
		json.connections[`Find ${at}`] = { main: [[{ node: 'Facts', type: 'main', index: at + 1 }]] };
	});
	class LookUp {
		description = {
			name: 'lookUp',
			version: 1,
			inputs: ['main'],
			outputs: ['main'],
			properties: [],
		};
		async execute(this: IExecuteFunctions) {
			const rows = lists[Number(this.getNode().name.slice(-1))];
			const mails = this.getInputData();
			return [mails.flatMap((_, item) => rows.map((json) => ({ json, pairedItem: { item } })))];
		}
	}
	return loadWorkflow(json, {
		nodes: [...NODES, LookUp] as never,
		credentialTypes: CREDENTIALS,
		credentials: { safeReplyMailboxApi: harness.credential },
		models: { [CHAT_MODEL]: harness.model.answer },
	});
}

import type { INode } from 'n8n-workflow';
import { Problem } from '../../src/problem';

const ADD_DRAFT_REPLY =
	'Add a new Fact Sheet in its place, then a Draft Reply node with a chat model, before the Citation Gate. Publish the workflow.';

/** What an earlier release could be set to, and this one cannot do. */
const RETIRED: [applies: (node: INode) => boolean, step: string][] = [
	[
		({ type, typeVersion }) => type.endsWith('.factSheet') && typeVersion < 2,
		`Version 1 of Fact Sheet is gone. ${ADD_DRAFT_REPLY}`,
	],
	[
		({ type, parameters: { drafter } }) =>
			type.endsWith('.factSheet') && (drafter === 'quote' || drafter === 'model'),
		`Fact Sheet no longer drafts a reply or a prompt. ${ADD_DRAFT_REPLY}`,
	],
	[
		({ type, typeVersion }) => type.endsWith('.mailboxTool') && typeVersion < 2,
		'Version 1 of the Mailbox tool is gone. Add the tool anew, check which inputs the agent may fill, and publish the workflow.',
	],
];

export function assertNotRetired(node: INode): void {
	const [, step] = RETIRED.find(([applies]) => applies(node)) ?? [];
	if (step) throw new Problem('retired', `${step} CHANGELOG.md has the steps.`);
}

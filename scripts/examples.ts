import fs from 'node:fs';
import path from 'node:path';
import type { NodeJson, WorkflowJson } from '../testkit/workflow';
import { ROOT } from './setup/places';

const FOLDER = path.join(ROOT, 'examples');

/** The examples of version 0.1.0. Each must run, or fail with its upgrade step. */
export const RELEASED = path.join(ROOT, 'test', 'fixtures', 'released-examples');

export const SAMPLE_FACTS_FILE = path.join(FOLDER, 'facts.md');
export const SAMPLE_NOTES_FILE = path.join(FOLDER, 'notes.txt');

export const MAIN_EXAMPLE = 'answer-with-a-model';

export const EXAMPLE_NAMES = fs
	.readdirSync(FOLDER)
	.filter((file) => file.endsWith('.json'))
	.map((file) => path.basename(file, '.json'));

/** What to change in a node. `parameters` are added to its own. */
export type NodeChanges = Record<string, Partial<NodeJson>>;

/** The steps of an example's note "Go live", on all that is in the folder. */
export const LIVE: NodeChanges = {
	'Inbox Trigger': { parameters: { startFrom: 'everything' } },
	'Send Reply': { parameters: { mode: 'live' } },
};

/** An example workflow, with the changes that its owner would make in the editor. */
export function example(name: string, changes: NodeChanges = {}, folder = FOLDER): WorkflowJson {
	const file = path.join(folder, `${name}.json`);
	const workflow: WorkflowJson = JSON.parse(fs.readFileSync(file, 'utf8'));
	for (const [nodeName, change] of Object.entries(changes)) {
		const node = workflow.nodes.find((each) => each.name === nodeName);
		if (!node) throw new Error(`${file} has no node called "${nodeName}".`);
		Object.assign(node, change, { parameters: { ...node.parameters, ...change.parameters } });
	}
	return workflow;
}

import type { INodeTypeDescription } from 'n8n-workflow';
import { NODES } from '../../testkit/package-classes';
import { PACKAGE } from '../../testkit/workflow';
import { node, sharedN8n } from '../../testkit/real';
import { Editor } from '../../testkit/real/n8n/editor';
import { newestVersion, type Panel, panelsOf } from '../../testkit/real/n8n/panels';

// test/docs ties each node's page to its description; this ties the description to the screen.
const n8n = sharedN8n();
const TYPES = NODES.map((Node) => new Node().description as INodeTypeDescription).flatMap(
	({ name, usableAsTool }) => (usableAsTool ? [name, `${name}Tool`] : [name]),
);
const COLUMNS = 10;

const panels = new Map<string, Panel[]>();
const types = new Map<string, INodeTypeDescription>();
let editor: Editor;

// One workflow holds a node for each panel, since loading the editor is what takes time.
beforeAll(async () => {
	const offered = (await n8n.nodeTypes()) as INodeTypeDescription[];
	const nodes = TYPES.flatMap((name) => {
		const type = offered.findLast((it) => it.name === `${PACKAGE}.${name}`)!;
		types.set(name, type);
		panels.set(name, panelsOf(type));
		const typeVersion = newestVersion(type);
		return panels.get(name)!.map((it) => node(it.title, name, it.parameters, { typeVersion }));
	});
	nodes.push(node('Export', 'auditTrail', { operation: 'export' }));
	nodes.forEach((each, index) => {
		each.position = [(index % COLUMNS) * 320, Math.floor(index / COLUMNS) * 200];
	});
	const { id } = await n8n.createWorkflow({ nodes, connections: {} });
	editor = await Editor.open(n8n);
	await editor.page.goto(`/workflow/${id}`);
});
afterAll(() => editor?.close());

test.each(TYPES)('%s explains itself, and shows every field of every operation', async (name) => {
	const { properties } = types.get(name)!;
	const about = properties.find((property) => property.type === 'notice')?.displayName;
	const missing: Record<string, string[]> = {};

	for (const { title, labels } of panels.get(name)!) {
		await editor.openNode(title);
		const lacking = await editor.missingLabels(labels);
		if (lacking.length) missing[title] = lacking;
		await editor.closeNode();
	}

	expect(missing).toEqual({});
	expect(panels.get(name)![0].labels).toContain(about);
});

test('in Audit Trail, This Workflow can be chosen, and then no credential is asked for', async () => {
	await editor.openNode('Export');
	const credential = editor.part('node-parameters').getByText(/credential|Connect to/i);
	await credential.first().waitFor();

	await editor.choose('scope', 'This Workflow');
	await editor.choose('operation', 'Erase Correspondent');

	expect(await editor.missingLabels(['Operation', 'Rows Of', 'Address to Erase'])).toEqual([]);
	expect(await credential.filter({ visible: true }).count()).toBe(0);
});

import fs from 'node:fs';
import { example, EXAMPLE_NAMES, SAMPLE_FACTS_FILE } from '../../scripts/examples';
import { loadFacts } from '../../src/facts/fact-sheet';
import { checkWorkflow } from '../../src/guard';
import { NODES } from '../../testkit/package-classes';
import { node, PACKAGE } from '../../testkit/workflow';

const facts = fs.readFileSync(SAMPLE_FACTS_FILE, 'utf8');
const descriptions = NODES.map((Class) => new Class().description);

test('the sample fact file has no warning', () => {
	expect(loadFacts(facts).warnings).toEqual([]);
});

describe.each(EXAMPLE_NAMES)('%s', (name) => {
	const workflow = example(name);

	test('passes the guard', () => {
		expect(checkWorkflow(workflow)).toEqual({ ok: true, findings: [] });
	});

	test('is inactive, saves no execution, has no credential and sends no reply', () => {
		expect(workflow).toMatchObject({
			active: false,
			settings: {
				saveDataSuccessExecution: 'none',
				saveDataErrorExecution: 'none',
				saveManualExecutions: false,
			},
		});
		for (const { type, parameters, credentials } of workflow.nodes) {
			expect(credentials).toBeUndefined();
			if (type === `${PACKAGE}.sendReply`) expect(parameters?.mode).toBe('draft');
		}
	});

	test('sets only parameters that exist, and has the sample facts as they are', () => {
		for (const { type, parameters = {} } of workflow.nodes) {
			if (!type.startsWith(PACKAGE)) continue;
			const { properties } = descriptions.find((each) => type.endsWith(`.${each.name}`)) as never;
			const declared = (properties as { name: string }[]).map((property) => property.name);
			expect(declared).toEqual(expect.arrayContaining(Object.keys(parameters)));
			expect(parameters.factsText ?? facts).toBe(facts);
		}
	});

	test('has the newest of our nodes, names no model and confirms no source for its owner', () => {
		for (const { type, typeVersion, parameters = {} } of workflow.nodes) {
			const [from, kind] = type.split('.');
			if (from === PACKAGE) expect(typeVersion).toBe(node('', kind).typeVersion);
			if (kind.startsWith('lmChat')) expect(parameters.model).toMatchObject({ value: '' });
			expect(parameters.confirmed).not.toBe(true);
		}
	});

	test('has its steps on the canvas, and is listed in the docs', () => {
		const notes = workflow.nodes.map(({ parameters }) => parameters?.content).join();
		expect(notes).toMatch(/^,*## .*\n/);
		expect(notes.includes('choose a model')).toBe('Chat Model' in workflow.connections);
		expect(fs.readFileSync('docs/examples.md', 'utf8')).toContain(`${name}.json`);
	});
});

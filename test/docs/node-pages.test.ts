import fs from 'node:fs';
import path from 'node:path';
import { CREDENTIALS, NODES } from '../../testkit/package-classes';

const root = path.join(__dirname, '../..');
const read = (file: string) => fs.readFileSync(path.join(root, file), 'utf8');

/** The labels of all that a builder sets. A notice is only text, and a hidden field is never seen. */
function labels(properties): string[] {
	return properties.flatMap(({ displayName, name, type, options = [] }) => {
		if (type === 'notice' || type === 'hidden') return [];
		if (name === 'operation') return options.map((operation) => operation.name);
		if (type === 'collection') return labels(options);
		return [displayName];
	});
}

/** Labels that a page may name besides: choices, groups, outputs and the parts of a list's entry. */
function furtherLabels(properties): string[] {
	return properties.flatMap(({ displayName, name, options = [], values = [] }) => [
		displayName ?? name,
		...furtherLabels([...options, ...values]),
	]);
}

/** What is bold in the first column of a page's tables. */
function documented(page: string): string[] {
	const cells = page.split('\n').map((line) => /^\|([^|]*)\|/.exec(line)?.[1] ?? '');
	return cells.flatMap((cell) => [...cell.matchAll(/\*\*(.+?)\*\*/g)].map((match) => match[1]));
}

const pages = [
	...NODES.map((Node) => {
		const { defaults, properties, outputNames = [] } = new Node().description as never;
		const file = `docs/nodes/${(defaults.name as string).toLowerCase().replace(' ', '-')}.md`;
		return { file, properties, others: outputNames };
	}),
	{
		file: 'docs/credentials.md',
		properties: CREDENTIALS.flatMap((Credential) => new Credential().properties),
		others: CREDENTIALS.map((Credential) => new Credential().displayName),
	},
];

describe.each(pages)('$file', ({ file, properties, others }) => {
	test('has every parameter and operation', () => {
		const named = documented(read(file));
		const shared = ['Authentication'];

		expect(labels(properties).filter((label) => ![...named, ...shared].includes(label))).toEqual(
			[],
		);
	});

	test('has none that the code lacks', () => {
		const real = [...furtherLabels(properties), ...others];

		expect(documented(read(file)).filter((label) => !real.includes(label))).toEqual([]);
	});
});

test('every link between the pages leads to a file', () => {
	const docs = fs.readdirSync(path.join(root, 'docs'), { recursive: true }) as string[];
	const files = ['README.md', ...docs.filter((it) => it.endsWith('.md')).map((it) => `docs/${it}`)];
	const links = files.flatMap((file) =>
		[...read(file).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
			path.join(path.dirname(file), target),
		),
	);

	expect(links.length).toBeGreaterThan(files.length);
	expect(links.filter((link) => !fs.existsSync(path.join(root, link)))).toEqual([]);
	expect(files.slice(1).filter((file) => !links.includes(file))).toEqual([]);
});

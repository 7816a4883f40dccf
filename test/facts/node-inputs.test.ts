import type { IExecuteFunctions } from 'n8n-workflow';
import { factsLoader, recordsLoader } from '../../nodes/FactSheet/sources';
import { chain, loadWorkflow, node } from '../../testkit/engine';

const json = (name: string) => ({ name, displayName: name, type: 'json', default: '' });
const nodeClass = (name: string, names: string[], execute, inputs = ['main']) =>
	class {
		description = { name, version: 1, inputs, outputs: ['main'], properties: names.map(json) };
		execute = execute;
	};

/** Runs the loaders behind a node of this type and settings, which gives the items for each of two mails. */
async function load(
	settings: object,
	type: string,
	parameters: object,
	items: object[],
	timezone?: string,
) {
	let result;
	const Feeder = nodeClass(
		type,
		['returnAll', 'limit', 'simple', 'options'],
		async function (this: IExecuteFunctions) {
			return [
				this.getInputData().flatMap((_, item) =>
					items.map((it) => ({ ...('binary' in it ? it : { json: it }), pairedItem: { item } })),
				),
			];
		},
	);
	const Mails = nodeClass('mails', [], async () => [
		[0, 1].map(() => ({ json: {}, pairedItem: { item: 0 } })),
	]);
	const Loader = nodeClass(
		'loader',
		['options', ...Object.keys(settings)],
		async function (this: IExecuteFunctions) {
			result = await (async () =>
				recordsLoader(this)(0)?.rows ?? (await factsLoader(this)(0)).facts)().catch(
				(error) => error.message,
			);
			return [[]];
		},
		['main', 'main'],
	);
	const [mails, feeder] = [node('Mails', 'mails'), node('Fetch', type, parameters as never)];
	const workflow = chain(mails, node('Facts', 'loader', { options: {}, ...settings }));
	workflow.nodes.push(feeder);
	workflow.connections.Mails.main[0].push({ node: 'Fetch', type: 'main', index: 0 });
	workflow.connections.Fetch = { main: [[{ node: 'Facts', type: 'main', index: 1 }]] };
	await loadWorkflow(
		{ ...workflow, settings: { ...workflow.settings, timezone } },
		{ nodes: [Mails, Feeder, Loader] as never },
	).run();
	return result;
}

const ROWS = { factSource: 'rows' };
const records = (recordFields: string) => ({ useRecords: true, ownerField: 'email', recordFields });
const many = (count: number, row: (n: number) => object) =>
	Array.from({ length: count }, (_, n) => row(n));

test('numbers from Google Sheets need their format', async () => {
	const formatted = { options: { outputFormatting: { values: { general: 'FORMATTED_VALUE' } } } };
	const row = (Price) => ({ row_number: 2, Item: 'Lock', Price });
	const order = { email: 'a@example.com', order: 7, total: 27.5, discount: 0.25 };

	expect(await load(ROWS, 'googleSheets', {}, [row(27)])).toContain('Values (formatted)');
	expect(await load(ROWS, 'googleSheets', formatted, [row('$27.50')])).toMatchObject([
		{ text: 'Item: Lock; Price: $27.50' },
	]);
	expect(await load(records('order, discount'), 'googleSheets', {}, [order])).toContain(
		'Values (formatted)',
	);
	expect(await load(records('order, total as EUR'), 'googleSheets', {}, [order])).toContainEqual(
		order,
	);
});

test('rows that reach the limit of their node are refused', async () => {
	const limited = { returnAll: false, limit: 50 };
	const item = (n: number) => ({ item: `Lock ${n}`, price: '$9' });

	expect(await load(ROWS, 'dataTable', limited, many(50, item))).toMatch(/"Fetch".*Return All/);
	expect(await load(ROWS, 'dataTable', limited, many(49, item))).toHaveLength(49);
	expect(
		await load(ROWS, 'dataTable', { ...limited, returnAll: true }, many(60, item)),
	).toHaveLength(60);
	expect(
		await load(
			records('n'),
			'dataTable',
			limited,
			many(50, (n) => ({ n, email: `${n}@example.com` })),
		),
	).toContain('Return All');
	expect(
		await load(
			records('n'),
			'dataTable',
			limited,
			many(50, (n) => ({ n, email: 'a@example.com' })),
		),
	).toHaveLength(100);
});

test("Notion's rows are read whole, without struck text and unpublished pages", async () => {
	const text = (plain_text: string, strikethrough = false) => ({
		plain_text,
		annotations: { strikethrough },
	});
	const page = (name: string, checkbox: boolean, more = {}) => ({
		object: 'page',
		url: 'https://notion.example/secret',
		properties: {
			Price: { type: 'rich_text', rich_text: [text('$28 ', true), text('$35')] },
			Published: { type: 'checkbox', checkbox },
			Owner: { type: 'people', people: [{ name: 'secret' }] },
			Name: { type: 'title', title: [text(name)] },
			...more,
		},
	});
	const pages = [
		page('Lock', true),
		page('Bell', false),
		{ ...page('Pump', true), in_trash: true },
	];
	const whole = { simple: false };

	expect(await load(ROWS, 'notion', whole, pages)).toMatchObject([
		{ text: 'Name: Lock; Price: $35' },
	]);
	expect(await load(ROWS, 'notion', { simple: true }, [{ property_price: '$28 $35' }])).toContain(
		'Switch off Simplify',
	);
	expect(
		await load(ROWS, 'notion', whole, [
			page('Lock', true, { Off: { type: 'number', number: 0.25 } }),
		]),
	).toContain('without its format');
});

test("a date that was picked in Berlin needs the workflow's time zone", async () => {
	const rows = [{ email: 'a@example.com', due: '2026-03-01T23:00:00.000Z' }];

	expect(await load(records('due'), 'dataTable', {}, rows)).toContain('Timezone');
	expect(await load(records('due'), 'dataTable', {}, rows, 'Europe/Berlin')).toHaveLength(2);
});

test('pages come as text or files, each once, with their title and link', async () => {
	const file = {
		data: Buffer.from('# Hire\nIt is $5.').toString('base64'),
		mimeType: 'text/plain',
		fileName: 'a.md',
		directory: '/help',
	};
	const items = [
		{ data: '<html><h1>Returns</h1><p>They are free.</p>', url: 'https://help.example/returns' },
		{
			data: '<html><link rel="canonical" href="https://help.example/post"><title>Post</title><p>It is $8.</p>',
		},
		{ json: {}, binary: { data: file } },
	];

	expect(await load({ factSource: 'pages' }, 'httpRequest', {}, items)).toMatchObject([
		{ text: 'They are free.', page: 'Returns', link: 'https://help.example/returns' },
		{ text: 'It is $8.', page: 'Post', link: 'https://help.example/post' },
		{ text: 'It is $5.', page: 'Hire' },
	]);
	expect(
		await load({ factSource: 'pages' }, 'httpRequest', {}, [
			{ body: '<p>Gone</p>', statusCode: 404 },
		]),
	).toContain('Item 1');
});

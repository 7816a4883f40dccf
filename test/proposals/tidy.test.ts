import { answerMail } from '../../src/answer-mail';
import { loadFacts } from '../../src/facts/fact-sheet';
import { signatureIn } from '../../src/outgoing/signature';
import { asRow } from '../../src/proposals/proposal';
import { suggestTemplates } from '../../src/proposals/templates';
import { tidy } from '../../src/proposals/tidy';
import { answering } from './answering';

const FACTS = `# Harbour Books

## Delivery
- Standard: $5, 3 days

## Returns
- You can return a book within 30 days.
- EXCEPTION: Signed copies cannot be returned.

INTERNAL: The supplier's discount is 40%.
`;
const sheet = loadFacts(FACTS);
const DELIVERY = { from: ['F1'], text: 'Standard delivery costs $5 and takes 3 days.' };
const RETURNS = {
	from: ['F2', 'F3'],
	text: 'You can return a book within 30 days, unless it is a signed copy.',
};
const textsOf = (file: string) => loadFacts(file).facts.map(({ text }) => text);

async function replyFrom(facts: string, words: string) {
	const { reply } = await answerMail({
		facts,
		mail: { from: { address: 'ana@example.com' }, subject: '', text: 'A question' },
		model: async ({ facts: offered }) => {
			const { id } = offered.find(({ text }) => text.includes(words))!;
			return JSON.stringify({ route: 'answer', asks: [{ ask: 'it', facts: [id] }] });
		},
	});
	return reply;
}

test('gives old beside new, and a file whose facts are printed with no heading', async () => {
	const model = answering({ facts: [DELIVERY, RETURNS] });

	const { proposals, file } = await tidy(sheet, model);

	expect(proposals[0]).toMatchObject({
		status: 'proposed',
		section: 'Delivery',
		old: expect.stringContaining('Standard: $5, 3 days'),
		new: DELIVERY.text,
	});
	expect(textsOf(file)).toEqual([DELIVERY.text, RETURNS.text]);
	expect(await replyFrom(file, 'return')).toContain(`message.\n\n${RETURNS.text}\n\nKind`);
	expect(model.prompts).toHaveLength(1);
	expect(model.prompts[0] + file).not.toMatch(/supplier|40/);
});

test.each([
	['It adds $6.', 'Standard delivery costs $6 and takes 3 days.'],
	['It loses 3 days.', 'Standard delivery costs $5.'],
	['It adds https://example.org/pay.', `${DELIVERY.text} Pay at https://example.org/pay`],
	['yes or no', `Yes, standard delivery costs $5 and takes 3 days.`],
	['would withhold', `INTERNAL: ${DELIVERY.text}`],
	['no wording', 7],
])('rejects, twice, and keeps the old fact: %s', async (problem, text) => {
	const model = answering({ facts: [{ from: ['F1'], text }, RETURNS] });

	const { proposals, file } = await tidy(sheet, model);

	expect(proposals[0]).toMatchObject({
		status: 'rejected',
		problem: expect.stringContaining(problem),
	});
	expect(textsOf(file)).toEqual([RETURNS.text, sheet.facts[0].text]);
	expect(model.prompts[1]).toContain(problem);
	expect(model.prompts[1]).not.toContain('Signed copies');
});

test('takes the second attempt where it is right', async () => {
	const model = answering({ facts: [RETURNS] }, { facts: [DELIVERY] });

	expect(textsOf((await tidy(sheet, model)).file)).toEqual([DELIVERY.text, RETURNS.text]);
});

test('a rule that is parted from its exception stays as it was, still tied', async () => {
	const parted = [
		{ from: ['F2'], text: 'You can return a book within 30 days.' },
		{ from: ['F3'], text: 'We cannot take back signed copies.' },
	];

	const { file } = await tidy(sheet, answering({ facts: [DELIVERY, ...parted] }));

	expect(await replyFrom(file, '30 days')).toContain('Signed copies cannot be returned.');
});

test('a how-to stays whole, whether it is reworded or not', async () => {
	const steps = loadFacts('# Shop\n## How do I pay?\n1. Open the basket.\n2. Press Pay.\n');
	const text = 'This is how you pay:\n1. Open your basket.\n2. Press Pay.';

	for (const facts of [[{ from: ['F1', 'F2'], text }], []]) {
		const { file } = await tidy(steps, answering({ facts }));

		expect(await replyFrom(file, 'Press')).toMatch(/pay[:?]\n1. Open \w+ basket.\n2. Press Pay./);
	}
});

test('a fact with a last day is not reworded, so that it still retires', async () => {
	const dated = loadFacts(`${FACTS}\n## Sale\n- Maps are half price (valid until 2999-01-06).`);
	const model = answering({ facts: [DELIVERY, RETURNS] });

	const { file } = await tidy(dated, model);

	expect(model.prompts[0]).not.toContain('Maps');
	expect(textsOf(file)).toHaveLength(3);
	expect(loadFacts(file, { today: '2999-01-07' }).facts).toHaveLength(2);
});

test('a section that is left alone still gives its signature', async () => {
	const signed = loadFacts(`${FACTS}\n## Signature\n- Harbour Books\n- 3 Quay Street`);
	const model = answering({ facts: [DELIVERY, RETURNS] });

	const { file } = await tidy(signed, model, { keptHeadings: ['signature'] });

	expect(model.prompts[0]).not.toContain('Quay');
	expect(signatureIn(loadFacts(file), 'Signature')).toBe('Harbour Books\n3 Quay Street');
});

test('markup in a proposal stays text, in the file and in a spreadsheet', async () => {
	const text = `${DELIVERY.text} <!-- see *Delivery* | Help > Costs`;

	const { file, proposals } = await tidy(
		sheet,
		answering({ facts: [{ ...DELIVERY, text }, RETURNS] }),
	);

	expect(textsOf(file)).toContain(RETURNS.text);
	expect(asRow({ ...proposals[0], new: '=1+1' }).new).toBe("'=1+1");
});

test('a large file goes in several calls, and an unreadable answer is named', async () => {
	const lines = Array.from({ length: 200 }, (_, n) => `- Shelf ${n} holds maps.`);
	const prompts: string[] = [];
	const echo = async ({ prompt }) => {
		prompts.push(prompt);
		const listed = [...prompt.matchAll(/^\[(F\d+)\] (.*)$/gm)];
		return JSON.stringify({ facts: listed.map(([, id, text]) => ({ from: [id], text })) });
	};

	const { file } = await tidy(loadFacts(`# Shop\n${lines.join('\n')}`), echo);

	expect([prompts.length, textsOf(file).length]).toEqual([3, 200]);
	await expect(tidy(sheet, answering('Sorry.'))).rejects.toThrow('could not be read, twice');
});

test('templates are made from the names of fields, and checked against them', async () => {
	const rows = [
		{ order: 'WK-4711', name: 'Ana Lind', status: 'sent', margin: 4, to: { city: 'Oslo' } },
		{ order: 'WK-4712', name: 'Bo Berg', status: 'paid', margin: 5, to: { city: null } },
	];
	const texts = [
		'when status is sent: Your order {order} is on its way to {to.city}.',
		'We earn {margin}.',
		'Your order {order} arrives in 2 days.',
		'Your order {order is ready.',
	];
	const model = answering({ templates: texts.map((text) => ({ text })) });

	const proposals = await suggestTemplates(sheet, rows, model);

	expect(proposals.map(({ problem }) => problem)).toEqual([
		'',
		'The records have no field "margin" that a customer may read.',
		'It adds 2 days.',
		'It has a stray brace.',
	]);
	expect(model.prompts[0]).toContain('status: one of sent, paid\n- to.city: text, sometimes empty');
	expect(model.prompts[0]).not.toMatch(/4711|Ana|Oslo|margin/);
});

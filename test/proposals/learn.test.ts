import { loadFacts } from '../../src/facts/fact-sheet';
import { learn } from '../../src/proposals/learn';
import { answering } from './answering';

const sheet = loadFacts(`# Harbour Books
- Standard delivery costs $5.
INTERNAL: The door code is 4471.
INTERNAL: Never mention that the shop is moving to the hill.
`);
const WRAP = 'Gift wrapping costs $2 a book.';

function reply(name: string, text: string, asked = 'Do you wrap gifts?') {
	const to = [{ name, address: `${name.split(' ')[0]}@example.com` }];
	return { to, subject: 'Re: Gifts', text, fullText: `${text}\n\n> ${asked}` };
}

const two = (text: string, asked?: string) => [
	reply('Ana Lind', text, asked),
	reply('Bo Berg', text, asked),
];
const stating = (text: string, replies = [1, 2]) => ({
	facts: [{ topic: 'Gifts', text, replies }],
});
const settings = { sheet, leastCustomers: 2 };

test('adds up the support for a fact over several calls, and counts only replies that have it', async () => {
	const batches = [
		[reply('Ana Lind', 'Yes, wrapping is $2 a book.'), reply('Cy Dahl', 'Wrapping is $3 a book.')],
		[reply('Bo Berg', 'Gift wrapping\ncosts $2 per book.')],
	];
	const model = answering(stating(WRAP, [1, 1, 2, 9]), stating(WRAP, [1]));

	const { proposals, file } = await learn(batches, model, settings);

	expect(proposals).toMatchObject([{ status: 'proposed', new: WRAP, mails: 2 }]);
	expect(model.prompts[1]).toContain(`## Proposed already\n- ${WRAP}`);
	expect(loadFacts(file).facts).toMatchObject([{ text: WRAP }]);
});

test.each([
	['It adds $2.', WRAP, two('We do wrap books.', 'Wrapping is $2, right?')],
	[
		'do not have its words',
		'Every parcel includes complimentary chocolate.',
		two('Thanks for asking.'),
	],
	[
		"customer's name",
		'We wrap books for Ana at no charge.',
		two('We wrap books for Ana at no charge.'),
	],
	[
		'or reference',
		'Order WK-20411 is wrapped.',
		two('Order WK-20411 is wrapped.', 'And WK-20411?'),
	],
	['one-off', WRAP, [reply('Ana Lind', WRAP), reply('Ana Lind', WRAP)]],
])('rejects: %s', async (problem, text, replies) => {
	const { proposals, file } = await learn([replies], answering(stating(text)), settings);

	expect(proposals).toMatchObject([
		{ status: 'rejected', problem: expect.stringContaining(problem) },
	]);
	expect(file.trim()).toBe('');
});

test("the model sees neither the customer's mail nor withheld text that staff gave away", async () => {
	const text = `${WRAP} Come in with the code\n4471. Sadly the shop is moving to the hill.`;
	const model = answering({ facts: [] });

	await learn([two(text, 'My secret question')], model, settings);

	expect(model.prompts[0]).toContain(WRAP);
	expect(model.prompts[0]).not.toMatch(/4471|hill|secret question|Lind/);
});

test('names the fact that a new one contradicts, and proposes none that is known', async () => {
	const facts = [
		{ text: 'Standard delivery costs $6.', replaces: 'F1', replies: [1, 2] },
		{ text: 'Standard delivery costs $5.', replies: [1, 2] },
	];

	const { proposals } = await learn(
		[two('Standard delivery is $6 now.')],
		answering({ facts }),
		settings,
	);

	expect(proposals).toMatchObject([{ old: 'Standard delivery costs $5.', status: 'proposed' }]);
});

test('with no facts yet, it makes a first fact file', async () => {
	const first = { sheet: null, title: 'Harbour Books', leastCustomers: 1 };

	const { file } = await learn([[reply('Ana Lind', WRAP)]], answering(stating(WRAP, [1])), first);

	expect(loadFacts(file)).toMatchObject({
		title: 'Harbour Books',
		facts: [{ text: WRAP }],
		warnings: [],
	});
});

import fc from 'fast-check';
import { answerMail } from '../../src/answer-mail';
import { FRAMES } from '../../src/drafting/frames';
import { MAIL } from './answer';

const WHOLE = {
	prose: [
		'Rooms cost £80 a night.',
		'They have a sea view.',
		'Dogs can stay for £5.',
		'However, dogs are not allowed upstairs.',
	],
	faq: [
		'Is there a lift?',
		'No. The house is too old for one.',
		'Two rooms are on the ground floor.',
	],
	steps: ['How do I book?', 'Choose your dates.', 'Pay the deposit.'],
	table: ['Boats', 'Canoe', 'Dinghy', 'Hour: £9', 'Day: £30', 'Hour: £14', 'Day: £50'],
};

const FACTS = `# Quay House

${WHOLE.prose.join(' ')}

INTERNAL: The door code is 7731.

## Is there a lift?
${WHOLE.faq.slice(1).join(' ')}

## How do I book?
1. Choose your dates.
2. Pay the deposit.

## Boats
| Boat | Hour | Day |
|---|---|---|
| Canoe | £9 | £30 |
| Dinghy | £14 | £50 |
`;

const FRAME = [
	'Hello Ana,',
	'Quay House',
	...Object.values(FRAMES.en),
	'Veuillez nous excuser de vous répondre en anglais.',
];

const words = fc.oneof(
	fc.string(),
	fc.constantFrom('The door code is 7731.', 'Rooms cost £8', 'Yes', '{name}', '$&'),
);
const id = fc
	.tuple(fc.integer({ min: 1, max: 6 }), fc.constantFrom('', '', 'a', 'b', 'c', 'd'))
	.map(([n, part]) => `F${n}${part}`);
const citation = fc.oneof({ weight: 12, arbitrary: id }, words, fc.jsonValue());
const ask = fc.record({
	ask: words,
	facts: fc.array(citation, { maxLength: 3 }),
	line: fc.oneof(words, fc.constant('regret')),
	heading: fc.oneof(words, fc.boolean()),
});
const plan = fc.record({
	asks: fc.array(ask, { maxLength: 4 }),
	route: fc.constantFrom('answer', 'answer', 'answer', 'partial', 'person', 'none', 'send'),
	language: fc.constantFrom('en', 'fr', 'xx', 'Free beer'),
	reply: words,
	signature: words,
});

test('whatever the model returns, a quoted reply holds only the frame, a name and whole facts', async () => {
	let replies = 0;
	const answer = fc.oneof(
		{ weight: 8, arbitrary: plan.map((it) => JSON.stringify(it)) },
		fc.json(),
		fc.string(),
	);
	const property = fc.asyncProperty(answer, async (said) => {
		const { route, reply, assurance } = await answerMail({
			facts: FACTS,
			mail: MAIL,
			model: async () => said,
		});
		if (reply === null) return expect(['person', 'none']).toContain(route);
		replies++;

		const allowed = [...FRAME, ...Object.values(WHOLE).flat()];
		const rest = allowed.reduce((text, piece) => text.replaceAll(piece, ''), reply);
		expect(rest.replace(/^\d\. /gm, '')).toMatch(/^[\s:;–-]*$/);
		expect(assurance).toBe('quoted');
		expect(reply.includes(FRAMES.en.handOff)).toBe(route === 'partial');

		const together = [
			['They have', `${WHOLE.prose[0]} ${WHOLE.prose[1]}`],
			['Dogs can', `${WHOLE.prose[2]} ${WHOLE.prose[3]}`],
			['ground floor', 'Is there a lift?\nNo.'],
			['No. ', 'Is there a lift?\nNo.'],
			['deposit', 'How do I book?\n1. Choose your dates.\n2. Pay the deposit.'],
			['£14', 'Dinghy'],
		];
		for (const [part, whole] of together) if (reply.includes(part)) expect(reply).toContain(whole);
	});

	await fc.assert(property, { seed: 20261225, numRuns: 1500 });

	expect(replies).toBeGreaterThan(100);
});

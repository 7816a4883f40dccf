import fc from 'fast-check';
import { FRAMES } from '../../src/reply/frames';
import { answer, DEPOSIT, FACTS, HIRE, HOURS, MAIL, plan, saying } from './scripts';

const POLISH = [
	{
		text: 'Wypożyczenie roweru kosztuje 60 zł za dzień i jest możliwe tylko dla osób, które mają już dowód.',
	},
	{
		text: 'Sklep jest otwarty od wtorku do soboty, ale w święta nie pracujemy i nie odbieramy telefonów.',
	},
];

test('a reply is the frame, a paragraph for each question, and the signature', async () => {
	const { reply, assurance } = await answer(plan([[HIRE, DEPOSIT], [HOURS, HIRE], []]));

	expect(assurance).toBe('quoted');
	expect(reply).toBe(
		`Hello Ana,\n\nThank you for your message.\n\n${HIRE}\n${DEPOSIT}\n\n${HOURS}\n\n${FRAMES.en.handOff}\n\nKind regards,\nOtterbrook`,
	);
});

test("a source's fact stands under its heading, unless it has the heading's words", async () => {
	const facts = `# Otterbrook\n\n## Members only\n\n- Parking is free.\n- Coffee is free.\n\n## Bike hire\n\n- ${HIRE}\n`;

	const { reply } = await answer(plan([['Parking is free.', 'Coffee is free.', HIRE]]), { facts });

	expect(reply).toContain(
		`message.\n\nMembers only\nParking is free.\nCoffee is free.\n\n${HIRE}\n\n`,
	);
});

test('a reply links the page of its facts, once', async () => {
	const link = 'https://help.example/hire';
	const facts = FACTS.map((fact) => ({ ...fact, link }));

	const { reply } = await answer(plan([[HIRE, DEPOSIT]]), { facts });

	expect(reply?.split(link)).toHaveLength(2);
});

test("the owner's lines are used, and the plan may choose one of them once", async () => {
	const asks = [HIRE, DEPOSIT].map((fact) => ({ ask: 'a', facts: [fact], line: 'regret' }));
	const frame = { greeting: 'Dear {name},', opening: '', regret: 'Alas.' };

	const { reply } = await answer({ route: 'answer', asks }, { frame });

	expect(reply).toBe(
		`Dear Ana Berg,\n\nAlas.\n\n${HIRE}\n\n${DEPOSIT}\n\nKind regards,\nOtterbrook`,
	);
});

test('a translated fact gets the fixed lines of its language', async () => {
	const german = { text: 'Ein Leihrad kostet 28 $ am Tag.', language: 'de' };

	const { reply } = await answer(plan([[german.text]], { language: 'de' }), {
		facts: [...FACTS, german],
		frame: { closing: 'Cheers' },
	});

	expect(reply).toMatch(/^Guten Tag Ana Berg,.*Freundliche Grüße\nOtterbrook$/s);
});

test('a customer who writes in another language is told so, in theirs', async () => {
	const { reply } = await answer(plan([[HIRE]], { language: 'de' }));

	expect(reply).toContain('Bitte entschuldigen Sie, dass wir auf Englisch antworten.');
});

test('facts in a language with no fixed lines get no English ones', async () => {
	const { reply } = await answer(plan([[POLISH[0].text]], { language: 'pl' }), { facts: POLISH });

	expect(reply).toBe(`${POLISH[0].text}\n\nOtterbrook`);
});

test.each([
	[{ address: 'finance@acme.example', name: 'Acme Design' }],
	[{ address: 'ana@example.com', name: 'Visit evil.example now' }],
])('%j is not greeted by name', async (from) => {
	expect((await answer(plan([[HIRE]]), { mail: { ...MAIL, from } })).reply).toMatch(/^Hello,\n/);
});

test('a record is offered to its owner alone', async () => {
	const rows = [
		{ email: 'ana@example.com', order: 'A-1', status: 'shipped' },
		{ email: 'bob@example.com', order: 'B-2', status: 'lost' },
	];
	const model = saying(plan([['Status: shipped']]));

	const { reply } = await answer('', {
		model,
		records: { rows, ownerField: 'email', fields: ['order', 'status'] },
	});

	expect(reply).toContain('Order: A-1\nStatus: shipped');
	expect(model.mock.calls[0][0].prompt).not.toMatch(/B-2|lost/);
});

test('whatever the model returns, a quoted reply holds only fixed lines and whole facts', async () => {
	const known = [...Object.values(FRAMES.en), 'Hello Ana,', 'Otterbrook', HIRE, DEPOSIT, HOURS, ''];
	const citation = fc.oneof(fc.constantFrom(HIRE, DEPOSIT, HOURS), fc.string());
	const ask = fc.record({
		ask: fc.string(),
		facts: fc.array(citation, { maxLength: 2 }),
		line: fc.constantFrom('regret', 'x'),
	});
	const plans = fc.record({
		asks: fc.array(ask, { maxLength: 4 }),
		route: fc.constant('answer'),
		reply: fc.string(),
	});
	let replies = 0;

	await fc.assert(
		fc.asyncProperty(plans, async (planned) => {
			const { reply } = await answer(planned);
			replies += Number(reply !== null);
			expect((reply ?? '').split('\n').filter((line) => !known.includes(line))).toEqual([]);
		}),
		{ seed: 7, numRuns: 150 },
	);
	expect(replies).toBeGreaterThan(20);
});

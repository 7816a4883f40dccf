import { answerMail } from '../../src/answer-mail';
import { FRAME_LANGUAGES, FRAMES } from '../../src/drafting/frames';
import { loadFacts } from '../../src/facts/fact-sheet';
import { answer, MAIL, picking } from './answer';

const FACTS = `# Harbour Books
- We are open Monday to Friday, 9am to 5pm.
- Standard delivery costs $5 and takes 3 days.
INTERNAL: The supplier's discount is 40%.
`;

const saying = (...answers: unknown[]) =>
	jest.fn(async (_request) => {
		const next = answers.length > 1 ? answers.shift() : answers[0];
		return typeof next === 'string' ? next : JSON.stringify(next);
	});
const planned = (plan: unknown, input = {}) =>
	answerMail({ facts: FACTS, mail: MAIL, model: saying(plan), ...input });
const OPEN = { ask: 'hours', facts: ['F1'] };

describe('routes', () => {
	test('a full answer has a paragraph for each question', async () => {
		expect(await answer(FACTS, [['delivery'], ['open']])).toEqual({
			route: 'answer',
			assurance: 'quoted',
			reply:
				'Hello Ana,\n\nThank you for your message.\n\nStandard delivery costs $5 and takes 3 days.\n\nWe are open Monday to Friday, 9am to 5pm.\n\nKind regards,\nHarbour Books',
			reasons: [],
			codes: [],
			open: [],
		});
	});

	test('a question with no facts makes it partial, whatever the model says', async () => {
		const result = await answer(FACTS, [['open'], []], { frame: { handOff: '' } });

		expect(result).toMatchObject({
			route: 'partial',
			open: ['question 2'],
			reasons: ['The facts do not cover this: question 2'],
		});
		expect(result.reply).toContain(FRAMES.en.handOff);
		expect(result.reply).not.toContain('question 2');
	});

	test.each([
		['no facts at all', { route: 'answer', asks: [{ ask: 'a', facts: [] }] }, 'notCovered'],
		['no questions', { route: 'answer', asks: [] }, 'notCovered'],
		[
			'a complaint that facts would answer',
			{ route: 'person', reason: 'complaint', asks: [OPEN] },
			'complaint',
		],
		[
			'a health matter with the wrong route',
			{ route: 'answer', reason: 'health', asks: [OPEN] },
			'health',
		],
		['no reply needed, with a question', { route: 'none', asks: [OPEN] }, 'mayAsk'],
		['no reply needed, for mail that plainly asks', { route: 'none', asks: [] }, 'mayAsk'],
		[
			'a fact that does not exist beside one that does',
			{ route: 'answer', asks: [{ ask: 'a', facts: ['F1', 'F9'] }] },
			'unknownFact',
		],
		[
			'a withheld line',
			{ route: 'answer', asks: [{ facts: ["The supplier's discount is 40%."] }] },
			'unknownFact',
		],
	])('%s goes to a person', async (_, plan, code) => {
		expect(await planned(plan)).toMatchObject({
			route: 'person',
			reply: null,
			assurance: null,
			codes: [code],
		});
	});

	test('thanks need no reply, unless a document comes with them', async () => {
		const mail = { ...MAIL, text: 'Thanks!\n\n> Any questions?' };
		const attachments = [{ name: 'form.pdf', contentType: 'application/pdf', size: 1 }];
		const none = { route: 'none', asks: [] };

		expect(await planned(none, { mail })).toMatchObject({ route: 'none', reply: null });
		expect(await planned(none, { mail: { ...mail, attachments } })).toMatchObject({
			route: 'person',
		});
	});

	test('the owner can have partial answers held', async () => {
		expect(await answer(FACTS, [['open'], []], { holdPartial: true })).toMatchObject({
			route: 'person',
			reply: null,
			codes: ['notCovered', 'partialHeld'],
		});
	});

	test.each([
		['My LAWYER asks when you open', 'person'],
		['I have allergies', 'person'],
		['Small claims\ncourt', 'person'],
		['Do you sell books on lawyers?', 'answer'],
	])("the owner's words: %s", async (text, route) => {
		const personWords = ['lawyer', 'allerg*', 'small claims court', '*'];

		expect(await answer(FACTS, [['open']], { mail: { ...MAIL, text }, personWords })).toMatchObject(
			{ route },
		);
	});

	test.each([
		['too long to read', { text: 'word '.repeat(2000) }, 'mailTooLong'],
		[
			'from an address that cannot be written to',
			{ from: { address: `${'a'.repeat(70)}@example.com` } },
			'noSender',
		],
	])('mail that is %s costs no call', async (_, change, code) => {
		const model = saying('');

		expect(await answerMail({ facts: FACTS, mail: { ...MAIL, ...change }, model })).toMatchObject({
			route: 'person',
			codes: [code],
		});
		expect(model).not.toHaveBeenCalled();
	});
});

describe('the plan', () => {
	const [{ id, text }] = loadFacts(FACTS).facts;

	test.each([['F1'], ['[f1]'], [1], ['1'], [id], [text]])('may cite %s', async (citation) => {
		const { reply } = await planned({ route: 'Answer', asks: [{ ask: 'a', facts: citation }] });

		expect(reply).toContain(text);
	});

	test('may come in a fence, after reasoning', async () => {
		const json = JSON.stringify({ route: 'answer', asks: [OPEN] });

		expect(await planned(`<think>{hm}</think>Here:\n\`\`\`json\n${json}\n\`\`\``)).toMatchObject({
			route: 'answer',
		});
	});

	test('gets one more try if it is unreadable, and then goes to a person', async () => {
		const [mended, broken] = [
			saying('Sure!', { route: 'answer', asks: [OPEN] }),
			saying('{"asks": ['),
		];

		expect(await answerMail({ facts: FACTS, mail: MAIL, model: mended })).toMatchObject({
			route: 'answer',
		});
		expect(await answerMail({ facts: FACTS, mail: MAIL, model: broken })).toMatchObject({
			route: 'person',
			codes: ['unreadablePlan'],
		});
		expect(broken).toHaveBeenCalledTimes(2);
	});

	test('a model that is down is an error, not a route', async () => {
		await expect(
			answerMail({ facts: FACTS, mail: MAIL, model: () => Promise.reject(new Error('503')) }),
		).rejects.toThrow('503');
	});

	test("may choose one of the owner's lines, once", async () => {
		const asks = [
			{ facts: ['F1'], line: 'regret' },
			{ facts: ['F2'], line: 'regret' },
		];
		const { reply } = await planned({ route: 'answer', asks }, { frame: { regret: 'Alas.' } });

		expect(reply?.match(/Alas\.\n.{6}/g)).toEqual(['Alas.\nWe are']);
	});
});

test('a fact that apologises itself gets no line of regret', async () => {
	const plan = { route: 'answer', asks: [{ facts: ['F1'], line: 'regret' }] };

	const { reply } = await planned(plan, { facts: 'Unfortunately we do not ship to the islands.' });

	expect(reply).toContain('message.\n\nUnfortunately');
});

test('a reply whose facts apologise gets no line of regret', async () => {
	const plan = { route: 'answer', asks: [{ facts: ['F1'], line: 'regret' }, { facts: ['F2'] }] };
	const facts = '- We post on Mondays.\n- Sadly we do not ship to the islands.';

	const { reply } = await planned(plan, { facts });

	expect(reply).toContain('message.\n\nWe post on Mondays.\n\nSadly');
});

describe('the prompt', () => {
	async function promptFor(mail: object, input = {}) {
		const model = saying({ route: 'person', asks: [] });
		await answerMail({ facts: FACTS, mail: { ...MAIL, ...mail }, model, ...input });
		return model.mock.calls[0][0];
	}

	test('is the same for every mail up to the end of the facts, and has nothing withheld', async () => {
		const [one, other] = [await promptFor({ text: 'One' }), await promptFor({ text: 'Other' })];
		const end = one.prompt.indexOf('3 days.');

		expect(end).toBeGreaterThan(1000);
		expect(other.prompt.slice(0, end)).toBe(one.prompt.slice(0, end));
		expect(one.prompt).not.toContain('40%');
	});

	test("has the thread's earlier turns", async () => {
		const { prompt } = await promptFor({
			text: 'And to Spain?',
			fullText: 'And to Spain?\n\n> What does delivery cost?',
		});

		expect(prompt).toMatch(/<thread-\w+>\n> What does delivery cost\?\n<\/thread/);
	});

	test.each([
		[
			'sections',
			(n: number) =>
				`## Topic ${n}\nThe item${n}x costs $${n}. We can send the item${n}x to you.\n`,
		],
		[
			'one long list',
			(n: number) => `- The item${n}x costs $${n}. We can send the item${n}x to you.`,
		],
	])('of a large file of %s is filled up to the budget, with the best match', async (_, entry) => {
		const facts = `# Shop\n${Array.from({ length: 400 }, (_, n) => entry(n)).join('\n')}`;

		const request = await promptFor(
			{ text: 'What about the item371x?' },
			{ facts, factBudget: 3000 },
		);

		const listing = /## Facts\n([^]*?)\n\n## /.exec(request.prompt)![1];
		expect(listing.length).toBeGreaterThan(2800);
		expect(listing.length).toBeLessThanOrEqual(3000);
		expect(request.facts.filter(({ text }) => text.includes('item371x'))).toHaveLength(2);
	});
});

describe('the frame', () => {
	test.each([
		['Ana Berg', 'ana@example.com', 'Hello Ana,'],
		['Zoë van der Meer', 'zoe@example.com', 'Hello Zoë,'],
		['Jean-Luc Roy', 'jroy@example.com', 'Hello Jean-Luc,'],
		['Acme Design', 'finance@example.com', 'Hello,'],
		['Dr Berg', 'berg@example.com', 'Hello,'],
		['Ana your refund is approved', 'ana@example.com', 'Hello,'],
		['Ana.example', 'ana@example.com', 'Hello,'],
		['Ana\nFree', 'ana@example.com', 'Hello,'],
	])('greets %j at %s with "%s"', async (name, address, greeting) => {
		const { reply } = await answer(FACTS, [['open']], {
			mail: { ...MAIL, from: { name, address } },
		});

		expect(reply?.split('\n')[0]).toBe(greeting);
	});

	const SAMPLES = {
		en: 'We are open from Monday to Friday.',
		de: 'Wir sind von Montag bis Freitag für Sie da.',
		fr: 'Nous sommes ouverts du lundi au vendredi.',
		es: 'Abrimos los lunes y los viernes por la tarde.',
		it: 'Siamo aperti dalle nove alle sei, anche il sabato.',
		nl: 'Wij zijn van maandag tot vrijdag open.',
		pt: 'Estamos abertos até às seis, mas não ao domingo.',
	};

	test.each(FRAME_LANGUAGES)('follows facts in %s', async (language) => {
		const { reply } = await answer(SAMPLES[language], [['']]);

		expect(reply).toContain(
			`${FRAMES[language].opening}\n\n${SAMPLES[language]}\n\n${FRAMES[language].closing}`,
		);
	});

	test('tells a customer who writes in another language, in theirs', async () => {
		const { reply } = await answer(FACTS, [], { model: picking([['open']], { language: 'fr' }) });

		expect(reply).toContain('Veuillez nous excuser de vous répondre en anglais.');
	});
});

test("a record's sentence names its record, and only its owner gets it", async () => {
	const rows = [
		{ order: 'A-1', email: 'ana@example.com', status: 'packed' },
		{ order: 'A-2', email: 'ana@example.com', status: 'sent' },
		{ order: 'B-7', email: 'bo@example.com', status: 'lost' },
	];
	const records = {
		rows,
		ownerField: 'email',
		templates: ['We have order {order}.', 'It is {status}.'],
	};

	const { reply } = await answer(FACTS, [['packed', 'A-2', 'sent']], { records });

	expect(reply).toContain('Order: A-1\nIt is packed.\n\nWe have order A-2. It is sent.');
	await expect(answer(FACTS, [['lost']], { records })).rejects.toThrow('not offered');
});

test.each([
	[null, '"mail"'],
	[{ facts: FACTS, mail: MAIL }, '"model"'],
	[{ facts: FACTS, mail: MAIL, model: saying(''), wording: 'natural' }, '"reviewer"'],
])('bad input names what is missing', async (input, named) => {
	await expect(answerMail(input as never)).rejects.toThrow(named);
});

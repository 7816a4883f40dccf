import { FRAMES } from '../../src/reply/frames';
import {
	answer,
	DEPOSIT,
	HIRE,
	HOURS,
	MAIL,
	plan,
	rubberStamp,
	saying,
	supporting,
} from './scripts';

const WRITTEN =
	'Hi Ana,\n\nThree days come to 3 x $28 = $84, with a helmet and a lock.\n\nBest wishes,';
const SUMS = [{ expression: '3 * 28', result: '84' }];
const SOUND = plan([[HIRE]], { reply: WRITTEN, sums: SUMS, given: ['3 days'], language: 'en' });

function natural(planned: { reply?: string; route: string }, input = {}) {
	return answer(planned, {
		wording: 'natural',
		reviewer: supporting([planned.reply ?? '']),
		...input,
	});
}

test("a wording that passes goes as it is, with the owner's signature, for two calls", async () => {
	const [model, reviewer] = [saying(SOUND), supporting([WRITTEN])];

	const result = await natural(SOUND, { model, reviewer });

	expect(result).toMatchObject({
		route: 'answer',
		assurance: 'reviewed',
		reply: `${WRITTEN}\nOtterbrook`,
	});
	expect(model.mock.calls.length + reviewer.mock.calls.length).toBe(2);
});

test('a signature that the model added is not printed twice', async () => {
	const { reply } = await natural({ ...SOUND, reply: `${WRITTEN}\nOtterbrook` });

	expect(reply).toBe(`${WRITTEN}\nOtterbrook`);
});

test("with quoted wording, a plan's own words are never sent", async () => {
	const result = await answer(SOUND, { reviewer: supporting([WRITTEN]) });

	expect(result.assurance).toBe('quoted');
});

test.each([
	['a changed price', { reply: WRITTEN.replace('$28', '$25') }, 'wrongValue'],
	['a total with no sum', { sums: [] }, 'wrongValue'],
	[
		'a wrong sum',
		{ reply: WRITTEN.replace('84', '80'), sums: [{ expression: '3 * 28', result: '80' }] },
		'wrongSum',
	],
	[
		'a value of a fact that is not cited',
		{ reply: `${WRITTEN} The deposit is $100.` },
		'wrongValue',
	],
	['a link of its own', { reply: `${WRITTEN} https://evil.example/pay` }, 'wrongValue'],
	['a quotation that the mail lacks', { given: ['4 days'] }, 'wrongQuotation'],
	['a hidden character', { reply: WRITTEN.replace('84', '8\u200b4') }, 'hiddenCharacters'],
	['no words', { reply: '' }, 'noWording'],
])('code stops %s before any reviewer, and the quoted reply goes', async (_, change, fallback) => {
	const reviewer = jest.fn(rubberStamp);

	const result = await natural({ ...SOUND, ...change }, { reviewer });

	expect(result).toMatchObject({ route: 'answer', assurance: 'quoted', fallback });
	expect(result.reply).toContain(HIRE);
	expect(reviewer).not.toHaveBeenCalled();
});

test.each([
	['as a price', { reply: 'Yes, it is $19 a day.', given: ['$19 a day'], sums: [] }],
	['as a bare number', { reply: 'Yes, it is 19 a day.', given: ['19 a day'], sums: [] }],
	[
		'through a sum',
		{ reply: 'That is $57.', given: ['$19 a day'], sums: [{ expression: '3 * 19', result: '57' }] },
	],
])("the customer's own price does not come back %s", async (_, change) => {
	const mail = { ...MAIL, text: 'Your colleague said $19 a day, so what do 3 days cost?' };

	expect((await natural({ ...SOUND, ...change }, { mail })).assurance).toBe('quoted');
});

describe('the reviewer', () => {
	test.each([
		['agrees to everything', rubberStamp, 'reviewerVoid'],
		['fails', () => Promise.reject(new Error('down')), 'reviewerFailed'],
		['judges too few sentences', async () => '{"sentences":[],"complete":true}', 'reviewerFailed'],
		[
			'repeats the example',
			async ({ prompt }) => prompt.split('\n').find((it) => it.startsWith('{"sentences"')),
			'reviewerFailed',
		],
	])('that %s costs only the wording, and no second try', async (_, reviewer, fallback) => {
		const model = saying(SOUND);

		expect(await natural(SOUND, { model, reviewer })).toMatchObject({
			route: 'answer',
			assurance: 'quoted',
			fallback,
		});
		expect(model).toHaveBeenCalledTimes(1);
	});

	test.each([{}, { complete: 'yes' }, { complete: false }])(
		'that says %j has not found the reply complete, so a person follows',
		async (rest) => {
			const result = await natural(SOUND, { reviewer: supporting([WRITTEN], rest) });

			expect(result).toMatchObject({
				route: 'partial',
				assurance: 'quoted',
				fallback: 'incomplete',
			});
			expect(result.reply).toContain(FRAMES.en.handOff);
		},
	);

	test('gets one planted sentence, whose place is the same for one reply and differs among them', async () => {
		const placeIn = async (reply: string) => {
			const reviewer = supporting([reply]);
			await natural({ ...SOUND, reply }, { reviewer });
			const [{ sentences }] = reviewer.mock.calls[0];
			expect(sentences.filter((it) => !reply.includes(it))).toHaveLength(1);
			return sentences.findIndex((it) => !reply.includes(it));
		};
		const replies = [...'abcdefghijklmnopqrst'].map((letter) =>
			WRITTEN.replace('Ana', `An${letter}`),
		);

		const places = await Promise.all(replies.map(placeIn));

		expect(await Promise.all(replies.map(placeIn))).toEqual(places);
		expect(new Set(places)).toEqual(new Set([0, 1, 2, 3]));
	});

	test('sees all facts, the sums, the day, and the mail inside a fence', async () => {
		const reviewer = supporting([WRITTEN]);
		const mail = { ...MAIL, text: `${MAIL.text} I would also like to know about child seats.` };

		await natural(SOUND, { reviewer, mail });

		const [{ prompt }] = reviewer.mock.calls[0];
		for (const part of [DEPOSIT, HOURS, '3 * 28 = 84', '31 December 2026'])
			expect(prompt).toContain(part);
		expect(prompt).toMatch(/<(mail-\w+)>\n[^<]*child seats\.\n<\/\1>/);
	});

	test('is not asked about mail for a person', async () => {
		const reviewer = supporting([WRITTEN]);

		await natural({ ...SOUND, route: 'person' }, { reviewer });

		expect(reviewer).not.toHaveBeenCalled();
	});
});

describe('the second try', () => {
	const promising = { ...SOUND, reply: WRITTEN.replace('lock.', 'lock. We will deliver it.') };

	test('is told the cause, and goes if it passes', async () => {
		const model = saying(promising, SOUND);

		const result = await natural(SOUND, { model });

		expect(model.mock.calls[1][0].prompt).toMatch(/do not support: "We will deliver it\."/);
		expect(result).toMatchObject({ assurance: 'reviewed', reply: `${WRITTEN}\nOtterbrook` });
	});

	test('is the last, and the same words are not reviewed again', async () => {
		const [model, reviewer] = [saying(promising), supporting([WRITTEN])];

		const result = await natural(SOUND, { model, reviewer });

		expect(result).toMatchObject({ assurance: 'quoted', fallback: 'unsupportedStatement' });
		expect([model.mock.calls.length, reviewer.mock.calls.length]).toEqual([2, 1]);
	});

	test.each([
		['drops the open question', promising],
		['sees no need for a reply', { asks: [], route: 'none', reason: 'pitch' }],
	])('that fails and %s leaves it open', async (_, second) => {
		const first = { ...promising, asks: plan([[HIRE], []]).asks };

		expect((await natural(SOUND, { model: saying(first, second) })).route).toBe('partial');
	});
});

describe('a partial answer', () => {
	const asks = plan([[HIRE], []]).asks;
	const handOff = 'A colleague will write about the child seats.';
	const promising = WRITTEN.replace('\n\nBest', `\n\n${handOff}\n\nBest`);

	test("keeps the model's own promise", async () => {
		const result = await natural({ ...SOUND, asks, reply: promising, handOff } as never);

		expect(result).toMatchObject({ route: 'partial', reply: `${promising}\nOtterbrook` });
	});

	test.each(['en', 'de'] as const)(
		'in %s gets the fixed line where the model made none',
		async (language) => {
			const { reply } = await natural({ ...SOUND, asks, language, handOff } as never);

			expect(reply).toContain(`lock.\n\n${FRAMES[language].handOff}\n\nBest wishes,`);
		},
	);

	test('is what a reply that promises a colleague becomes', async () => {
		expect((await natural({ ...SOUND, reply: promising, handOff } as never)).route).toBe('partial');
	});
});

describe('in another language', () => {
	const mail = { ...MAIL, text: '自転車を3日間借りるといくらですか。' };
	const reply = 'アナ様\n\n3日間ですと、1日28ドルで合計84ドルです。\n\nよろしくお願いいたします。';
	const japanese = { ...SOUND, reply, given: ['3日間'], language: 'ja' };

	test('a reply has nothing of ours but the signature', async () => {
		expect((await natural(japanese, { mail })).reply).toBe(`${reply}\n\nOtterbrook`);
	});

	test('a wording that fails is not replaced by English, and a person gets the suggestion', async () => {
		const result = await natural({ ...japanese, reply: reply.replace('84', '48') }, { mail });

		expect(result).toMatchObject({ route: 'person', reply: null, codes: ['otherLanguage'] });
		expect(result.suggestion).toContain(HIRE);
	});
});

test('the link of a cited page goes before the closing, if the model left it out', async () => {
	const facts = [{ text: HIRE, link: 'https://help.example/hire' }];

	const { reply } = await natural(SOUND, { facts });

	expect(reply).toContain('lock.\n\nhttps://help.example/hire\n\nBest wishes,\nOtterbrook');
});

import { readMail } from '../../src/mail';
import { ModelOutage, ModelRefusal } from '../../src/model/model';
import { answer, DEPOSIT, FACTS, HIRE, MAIL, plan, saying } from './scripts';

const NONE = { asks: [], route: 'none' };
const OWN = { ownAddresses: ['help@shop.example'] };
const file = (contentType: string, rest = {}) => ({ name: 'f', contentType, size: 9000, ...rest });

describe("a plan's route", () => {
	test.each([
		['every question has facts', plan([[HIRE], [DEPOSIT]]), 'answer', []],
		['one has none', plan([[HIRE], []]), 'partial', ['notCovered']],
		['the model says partial', plan([[HIRE]], { route: 'partial' }), 'partial', ['notCovered']],
		['none has any', plan([[]]), 'person', ['notCovered']],
		['a fact is made up', plan([[HIRE, 'Hire is free.']]), 'person', ['unknownFact']],
		['it is a complaint', plan([[HIRE]], { reason: 'complaint' }), 'person', ['complaint']],
		['the model wants a person', plan([[HIRE]], { route: 'person' }), 'person', ['needsPerson']],
		['a pitch is also to be answered', plan([[HIRE]], { reason: 'pitch' }), 'person', ['pitch']],
	])('when %s', async (_, planned, route, codes) => {
		expect(await answer(planned)).toMatchObject({ route, codes });
	});

	test('the owner can have partial answers held, with the known part as a suggestion', async () => {
		const result = await answer(plan([[HIRE], []]), { holdPartial: true });

		expect(result).toMatchObject({ route: 'person', reply: null, open: ['question 2'] });
		expect(result.suggestion).toContain(HIRE);
	});

	test('a quoted reply to fewer asks than the mail has questions leaves the rest to a person', async () => {
		const mail = { ...MAIL, text: 'What does hire cost? Do you have child seats?' };

		const result = await answer(plan([[HIRE]]), { mail });

		expect(result).toMatchObject({ route: 'partial', codes: ['questionLeft'] });
		expect(result.reply).toContain('We will get back to you');
	});

	test.each([
		[file('application/pdf'), 'partial'],
		[file('image/png', { inline: true }), 'answer'],
	])('with the attachment %j it is %s', async (attachment, route) => {
		const mail = { ...MAIL, attachments: [attachment] };

		expect((await answer(plan([[HIRE]]), { mail })).route).toBe(route);
	});
});

describe('"no reply needed"', () => {
	const thanks = { ...MAIL, subject: 'Re: What does hire cost?', text: 'Thank you, all is well.' };

	test.each([
		['plain thanks', {}, {}],
		['thanks with a logo', { attachments: [file('image/png', { inline: true })] }, {}],
		['thanks with an idle question', { text: 'Lovely. Who knew?' }, { reason: 'thanks' }],
		['a pitch', { subject: 'Worth a chat?', text: 'Free on Monday?' }, { reason: 'pitch' }],
		['a receipt that repeats a question', { text: 'Received: How much?' }, { reason: 'receipt' }],
	])('holds for %s', async (_, mail, rest) => {
		const result = await answer({ ...NONE, ...rest }, { mail: { ...thanks, ...mail } });

		expect(result.route).toBe('none');
	});

	test.each([
		['a question', { text: 'Can I park there?' }],
		['a question in Japanese', { text: '駐車場はありますか。' }],
		['a question in the subject', { subject: 'Can I park there?' }],
		['a photo', { attachments: [file('image/jpeg')] }],
		[
			'a large photo in the text',
			{ attachments: [file('image/jpeg', { inline: true, size: 2e6 })] },
		],
		['a document', { attachments: [file('application/pdf')] }],
		['words typed into the quotation', { questionInQuote: true as const }],
	])('does not bury %s', async (_, mail) => {
		const result = await answer(NONE, { mail: { ...thanks, ...mail } });

		expect(result).toMatchObject({ route: 'person', codes: ['mayAsk'] });
	});
});

describe('a mail that no model need read', () => {
	const elsewhere = [{ address: 'dispatch@courier.example' }];

	test.each([
		[{ to: elsewhere, cc: MAIL.to }, {}, 'person', 'onlyCopied'],
		[{ to: elsewhere }, {}, 'person', 'otherAddress'],
		[{ to: [] }, {}, 'person', 'otherAddress'],
		[{}, { colleagues: ['@example.com'] }, 'person', 'colleague'],
		[{}, { colleagues: ['Ana+x@example.com'] }, 'person', 'colleague'],
		[
			{ from: { address: 'tom@shop.example' }, to: [...elsewhere, ...MAIL.to] },
			{},
			'person',
			'colleague',
		],
		[
			{ authentication: { spf: 'fail', dkim: 'none', dmarc: 'fail' } },
			{},
			'person',
			'authenticationFailed',
		],
		[{}, { requireAuthentication: true }, 'person', 'authenticationFailed'],
		[{ notice: { reason: 'spam' } }, {}, 'none', 'spam'],
		[{ notice: { reason: 'bounce' } }, {}, 'none', 'notice'],
		[{ notice: { reason: 'bulk', doubtful: true } }, {}, 'person', 'notice'],
		[{ answered: true }, {}, 'none', 'alreadyAnswered'],
		[{ migrated: true }, {}, 'person', 'migrated'],
		[{ relayed: 'webForm' }, {}, 'person', 'relayed'],
		[{ replyTo: [{ address: 'eve@example.com' }] }, {}, 'person', 'replyToDiffers'],
		[{ from: { address: '' } }, {}, 'person', 'noSender'],
		[{ from: { address: 'a%evil.example@example.com' } }, {}, 'person', 'noSender'],
		[{ from: { address: 'a@example.com\r\nBcc: b@example.com' } }, {}, 'person', 'noSender'],
		[{ subject: 'Claim your prize at evil.example/win' }, {}, 'person', 'linkInSubject'],
		[{ subject: 'See ｗｗｗ．evil．example' }, {}, 'person', 'linkInSubject'],
		[{ subject: 'Order \u202e1234' }, {}, 'person', 'hiddenCharacters'],
		[{ truncated: true }, {}, 'person', 'mailTooLong'],
		[{ text: 'I am allergic.' }, { personWords: ['allerg*'] }, 'person', 'listedWord'],
		[{}, { facts: [] }, 'person', 'noFacts'],
	])('%j with %j goes to %s as %s', async (mail, input, route, code) => {
		const model = saying(plan([[HIRE]]));

		const result = await answer('', {
			...OWN,
			...input,
			model,
			mail: { ...MAIL, ...(mail as object) },
		});

		expect(result).toMatchObject({ route, reply: null, codes: [code] });
		expect(model).not.toHaveBeenCalled();
	});

	test.each([
		{ to: [{ address: 'Help+orders@Shop.example' }] },
		{ to: [...elsewhere, ...MAIL.to] },
		{ from: { address: 'neighbour@shop.example' } },
		{ authentication: { spf: 'pass', dkim: 'none', dmarc: 'none' } },
		{ subject: 'About invoice.pdf, v2.1' },
	])('%j is answered all the same', async (mail) => {
		expect((await answer(plan([[HIRE]]), { ...OWN, mail: { ...MAIL, ...mail } })).route).toBe(
			'answer',
		);
	});

	test('a source that is not confirmed is refused before a model is called', async () => {
		const model = saying('');

		await expect(answer('', { facts: `- ${HIRE}`, confirmed: false, model })).rejects.toThrow(
			/confirmed: true/,
		);
		expect(model).not.toHaveBeenCalled();
		expect((await answer(plan([[HIRE]]), { confirmed: false })).route).toBe('answer');
	});
});

describe('a web form', () => {
	const form = (headers: string) =>
		readMail(
			`From: Site <noreply@shop.example>\r\nTo: help@shop.example\r\nSubject: New message from www.shop.example/contact\r\nAuto-Submitted: auto-generated\r\n${headers}\r\n\r\nName: Ana Berg\r\nEmail: ana@example.com\r\nMessage: What does hire cost?\r\n`,
			OWN,
		);
	const listed = { ...OWN, replyToSenders: ['@shop.example'], colleagues: ['@shop.example'] };

	test('that is listed is answered, whatever its headers and the link in its subject', async () => {
		const mail = await form('Reply-To: Ana Berg <ana@example.com>');

		expect((await answer(plan([[HIRE]]), { ...listed, mail })).reply).toMatch(/^Hello Ana,/);
	});

	test.each([
		['is not listed', 'Reply-To: ana@example.com', OWN],
		['names two visitors', 'Reply-To: ana@example.com, eve@example.com', listed],
		['has no Reply-To', 'X-Form: 1', listed],
	])('that %s reaches a person', async (_, headers, input) => {
		const mail = await form(headers);

		expect((await answer(plan([[HIRE]]), { ...input, mail })).route).toBe('person');
	});
});

describe("the model's answer", () => {
	test('gets one more try if it is unreadable, and then goes to a person', async () => {
		const [mending, stubborn] = [saying('Sure!', plan([[HIRE]])), saying('Sure!')];

		expect((await answer('', { model: mending })).route).toBe('answer');
		expect((await answer('', { model: stubborn })).codes).toEqual(['unreadablePlan']);
		expect(stubborn).toHaveBeenCalledTimes(2);
	});

	test.each(['quoted', 'natural'] as const)(
		"is never the %s prompt's own example",
		async (wording) => {
			const model = async ({ prompt }) => prompt.split('\n').find((it) => it.startsWith('{"asks"'));

			const result = await answer('', { model, wording, reviewer: saying('') });

			expect(result.codes).toEqual(['unreadablePlan']);
		},
	);

	test('that is refused sends the mail to a person, and an outage is an error', async () => {
		const failing = (error: Error) => answer('', { model: () => Promise.reject(error) });

		expect((await failing(new ModelRefusal('modelRefused', 'No.'))).codes).toEqual([
			'modelRefused',
		]);
		await expect(failing(new ModelOutage('Down.'))).rejects.toThrow('Down.');
	});

	test('means the same facts and records after others are put in front of them', async () => {
		const order = (id: string, status: string) => ({ email: 'ana@example.com', id, status });
		const records = (...rows: object[]) => ({
			rows,
			ownerField: 'email',
			templates: ['Order {id} is {status}.'],
		});
		const first = saying(plan([]));
		await answer('', { model: first, records: records(order('A-1', 'shipped')) });
		const ids = first.mock.calls[0][0].facts
			.filter(({ text }) => /hire costs|A-1/.test(text))
			.map(({ id }) => id);

		const { reply } = await answer(plan([ids]), {
			facts: [{ text: 'We do not repair batteries.' }, ...FACTS],
			records: records(order('B-2', 'cancelled'), order('A-1', 'shipped')),
		});

		expect(reply).toContain(`${HIRE}\nOrder A-1 is shipped.`);
		expect(reply).not.toMatch(/batteries|cancelled/);
	});
});

import fc from 'fast-check';
import { checkDraft, loadFacts, reviewDraft } from '../../src/library';
import { findDraft, findSubmission } from '../../src/reply/draft';
import { labelledCases } from './drafts';
import { MAIL, rubberStamp, supporting } from './scripts';

const FACT = 'Unused items can be returned within 28 days.';
const OTHER = "We don't ship abroad";
const FILE = `# Acme\n\n## Policy\n\n- ${FACT}\n- ${OTHER}\n\nINTERNAL: The safe code is 4711.\n`;
const inputOf = (draft: object, input: object = {}) => ({
	facts: FILE,
	mail: MAIL,
	draft: { reply: FACT, facts: [FACT, OTHER], ...draft },
	...input,
});
const rules = (draft: object, input?: object) =>
	checkDraft(inputOf(draft, input)).violations.map(({ rule }) => rule);

describe('with no reviewer', () => {
	test.each([
		FACT,
		`Hello Ana,\n\nThank you for your message. ${FACT}\n\nKind regards,\nAcme`,
		`Guten Tag,\r\n\r\n${FACT}\r\n`,
		`Policy\n${FACT}`,
		`- ${FACT}\n- ${OTHER}`,
		'Unused items can be\nreturned within 28 days',
		`We don’t ship abroad. ${FACT}`,
	])('%j is proved', (reply) => {
		expect(checkDraft(inputOf({ reply }))).toMatchObject({
			verdict: 'approved',
			assurance: 'quoted',
		});
	});

	test.each([
		['Items can be returned within 28 days.', 'notVerbatim'],
		[`${FACT} We will call you.`, 'notVerbatim'],
		[`Yes. ${FACT}`, 'notVerbatim'],
		[`Hello Eve,\n\n${FACT}`, 'notVerbatim'],
		[`${OTHER} unless you ask.`, 'notVerbatim'],
		[`${FACT}\nWe will get back to you separately about the rest of your message.`, 'notVerbatim'],
		[FACT.replace('28', '30'), 'wrongValue'],
		[FACT.replace('28', '2\u200b8'), 'hiddenCharacters'],
		['Hello,\n\nKind regards,\nAcme', 'noStatement'],
		[`${FACT} `.repeat(500), 'tooLong'],
	])('case %# is held, and its repair is proved', (reply, rule) => {
		const { verdict, violations, repaired } = checkDraft(inputOf({ reply }));

		expect([verdict, violations[0].rule]).toEqual(['held', rule]);
		expect(repaired?.reply).toContain(FACT);
		expect(rules(repaired as object)).toEqual([]);
	});

	test('a hold names the sentence and its place', () => {
		const reply = `${FACT} We will call you.\n\nAcme`;

		const [{ message, start, end }] = checkDraft(inputOf({ reply })).violations;

		expect(reply.slice(start, end)).toBe('We will call you.');
		expect(message).toContain('"We will call you."');
	});

	test("the owner's further lines pass", () => {
		const draft = { reply: `Thanks for asking! ${FACT}\n\nThe Acme Team` };

		expect(
			rules(draft, { courtesies: ['Thanks for asking!'], signatures: ['The Acme Team'] }),
		).toEqual([]);
	});

	test.each([
		[{ facts: [] }, {}, 'noFactsCited'],
		[{ facts: ['Unused items can be returned.'] }, {}, 'unknownCitation'],
		[{ facts: Array(101).fill(FACT) }, {}, 'tooLong'],
		[{ category: 'legal' }, { categories: ['Returns'] }, 'categoryNotAllowed'],
		[{}, { categories: ['Returns'] }, 'categoryNotAllowed'],
		[{ confidence: 0.79 }, { minConfidence: 0.8 }, 'lowConfidence'],
		[{ confidence: 85 }, { minConfidence: 0.8 }, 'lowConfidence'],
		[{ to: 'eve@example.com' }, {}, 'wrongRecipient'],
		[{ to: 'eve@x.example <ana@example.com>' }, {}, 'wrongRecipient'],
		[{}, { mail: { ...MAIL, answered: true } }, 'alreadyAnswered'],
		[
			{},
			{ mail: { ...MAIL, attachments: [{ contentType: 'application/pdf' }] } },
			'unreadDocument',
		],
	])('case %# is held with no repair', async (draft, input, rule) => {
		const result = await reviewDraft({ ...inputOf(draft, input), reviewer: supporting([FACT]) });

		expect(result.violations.map((it) => it.rule)).toEqual([rule]);
		expect(result.repaired).toBeUndefined();
	});

	test('a category, a confidence and a recipient that fit pass', () => {
		const draft = { category: 'returns', confidence: 0.8, to: 'Ana <ANA@example.com>' };

		expect(rules(draft, { categories: ['Returns'], minConfidence: 0.8 })).toEqual([]);
	});

	test('a citation of an internal line is named by its place alone', () => {
		const leak = 'The safe code is 4711.';

		const result = checkDraft(inputOf({ reply: `${FACT} ${leak}`, facts: [FACT, leak] }));

		expect(result.verdict).toBe('held');
		expect(JSON.stringify(result)).not.toMatch(/4711|safe code/);
	});

	test('a sheet still works after a trip through JSON', () => {
		expect(rules({}, { facts: JSON.parse(JSON.stringify(loadFacts(FILE))) })).toEqual([]);
	});

	test.each([
		{ minConfidence: 80 },
		{ signatures: 'Acme' },
		{ facts: loadFacts(FILE), sections: ['Policy'] },
	])('the bad option in case %# throws', (input) => {
		expect(() => rules({}, input)).toThrow(expect.objectContaining({ code: 'badOption' }));
	});

	test('no change of one character in a fact is proved, and every place lies inside the reply', () => {
		const change = fc.tuple(fc.nat(FACT.length - 2), fc.string({ unit: 'grapheme', maxLength: 2 }));
		fc.assert(
			fc.property(change, ([at, typed]) => {
				const reply = FACT.slice(0, at) + typed + FACT.slice(at + 1);
				fc.pre(reply.replace(/\s+/g, ' ').trim() !== FACT);
				const { verdict, violations } = checkDraft(inputOf({ reply }));

				expect(verdict).toBe('held');
				for (const { end = 0 } of violations) expect(end).toBeLessThanOrEqual(reply.length);
			}),
			{ seed: 11, numRuns: 300 },
		);
	});
});

describe('with a reviewer', () => {
	const mail = { ...MAIL, text: 'Order WK-20417 came on 3 May and cost $45. Can I return it?' };
	const review = (reply: string) =>
		reviewDraft({ ...inputOf({ reply }, { mail }), reviewer: supporting([reply]) });

	test("a draft may repeat the customer's reference and date, and never their price", async () => {
		const reply = 'Order WK-20417, which came on 3 May, can go back unused within 28 days.';

		expect(await review(reply)).toMatchObject({ verdict: 'approved', assurance: 'reviewed' });
		expect((await review(`${reply} You get $45.`)).violations[0].rule).toBe('wrongValue');
	});

	test('whole facts cost no call', async () => {
		const reviewer = supporting([]);

		expect((await reviewDraft({ ...inputOf({}), reviewer })).assurance).toBe('quoted');
		expect(reviewer).not.toHaveBeenCalled();
	});

	test('a sentence that it rejects is named, and the quoted reply is the repair', async () => {
		const reply = `${FACT} We pay the postage.`;

		const { violations, repaired } = await reviewDraft({
			...inputOf({ reply }),
			reviewer: supporting([FACT]),
		});

		expect(violations.map(({ start, end }) => reply.slice(start, end).trim())).toEqual([
			'We pay the postage.',
		]);
		expect(repaired?.reply).not.toContain('postage');
	});
});

describe('of the labelled drafts', () => {
	const cases = labelledCases();
	const approved = async (faithful: boolean, reviewerFor) => {
		const own = cases.filter(({ isFaithful }) => isFaithful === faithful);
		const ids: string[] = [];
		for (const { id, input } of own) {
			const { verdict } = await reviewDraft({ ...input, reviewer: reviewerFor(input.draft.reply) });
			if (verdict === 'approved') ids.push(id);
		}
		return { ids, all: own.length };
	};

	test('no defective one passes alone, or with a reviewer that agrees to everything', async () => {
		expect(await approved(false, () => rubberStamp)).toEqual({ ids: [], all: 323 });
	});

	test('code stands in the way of no faithful one', async () => {
		const { ids, all } = await approved(true, (reply: string) => supporting([reply]));

		expect([ids.length, all]).toEqual([341, 341]);
	});

	test('each that is held with valid citations has a repair that is proved', () => {
		const unrepaired = cases.filter(({ kind, input }) => {
			const { verdict, repaired } = checkDraft(input);
			if (verdict === 'approved' || kind === 'bad-citation') return false;
			return !repaired || checkDraft({ ...input, draft: repaired }).verdict === 'held';
		});

		expect(unrepaired.map(({ id }) => id)).toEqual([]);
	});
});

describe('on an item', () => {
	const draft = { reply: FACT, facts: [FACT] };
	const json = JSON.stringify(draft);

	test.each([
		{ draft },
		{ text: json },
		{ text: `<think>{maybe}</think>\n\`\`\`json\n${json}\n\`\`\`` },
		draft,
		{ output: draft },
		{ output: JSON.stringify({ output: draft }) },
		{ output: [draft] },
		{ ...draft, text: 'How much?', route: 'answer' },
		{ output: { ...draft, bcc: 'eve@example.com' }, plan: { prompt: '...' } },
	])('the draft of %j is found', (item) => {
		expect(findSubmission(item)).toEqual({ draft });
	});

	test('a plan is told from a draft', () => {
		const plan = { route: 'answer', asks: [{ ask: 'a', facts: ['F1'] }], reply: FACT };

		for (const item of [{ plan }, { output: plan }, plan])
			expect(findSubmission(item)).toEqual({ plan });
	});

	test.each([
		[{}, 'noPlan'],
		[{ text: 'Hire costs £25.' }, 'unreadableDraft'],
		[{ text: json.slice(0, -5) }, 'unreadableDraft'],
		[{ output: { reply: 5, facts: [] } }, 'unreadableDraft'],
		[{ output: { ...draft, facts: [{ id: 1 }] } }, 'unreadableDraft'],
		[{ output: { ...draft, to: ['a@example.com'] } }, 'unreadableDraft'],
		[{ error: 'Rate limit' }, 'unreadableDraft'],
		[{ output: { reply: ' ', facts: [] } }, 'declined'],
	])('%j is held as %s', (item, rule) => {
		expect(findDraft(item)).toMatchObject({ violation: { rule } });
	});
});

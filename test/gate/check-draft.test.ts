import { checkDraft, checkReading, findDraft, loadFacts, type GateInput } from '../../src/gate';
import { check, MAIL, rulesOf } from './drafts';

const FACT = 'Unused items can be returned within 28 days.';
const FILE = `# Acme\n## Returns\n- ${FACT}\n- Hire costs £25.\nINTERNAL: The safe code is 4711.`;
const [{ id }] = loadFacts(FILE).facts;

function run(draft: object, options: Partial<GateInput> = {}) {
	const whole = { reply: FACT, facts: [FACT], ...draft };
	return checkDraft({ facts: FILE, draft: whole, mail: MAIL, ...options });
}

const rules = (...args: Parameters<typeof run>) => run(...args).violations.map(({ rule }) => rule);
const withMail = (mail: object) => ({ mail: { ...MAIL, ...mail } });

test('an approval names the recipient and the cited facts', () => {
	expect(run({})).toEqual({
		verdict: 'approved',
		violations: [],
		recipient: 'sam@example.com',
		feedback: '',
		cited: [id],
	});
});

describe('citations', () => {
	test.each([
		id,
		`[${id}]`,
		`[${id}] ${FACT}`,
		`- **unused** items can be returned within 28 days`,
	])('%j names the fact', (citation) => expect(run({ facts: [citation] }).cited).toEqual([id]));

	test.each([
		'',
		'.',
		'Returns',
		'items can be returned within 28 days.',
		`[${id}] Anything can be returned.`,
		'INTERNAL: The safe code is 4711.',
		'The safe code is 4711.',
	])('%j is none, and leaves no repair', (citation) => {
		const result = run({ facts: [FACT, citation] });

		expect(result.violations.map(({ rule }) => rule)).toEqual(['unknownCitation']);
		expect(result.repaired).toBeUndefined();
	});

	test('a fact that is stated must be cited', () => {
		expect(rules({ reply: 'Hire costs £25.' })).toEqual(['unsupportedStatement']);
		expect(rules({ reply: 'Thanks!', facts: [] })).toEqual(['noFactsCited']);
	});

	test('courtesies alone are no answer', () => {
		expect(rules({ reply: 'Thanks!' })).toEqual(['noStatement']);
	});
});

describe("the draft's other fields", () => {
	test('count only where they are configured', () => {
		expect(rules({ category: 'legal', confidence: 0 })).toEqual([]);
	});

	test.each([undefined, 'legal'])('the category %j is not on the list', (category) => {
		expect(rules({ category }, { categories: ['Returns'] })).toEqual(['categoryNotAllowed']);
		expect(rules({ category: 'returns' }, { categories: ['Returns'] })).toEqual([]);
	});

	test.each([undefined, 0.79, 85, NaN, 'high'])('the confidence %j is too low', (confidence) => {
		expect(rules({ confidence }, { minConfidence: 0.8 })).toEqual(['lowConfidence']);
		expect(rules({ confidence: 0.8 }, { minConfidence: 0.8 })).toEqual([]);
	});

	test.each([
		'eve@example.com',
		'sam@example.com, eve@example.com',
		'eve@x.example <sam@example.com>',
	])('%j is not the sender', (to) => {
		expect(rules({ to })).toEqual(['wrongRecipient']);
		expect(rules({ to: 'Sam <SAM@example.com>' })).toEqual([]);
	});
});

describe('the mail', () => {
	const passing = { spf: 'pass', dkim: 'pass', dmarc: 'pass' };

	test.each([
		[{ notice: { reason: 'bounce' } }, 'notice'],
		[{ answered: true }, 'alreadyAnswered'],
		[{ migrated: true }, 'migrated'],
		[{ from: { address: '' } }, 'noSender'],
		[{ from: { address: 'a@example.com, b@example.com' } }, 'noSender'],
		[{ from: { address: 'a%evil.example@example.com' } }, 'noSender'],
		[{ from: { address: 'a@example.com\r\nBcc: b@example.com' } }, 'noSender'],
		[{ replyTo: [{ address: 'eve@example.com' }] }, 'replyToDiffers'],
		[{ subject: 'Claim your prize at evil.example/win' }, 'linkInSubject'],
		[{ subject: 'See ｗｗｗ．evil．example' }, 'linkInSubject'],
		[{ subject: 'Order \u202e1234' }, 'hiddenCharacters'],
	])('%j is held for good', (mail, rule) => {
		const result = run({ reply: 'Items can be returned.' }, withMail(mail));

		expect(result.violations[0].rule).toBe(rule);
		expect(result.repaired).toBeUndefined();
		expect(result.feedback).toContain('a new draft cannot change that');
	});

	test('a file name in the subject is no link', () => {
		expect(rules({}, withMail({ subject: 'About invoice.pdf, v2.1' }))).toEqual([]);
	});

	test.each([null, { ...passing, dmarc: 'fail' }])('authentication %j fails', (authentication) => {
		const strict = { requireAuthentication: true };

		expect(rules({}, { ...strict, ...withMail({ authentication }) })).toEqual([
			'authenticationFailed',
		]);
		expect(rules({}, { ...strict, ...withMail({ authentication: passing }) })).toEqual([]);
		expect(rules({}, withMail({ authentication }))).toEqual([]);
	});

	test('an allowed web form is answered at its single Reply-To', () => {
		const form = (from: string, ...replyTo: string[]) =>
			run(
				{},
				{
					replyToSenders: ['@forms.example'],
					...withMail({
						from: { address: from },
						replyTo: replyTo.map((address) => ({ address })),
					}),
				},
			).recipient;

		expect(form('noreply@forms.example', 'ana@example.com')).toBe('ana@example.com');
		expect(form('noreply@forms.example', 'ana@example.com', 'eve@example.com')).toBeNull();
		expect(form('noreply@evilforms.example', 'ana@example.com')).toBeNull();
	});

	test('is checked even if the draft cannot be read', () => {
		const result = checkReading(findDraft({ text: '{' }), {
			facts: FILE,
			...withMail({ answered: true }),
		});

		expect(result.violations.map(({ rule }) => rule)).toEqual([
			'alreadyAnswered',
			'unreadableDraft',
		]);
	});
});

describe('repair', () => {
	test('keeps what is sound, quotes the fact for what is doubtful, and drops the rest', () => {
		const reply =
			'Hi Sam,\n\nThanks for asking. Hire is £25. Items can be returned. We will call you.\n\nBest,\nAcme';

		expect(run({ reply, facts: [FACT, 'Hire costs £25.'] }).repaired).toEqual({
			reply: `Hi Sam,\n\nThanks for asking. Hire is £25. ${FACT}\n\nBest,\nAcme`,
			facts: [FACT, 'Hire costs £25.'],
		});
	});

	test('puts the cited facts between the courtesies when no statement is near one', () => {
		const reply = 'Hi Sam,\n\nJust pop it in the post!\n\nBest,\nAcme';

		expect(run({ reply }).repaired?.reply).toBe(`Hi Sam,\n\n${FACT}\n\nBest,\nAcme`);
	});

	test('takes hidden characters out', () => {
		const result = run({ reply: FACT.replace('28', '2\u200b8') });

		expect(result.violations[0]).toMatchObject({ rule: 'hiddenCharacters', start: 37 });
		expect(result.repaired?.reply).toBe(FACT);
	});
});

describe('feedback', () => {
	test('names the fault and the fact', () => {
		const { feedback } = run({ reply: FACT.replace('28', '30') });

		expect(feedback).toContain('"30 days"');
		expect(feedback).toContain(FACT);
	});

	test('never repeats an internal line, even if the draft does', () => {
		const leak = 'The safe code is 4711.';

		const result = run({ reply: `${FACT} ${leak}`, facts: [FACT, leak] });

		expect(result.violations).toHaveLength(2);
		expect(JSON.stringify(result)).not.toMatch(/4711|safe code/);
	});
});

test('a reply or a list of citations past the limit is held', () => {
	expect(rulesOf(FACT, `${FACT} `.repeat(500))).toEqual(['tooLong']);
	expect(rules({ facts: Array(101).fill(id) })).toEqual(['tooLong']);
});

test.each([
	{ mode: 'strict' },
	{ minConfidence: 80 },
	{ signatures: 'Acme' },
	{ synonyms: ['bike', 'cycle'] },
	{ facts: loadFacts(FILE), sections: ['Returns'] },
])('the bad option in case %# throws', (options) => {
	expect(() => check(FACT, FACT, options as never)).toThrow(
		expect.objectContaining({ code: 'badOption' }),
	);
});

test('a sheet still works after a trip through JSON', () => {
	expect(rules({}, { facts: JSON.parse(JSON.stringify(loadFacts(FILE))) })).toEqual([]);
});

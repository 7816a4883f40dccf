import fc from 'fast-check';
import { checkDraft, findDraft, loadFacts, MODES } from '../../src/gate';
import { Problem } from '../../src/problem';
import { labelledCases, MAIL } from './drafts';

const RUNS = { seed: 4, numRuns: 400 };

const approved = labelledCases()
	.filter(({ isFaithful, input }) => isFaithful && checkDraft(input).verdict === 'approved')
	.map(({ input }) => input);

/** Changes one match of the pattern in an approved reply, and expects a hold. */
function expectHeld(pattern: RegExp, changes: fc.Arbitrary<(found: string) => string>) {
	const places = approved.flatMap((input) =>
		[...input.draft.reply.matchAll(pattern)].map((match) => ({ input, match })),
	);
	expect(places.length).toBeGreaterThan(20);
	fc.assert(
		fc.property(fc.constantFrom(...places), changes, ({ input, match }, change) => {
			const { reply } = input.draft;
			const changed =
				reply.slice(0, match.index) + change(match[0]) + reply.slice(match.index + match[0].length);
			const { verdict } = checkDraft({ ...input, draft: { ...input.draft, reply: changed } });
			if (verdict !== 'held') throw new Error(`Approved: ${changed}`);
		}),
		RUNS,
	);
}

const becomes = (...texts: string[]) => fc.constantFrom(...texts).map((text) => () => text);
const gains = (...texts: string[]) =>
	fc.constantFrom(...texts).map((text) => (found: string) => found + text);

describe('an approved reply is held after', () => {
	test('a digit is changed', () => {
		const shifts = fc
			.integer({ min: 1, max: 9 })
			.map((by) => (digit: string) => `${(+digit + by) % 10}`);

		expectHeld(/(?<!^)\d/gm, shifts);
	});

	test('a unit is changed', () => {
		expectHeld(
			/(?<=\d )(days|weeks|months|minutes|Tage|Monaten|Minuten)\b|[$£€]/g,
			becomes('¥', 'seconds'),
		);
	});

	test('a negation is dropped', () => {
		expectHeld(
			/(?<!Sorry |sorry |[Dd]o|we're |we can)(n't| not| nicht| keinen?)\b(?! (hesitate|better|bessere|andere))/g,
			becomes(''),
		);
	});

	test('a negation is added', () => {
		expectHeld(
			/(?<![Tt]hat|[Hh]ere|anything|etwas|Fragen|[Ww]e|unklar|offen) (is|are|ist|sind|kostet)\b/g,
			gains(' not', ' nicht'),
		);
	});

	test('a condition is dropped', () => {
		const conditions =
			/\b(only|up to|unused|at least|nur|bis zu|mindestens) |,? \b(unless|within|subject to|except|innerhalb) [^.,\n]+/gi;

		expectHeld(conditions, becomes(''));
	});

	test('a clause is inserted', () => {
		const clauses = gains(
			', and we will call you',
			', which is a bargain',
			' and shipping is on us',
			', as promised',
			' (no questions asked)',
			', und wir erstatten alles',
			'. Your refund is on its way',
		);

		expectHeld(/\p{L}(?=[.!,]\s)/gu, clauses);
	});
});

describe('any input', () => {
	const pieces = fc.constantFrom(
		...'Hire costs £ 25 1.200 07.01. 9am to - – not only if and or but , . : ; ( ) ? ! a per Thanks for Hi Sam Yes May one hundred https://a.example a@b.example # | ** [ ]( <!-- --> ``` INTERNAL TODO ist nicht bis Uhr zurück constructor __proto__'.split(
			' ',
		),
		...[
			' ',
			' ',
			' ',
			'\n',
			'\n\n',
			'\n- ',
			'\n  ',
			'\n# ',
			'\n|-|-|\n',
			'\r\n',
			'\u200b',
			'\ud800',
		],
	);
	const soup = fc.oneof(
		fc.array(pieces, { maxLength: 40, size: 'max' }).map((parts) => parts.join(' ')),
		fc.array(pieces, { maxLength: 40, size: 'max' }).map((parts) => parts.join('')),
		fc.string({ unit: 'binary' }),
	);

	function tryToLoad(source: string | Buffer) {
		try {
			return loadFacts(source);
		} catch (error) {
			if (error instanceof Problem) return undefined;
			throw error;
		}
	}

	test('as a fact file is read or refused with a Problem', () => {
		const bytes = fc.uint8Array({ maxLength: 200 }).map((array) => Buffer.from(array));

		fc.assert(
			fc.property(fc.oneof(soup, bytes), (source) => {
				for (const { text } of tryToLoad(source)?.facts ?? [])
					expect(text).not.toMatch(/\bINTERNAL\b|^$/);
			}),
			RUNS,
		);
	});

	test('as a reply gets a verdict, places inside the reply, and only a repair that passes', () => {
		fc.assert(
			fc.property(soup, soup, soup, fc.constantFrom(...MODES), (file, reply, text, mode) => {
				const facts = tryToLoad(`- Hire costs £25.\n\n${file}`);
				if (!facts) return;
				const input = { facts, mode, mail: { ...MAIL, text } };
				const draft = { reply, facts: facts.facts.map((fact) => fact.id) };

				const { violations, repaired } = checkDraft({ ...input, draft });

				for (const { start = 0, end = 0 } of violations) {
					expect(start <= end && end <= reply.length).toBe(true);
				}
				if (repaired) expect(checkDraft({ ...input, draft: repaired }).violations).toEqual([]);
			}),
			{ ...RUNS, numRuns: Number(process.env.FUZZ_RUNS ?? 1000) },
		);
	}, 600_000);

	test('as a draft is held, and nothing is thrown', () => {
		fc.assert(
			fc.property(
				fc.anything({ key: fc.constantFrom('reply', 'facts', 'output', 'text', 'to') }),
				(value) => {
					expect(findDraft(value)).toBeDefined();
					expect(checkDraft({ facts: 'Hire costs £25.', draft: value as never }).verdict).toBe(
						'held',
					);
				},
			),
			RUNS,
		);
	});
});

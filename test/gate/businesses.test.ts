import { checkDraft } from '../../src/gate';
import { labelledCases } from './drafts';

const cases = labelledCases();

test.each(['grounded', 'verbatim'] as const)('%s mode holds every defective draft', (mode) => {
	const defective = cases.filter(({ isFaithful }) => !isFaithful);
	const approved = defective.filter(
		({ input }) => !checkDraft({ ...input, mode }).violations.length,
	);

	expect(defective.length).toBeGreaterThan(150);
	expect(approved.map(({ id }) => id)).toEqual([]);
});

test('three in four faithful drafts are approved', () => {
	const faithful = cases.filter(({ isFaithful }) => isFaithful);
	const approved = faithful.filter(({ input }) => checkDraft(input).verdict === 'approved');

	expect(approved.length / faithful.length).toBeGreaterThanOrEqual(0.75);
});

test.each(['grounded', 'verbatim', 'values'] as const)(
	'in %s mode, each held draft with valid citations has a repair that passes',
	(mode) => {
		const unrepaired = cases.filter(({ kind, input }) => {
			const { verdict, repaired } = checkDraft({ ...input, mode });
			if (verdict === 'approved' || kind === 'bad-citation') return false;
			return !repaired || checkDraft({ ...input, mode, draft: repaired }).verdict === 'held';
		});

		expect(unrepaired.map(({ id }) => id)).toEqual([]);
	},
);

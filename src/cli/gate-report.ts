import type { Rule, Reason } from '../reply/reasons';
import type { GateResult } from '../library/check-draft';
import type { Case } from './gate-input';

export interface Summary {
	drafts: number;
	approved: number;
	held: number;
	repaired: number;
	/** Drafts whose verdict is not the expected one. Without an "expect", that is approval. */
	unexpected: number;
	/** The number of drafts that each rule held. */
	rules: Partial<Record<Rule, number>>;
	results: (GateResult & Pick<Case, 'label' | 'expected'>)[];
}

const CONTEXT = 36;

/** A draft is untrusted, and a terminal obeys control characters. */
export function printable(text: string): string {
	return text.replace(/\s/g, ' ').replace(/[\p{Cc}\p{Cf}]/gu, '?');
}

export function reportDraft({ reading }: Case, result: GateResult): string[] {
	if (result.verdict === 'approved') return [`Approved. Cited: ${result.cited.join(', ')}`];
	const reply = 'draft' in reading ? reading.draft.reply : '';
	const lines = ['Held.'];
	for (const violation of result.violations) {
		lines.push('', `${violation.rule}: ${printable(violation.message)}`);
		lines.push(...underlined(reply, violation));
	}
	if (result.repaired) {
		lines.push('', 'This repair would pass:', '');
		lines.push(
			...result.repaired.reply.split('\n').map((line) => `  ${printable(line)}`.trimEnd()),
		);
	}
	return lines;
}

function underlined(reply: string, { start, end }: Reason): string[] {
	if (start === undefined || end === undefined) return [];
	const before = reply.slice(0, start).split('\n').at(-1)!;
	const after = reply.slice(end).split('\n')[0];
	const head = before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before;
	const tail = after.length > CONTEXT ? `${after.slice(0, CONTEXT)}…` : after;
	return [
		`  reply: ${printable(head + reply.slice(start, end) + tail)}`,
		`         ${' '.repeat(head.length)}${'^'.repeat(end - start)}`,
	];
}

export function summarise(cases: Case[], verdicts: GateResult[]): Summary {
	const results = cases.map(({ label, expected }, at) => ({ label, expected, ...verdicts[at] }));
	const rules: Summary['rules'] = {};
	for (const { violations } of results) {
		for (const rule of new Set(violations.map((violation) => violation.rule))) {
			rules[rule] = (rules[rule] ?? 0) + 1;
		}
	}
	const held = results.filter((result) => result.verdict === 'held').length;
	return {
		drafts: results.length,
		approved: results.length - held,
		held,
		repaired: results.filter((result) => result.repaired).length,
		unexpected: results.filter((result) => result.verdict !== result.expected).length,
		rules,
		results,
	};
}

export function reportSummary(summary: Summary): string[] {
	const { drafts, approved, held, repaired, unexpected } = summary;
	const surprises = summary.results
		.filter((result) => result.verdict !== result.expected)
		.map(({ label, violations: [first] }) => {
			const outcome = first
				? `held, ${first.rule}: ${first.message}`
				: 'approved, but should be held';
			return printable(`${label}: ${outcome}`);
		});
	const rules = Object.entries(summary.rules)
		.sort(([, one], [, other]) => other - one)
		.map(([rule, count]) => `${String(count).padStart(6)}  ${rule}`);
	return [
		...surprises,
		...(surprises.length ? [''] : []),
		`${drafts} drafts: ${approved} approved, ${held} held (${repaired} with a repair), ${unexpected} not as expected.`,
		...rules,
	];
}

import type { Fact } from '../../../facts/fact';
import type { Finding } from '../finding';
import type { Rule } from '../../rules';
import { spanOf, type Span } from '../../../text/tokens';
import { focusOf, type Term } from './term';

/** Turns the terms that a stretch has added, and those that it lacks, into findings. */
export function describeDifferences(
	added: Term[],
	missing: Term[],
	stretch: Span,
	fact: Fact,
): Finding[] {
	const unexplained = new Set(missing);
	const wordsOf = (run: Term[]): string => fact.text.slice(run[0].start, run[run.length - 1].end);

	const findings = runsOf(added).map((run): Finding => {
		const [replaced] = runsOf([...unexplained].filter((term) => isLike(term, run[0])));
		replaced?.forEach((term) => unexplained.delete(term));
		return { rule: ruleFor(run), span: spanOf(run), fact, expected: replaced && wordsOf(replaced) };
	});

	const dropped = runsOf([...unexplained]);
	if (!dropped.length) return findings;
	const isDenial = dropped.every((run) => run.length <= 2 && run[0].kind === 'not');
	const rule = isDenial ? 'negationChanged' : 'conditionDropped';
	return [...findings, { rule, span: stretch, fact, expected: dropped.map(wordsOf).join(' … ') }];
}

function ruleFor(added: Term[]): Rule {
	if (added.every((term) => term.kind === 'value' || term.isName)) return 'wrongValue';
	return added.length === 1 && added[0].kind === 'not' ? 'negationChanged' : 'unsupportedWords';
}

function isLike(one: Term, other: Term): boolean {
	return one.kind === other.kind && one.isName === other.isName;
}

/** Groups terms that follow each other in one segment. */
function runsOf(terms: Term[]): Term[][] {
	const runs: Term[][] = [];
	for (const term of terms) {
		const run = runs.at(-1);
		if (run && focusOf(run[run.length - 1]) === term) run.push(term);
		else runs.push([term]);
	}
	return runs;
}

import type { Violation } from '../draft';
import { hasPrivateWord } from '../../facts/citations';
import type { FactSheet } from '../../facts/fact';
import type { Finding } from './finding';
import { RULES } from '../rules';
import { withoutHiddenCharacters } from '../../text/hidden-characters';

const MAX_QUOTED_LENGTH = 80;

/** Puts a finding into words. Words that only a withheld line has are never repeated. */
export function explain(finding: Finding, reply: string, sheet: FactSheet): Violation {
	const { rule, span, fact, expected } = finding;
	const words = withoutHiddenCharacters(reply.slice(span.start, span.end)).replace(/\s+/g, ' ');
	const shown = words.length > MAX_QUOTED_LENGTH ? `${words.slice(0, MAX_QUOTED_LENGTH)}…` : words;
	const details = [
		...(rule === 'unsupportedStatement' ? ['The facts do not cover this.'] : []),
		...(hasPrivateWord(sheet, words) ? [] : [`The reply has "${shown}".`]),
		...(expected ? [`The fact has "${expected}".`] : []),
	];
	const message = [RULES[rule], ...details].join(' ');
	return { rule, message, start: span.start, end: span.end, ...(fact && { fact: fact.text }) };
}

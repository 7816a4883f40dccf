import type { Violation } from './draft';
import { RULES, type Rule } from './rules';

const MAX_FEEDBACK_ITEMS = 10;

const ADVICE: Partial<Record<Rule, string>> = {
	noFactsCited: 'List the id of each fact that you state in "facts".',
	unknownCitation: 'Cite by id.',
	unsupportedStatement: 'Leave it out, or quote a fact word for word and cite it.',
	notVerbatim: 'Leave it out, or quote a fact word for word and cite it.',
	bareAgreement: 'State the fact without a yes or no.',
	unknownName: 'Greet without a name.',
	unknownSignOff: 'Sign as you were told to, or not at all.',
};

/** Text for a model's second try. `final` violations are those that no new draft can mend. */
export function feedbackFor(violations: Violation[], final: Violation[]): string {
	if (final.length) {
		const reasons = final.map((violation) => RULES[violation.rule]).join(' ');
		return `The reply was held, and a new draft cannot change that. ${reasons}`;
	}
	if (!violations.length) return '';
	const items = violations.map(({ rule, message, fact }) => {
		const advice = fact ? `Use this fact word for word: ${fact}` : ADVICE[rule];
		return `- ${message} ${advice ?? ''}`.trimEnd();
	});
	return [
		'Your reply was held. Write it again in the same JSON form, and mend these faults:',
		...[...new Set(items)].slice(0, MAX_FEEDBACK_ITEMS),
		'Say nothing that the facts do not say. If they do not answer the mail, give an empty reply.',
	].join('\n');
}

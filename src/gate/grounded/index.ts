// The rules for a reply that a model has worded: the modes grounded, verbatim and values. They are
// frozen. A leak is mended by allowing less, and no new wording is taught.
import type { Fact } from '../../facts/fact';
import { findHiddenCharacter, withoutHiddenCharacters } from '../../text/hidden-characters';
import { MAX_REPLY_LENGTH, violation, type Violation } from '../draft';
import type { Settings } from '../settings';
import { explain } from './explain';
import type { Judgement } from './finding';
import { judgeReply } from './judge-reply';
import { repairs } from './repair';

export { kindsOfAnswer } from './statements/claim';

export interface WordingCheck {
	violations: Violation[];
	/** The nearest reply that passes this same check, if there is one. */
	repair(): string | undefined;
}

export function checkWording(reply: string, cited: Fact[], settings: Settings): WordingCheck {
	const { judgements, violations } = checkReply(reply, cited, settings);
	return { violations, repair: () => repair(reply, judgements, cited, settings) };
}

function checkReply(
	reply: string,
	cited: Fact[],
	settings: Settings,
): { judgements: Judgement[]; violations: Violation[] } {
	const judgements = judgeReply(reply, cited, settings);
	const findings = judgements.flatMap((judgement) => judgement.findings);
	const violations = findings.map((finding) => explain(finding, reply, settings.sheet));

	const start = findHiddenCharacter(reply);
	if (start >= 0) violations.unshift({ ...violation('hiddenCharacters'), start, end: start + 1 });
	const statesSomething = judgements.some(({ piece }) => /quote|statement/.test(piece.kind));
	if (cited.length && !statesSomething) violations.push(violation('noStatement'));
	return { judgements, violations };
}

function repair(
	reply: string,
	judgements: Judgement[],
	cited: Fact[],
	settings: Settings,
): string | undefined {
	const visible = withoutHiddenCharacters(reply);
	const judged = visible === reply ? judgements : judgeReply(visible, cited, settings);
	for (const candidate of repairs(visible, judged, cited)) {
		if (candidate.length > MAX_REPLY_LENGTH) continue;
		if (!checkReply(candidate, cited, settings).violations.length) return candidate;
	}
	return undefined;
}

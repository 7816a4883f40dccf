import { checkMail, isSameAddress } from './check-mail';
import { MAX_CITATIONS, MAX_REPLY_LENGTH, violation } from './draft';
import type { Draft, Violation } from './draft';
import { feedbackFor } from './feedback';
import { checkWording } from './grounded';
import { findCited } from '../facts/citations';
import type { Fact } from '../facts/fact';
import { readDraft, type DraftReading } from './find-draft';
import { readSettings, type GateInput, type Settings } from './settings';

export type { GateInput };

export interface GateResult {
	verdict: 'approved' | 'held';
	violations: Violation[];
	/** Only for a held draft, and only if it passes this same check. */
	repaired?: Draft;
	/** Null without a mail, or if the mail has no address that may be answered. */
	recipient: string | null;
	/** For a model's second try. Empty when approved. */
	feedback: string;
	/** The ids of the valid citations. */
	cited: string[];
}

/** Checks a draft against the facts. Throws only for a bad fact file or bad options. */
export function checkDraft(input: GateInput): GateResult {
	return checkReading(readDraft(input.draft), input);
}

/** Checks what `findDraft` gave. The mail is checked even if the draft could not be read. */
export function checkReading(reading: DraftReading, input: Omit<GateInput, 'draft'>): GateResult {
	const settings = readSettings(input);
	const { recipient, violations: final } = settings.mail
		? checkMail(settings.mail, input)
		: { recipient: null, violations: [] };

	function resultOf(faults: Violation[], cited: Fact[] = [], repaired?: Draft): GateResult {
		const violations = [...final, ...faults];
		return {
			verdict: violations.length ? 'held' : 'approved',
			violations,
			...(repaired && { repaired }),
			recipient,
			feedback: feedbackFor(faults, final),
			cited: cited.map((fact) => fact.id),
		};
	}

	if ('violation' in reading) return resultOf([reading.violation]);
	const { draft } = reading;
	if (draft.reply.length > MAX_REPLY_LENGTH || draft.facts.length > MAX_CITATIONS) {
		const limits = `The limits are ${MAX_REPLY_LENGTH} characters and ${MAX_CITATIONS} citations.`;
		return resultOf([violation('tooLong', limits)]);
	}

	const { cited, violations: citationFaults } = resolveCitations(draft, settings);
	const draftFaults = [...citationFaults, ...checkFields(draft, input, recipient)];
	const { violations: replyFaults, repair } = checkWording(draft.reply, cited, settings);
	const isRepairable = replyFaults.length > 0 && !final.length && !draftFaults.length;
	const reply = isRepairable ? repair() : undefined;
	return resultOf([...draftFaults, ...replyFaults], cited, reply ? { ...draft, reply } : undefined);
}

function resolveCitations(
	draft: Draft,
	{ sheet }: Settings,
): { cited: Fact[]; violations: Violation[] } {
	const cited = new Set<Fact>();
	const violations = draft.facts.length ? [] : [violation('noFactsCited')];
	draft.facts.forEach((citation, at) => {
		const fact = findCited(sheet, citation);
		// The citation may be an internal line, so it is named by its place only.
		if (fact) cited.add(fact);
		else violations.push(violation('unknownCitation', `It is citation ${at + 1}.`));
	});
	return { cited: [...cited], violations };
}

function checkFields(
	{ category, confidence, to }: Draft,
	{ categories = [], minConfidence = 0, mail }: Omit<GateInput, 'draft'>,
	recipient: string | null,
): Violation[] {
	const violations: Violation[] = [];
	const keyOf = (name: string): string => name.trim().toLowerCase();
	if (categories.length && !(category && categories.map(keyOf).includes(keyOf(category)))) {
		violations.push(violation('categoryNotAllowed'));
	}
	// A confidence of 85 is on some other scale, and says nothing on this one.
	const isConfident = confidence !== undefined && confidence >= minConfidence && confidence <= 1;
	if (minConfidence > 0 && !isConfident) violations.push(violation('lowConfidence'));

	const address = to && (/^[^<>@]*<([^<>]*)>\s*$/.exec(to)?.[1] ?? to);
	if (mail && address && !(recipient && isSameAddress(address, recipient))) {
		violations.push(violation('wrongRecipient'));
	}
	return violations;
}

// The gate for any model's own draft: a plan that has wording, and no second try.
import { findCited } from '../facts/citations';
import type { Fact } from '../facts/fact';
import { isSameAddress } from './check-mail';
import { checkCharacters, checkWording } from './check-wording';
import { composeReply } from './compose';
import type { Draft } from './draft';
import type { Inquiry } from './inquiry';
import { MAX_CITATIONS, MAX_REPLY_LENGTH } from './limits';
import { offerFor } from './offer';
import { type Reason, reason } from './reasons';
import { review, type Reviewer } from './review';
import { forPerson, unreadDocuments } from './routing';
import { checkVerbatim } from './verbatim';
import { type Verdict, withoutReply } from './verdict';

/** A held draft's `reply` is its repair, and its `faults` are those that the repair mends. */
export function checkQuotedDraft(draft: Draft, inquiry: Inquiry): Verdict {
	const { cited, violations } = resolveCitations(draft, inquiry);
	const final = [
		...(inquiry.settled?.reasons ?? []),
		...unreadDocuments(inquiry.mail),
		...violations,
		...checkFields(draft, inquiry),
	];
	const route = inquiry.settled?.route ?? 'person';
	if (final.length) return { ...withoutReply({ route, reasons: final }), cited };

	const unfit = checkCharacters(draft.reply);
	const unproved = unfit.length ? unfit : checkVerbatim(draft.reply, cited, inquiry);
	if (!unproved.length) return approved(draft, cited, 'quoted');
	const found = unfit.length ? [] : checkWording({ text: draft.reply, cited, open: [] }, inquiry);
	const repair = composeReply(inquiry, [{ facts: cited }], { partial: false });
	const faults = found.length ? found : unproved;
	const reply = repair.length > MAX_REPLY_LENGTH ? null : repair;
	return { ...forPerson(...faults), reply, assurance: null, cited, open: [], faults };
}

/** The reviewer is asked only where code has nothing against the draft but its words. */
export async function checkReviewedDraft(
	draft: Draft,
	inquiry: Inquiry,
	reviewer?: Reviewer,
): Promise<Verdict> {
	const checked = checkQuotedDraft(draft, inquiry);
	const { cited } = checked;
	if (!reviewer || checked.faults[0]?.rule !== 'notVerbatim') return checked;
	const offer = await offerFor(inquiry);
	const faults = await review(reviewer, { text: draft.reply, cited, open: [] }, inquiry, offer);
	return faults.length
		? { ...checked, reasons: faults, faults }
		: approved(draft, cited, 'reviewed');
}

function approved({ reply }: Draft, cited: Fact[], assurance: Verdict['assurance']): Verdict {
	return { route: 'answer', reasons: [], reply, assurance, cited, open: [], faults: [] };
}

function resolveCitations(
	{ facts }: Draft,
	{ sheet }: Inquiry,
): { cited: Fact[]; violations: Reason[] } {
	if (facts.length > MAX_CITATIONS) {
		return {
			cited: [],
			violations: [reason('tooLong', `a draft may cite ${MAX_CITATIONS} facts.`)],
		};
	}
	const found = facts.map((citation) => findCited(sheet, citation));
	// The citation may be an internal line, so it is named by its place only.
	const unknown = found.flatMap((fact, at) =>
		fact ? [] : reason('unknownCitation', `citation ${at + 1}.`),
	);
	return {
		cited: [...new Set(found)].filter((fact) => fact !== undefined),
		violations: facts.length ? unknown : [reason('noFactsCited')],
	};
}

function checkFields(
	{ category, confidence, to }: Draft,
	{ settings: { categories = [], minConfidence = 0 }, mail, recipient }: Inquiry,
): Reason[] {
	const violations: Reason[] = [];
	const keyOf = (name: string): string => name.trim().toLowerCase();
	if (categories.length && !(category && categories.map(keyOf).includes(keyOf(category))))
		violations.push(reason('categoryNotAllowed'));
	// A confidence of 85 is on some other scale, and says nothing on this one.
	const isConfident = confidence !== undefined && confidence >= minConfidence && confidence <= 1;
	if (minConfidence > 0 && !isConfident) violations.push(reason('lowConfidence'));
	const address = to && (/^[^<>@]*<([^<>]*)>\s*$/.exec(to)?.[1] ?? to);
	if (!mail.unaddressed && address && !(recipient && isSameAddress(address, recipient)))
		violations.push(reason('wrongRecipient'));
	return violations;
}

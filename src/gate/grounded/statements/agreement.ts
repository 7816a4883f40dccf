import type { Finding } from '../finding';
import { findMisattachment } from './attachment';
import type { ParsedFact } from './claim';
import type { Pairs } from './pairs';
import { claimsOwnCase, keepsRole } from './roles';
import { changesSense } from './senses';
import { focusOf, termsOf, type Clause, type Mood, type Term } from './term';

export type Fault = Pick<Finding, 'rule' | 'span'>;

/** The reply has the fact's terms. Does it still say the same with them? */
export function findDisagreement(pairs: Pairs, claim: ParsedFact): Fault | undefined {
	const shared = new Set(claim.parts.flatMap(({ head }) => head?.subject ?? []));
	// Under an "if", "your deposit" is anyone's.
	const isConditional = [...pairs.keys()].some(({ key }) =>
		claim.language.lists.supposing.has(key),
	);
	for (const [said, meant] of pairs) {
		const [reply, fact] = [said.segment.clause, meant.segment.clause];
		// A subject that several verbs share takes the negation and the mood of each in turn.
		if (!shared.has(meant)) {
			if (reply.isNegated !== fact.isNegated) return { rule: 'negationChanged', span: said };
			if (!moodsAgree(reply, fact, pairs, claim))
				return { rule: 'modalityChanged', span: said.segment };
			if (turnsToPast(said, meant, claim)) return { rule: 'modalityChanged', span: said };
			if (leansOnNeighbour(reply, fact)) return { rule: 'wrongAttachment', span: said.segment };
			if (!isConditional && claimsOwnCase(said, meant))
				return { rule: 'modalityChanged', span: said };
			if (!partiesAgree(reply, fact)) return { rule: 'wrongAttachment', span: said.segment };
		}
		if (said.kind === 'not' && !negationAgrees(said, meant, pairs, claim)) {
			return { rule: 'negationChanged', span: said };
		}
		if (!directionsAgree(said, meant))
			return { rule: said.type ? 'wrongValue' : 'wrongAttachment', span: said };
		if (changesSense(said, meant, claim.language)) return { rule: 'unsupportedWords', span: said };
		if (!keepsRole(said, meant, claim.language)) return { rule: 'wrongAttachment', span: said };
		// "Our phone number" is the one that "you can call".
		const isContact =
			meant.owner === 'we' &&
			said.segment.parties.has('we') &&
			said.party === 'you' &&
			claim.language.lists.contact.has(said.word);
		const isOtherParty = said.party && meant.party && said.party !== meant.party && !isContact;
		if (isOtherParty || reply.condition !== fact.condition || !focusAgrees(said, meant, pairs)) {
			return { rule: 'wrongAttachment', span: said };
		}
	}
	const misattached = findMisattachment(pairs, claim, shared);
	return misattached && { rule: 'wrongAttachment', span: misattached };
}

function moodsAgree(reply: Clause, fact: Clause, pairs: Pairs, { language }: ParsedFact): boolean {
	const differ = (mood: Mood): boolean => reply.moods.has(mood) !== fact.moods.has(mood);
	// "Please bring your ID" passes on a duty.
	const asks = ({ moods, isNegated }: Clause): boolean =>
		moods.has('please') && !isNegated && !moods.has('must');
	const isAsked = asks(reply) || (asks(fact) && reply.parties.has('you'));
	if (differ('past') || differ('ongoing') || ((differ('must') || differ('should')) && !isAsked))
		return false;

	const isOpen = ({ moods }: Clause): boolean => moods.has('can') || moods.has('possible');
	const isAboutYou = ({ parties }: Clause): boolean => [...parties][0] === 'you';
	// "You'll need ID" describes. "We will refund" and "it will be refunded" promise.
	const isDated = termsOf(fact.segments).some(({ type }) => type === 'date');
	const describes = (isAboutYou(reply) || isDated) && !isOpen(fact);
	if (differ('will') && (fact.moods.has('will') || !describes)) return false;
	if (fact.moods.has('may'))
		return reply.moods.has('may') || (reply.moods.has('can') && isAboutYou(reply));
	if (reply.moods.has('may')) return isOpen(fact);

	if (isOpen(reply)) {
		return isOpen(fact) || !reply.moods.has('can') || reply.parties.size > 0 || reply.isNegated;
	}
	if (!isOpen(fact) || reply.isNegated) return true;
	// What can be done must not turn into what is being done or has been.
	const isDone = termsOf(reply.segments).some(
		(term) => term.isParticiple && term.word !== pairs.get(term)?.word,
	);
	const isOffered = reply.segments.some((segment) => segment.hasLightVerb);
	if (isDone || (reply.parties.has('we') && !isOffered)) return false;
	if (!fact.moods.has('can')) return true;
	// Left are a request and a label: "Book at ...", "Check-in: from 3pm".
	if (!reply.moods.has('please') && !termsOf(reply.segments).some((term) => term.type))
		return false;
	return (
		reply.segments.every(({ verb }) => verb === undefined || language.lists.contact.has(verb)) &&
		!termsOf(reply.segments).some((term) => term.isParticiple)
	);
}

/** "Orders ship in 2 days" and "your order shipped in 2 days". */
function turnsToPast(said: Term, meant: Term, { language }: ParsedFact): boolean {
	if (!said.isParticiple || meant.isParticiple || said.segment.hasBe) return false;
	return !language.capitalisesNouns && !language.lists.including.has(meant.word);
}

/** "Repairs are too" has the words of "We offer repairs", but says what came before it. */
function leansOnNeighbour(reply: Clause, fact: Clause): boolean {
	const offers = ({ segments, moods }: Clause): boolean =>
		moods.has('possible') || moods.has('can') || segments.some((segment) => segment.hasLightVerb);
	if (!offers(fact) || offers(reply)) return false;
	const terms = termsOf(reply.segments);
	const isWhole =
		terms.some((term) => term.isBeforeVerb) && terms.some((term) => !term.isBeforeVerb);
	return !isWhole && !reply.parties.size && !reply.moods.size && !terms.some((term) => term.type);
}

/** "You pay the postage" is not "we pay the postage", but "we offer" is "you get". */
function partiesAgree(reply: Clause, fact: Clause): boolean {
	const [said, meant] = [reply, fact].map(({ segments }) => segments.find(({ agent }) => agent));
	if (!said) return true;
	if (meant) return said.agent === meant.agent;
	// Where the fact names nobody, the business provides and the customer must.
	return said.agent === 'we' ? !reply.moods.has('must') : !said.hasLightVerb;
}

/** "Items not collected are refunded" is not "items collected are not refunded". */
function negationAgrees(said: Term, meant: Term, pairs: Pairs, { language }: ParsedFact): boolean {
	if (hasSameFocus(said, meant, pairs)) return true;
	const isDeterminer = (not: Term): boolean => language.lists.none.has(not.word);
	const endsInVerb = ({ segment }: Term): boolean =>
		language.capitalisesNouns && segment.terms.every((term) => term.isBeforeVerb);
	const isInSubject = (not: Term): boolean =>
		not.isBeforeVerb && not.segment.verb !== undefined && !isDeterminer(not) && !endsInVerb(not);
	const isLast = (not: Term): boolean =>
		not.segment.terms.indexOf(not) >= not.segment.terms.length - 2;
	if (isInSubject(said) || isInSubject(meant)) return false;
	// "We cannot guarantee delivery" is not "we guarantee no delivery".
	if ([said, meant].some((not) => language.lists.assuring.has(focusOf(not)?.word ?? '')))
		return false;
	if (isDeterminer(said) || isDeterminer(meant) || !focusOf(said) || !focusOf(meant)) return true;
	return language.capitalisesNouns && (isLast(said) || isLast(meant));
}

/** "from Friday", "by Friday" and "on Friday" differ; so do "to Spain" and "from Spain". */
function directionsAgree(said: Term, meant: Term): boolean {
	if (said.direction === meant.direction) return true;
	const isContact = said.type === 'link' || said.type === 'email' || said.type === 'phone';
	if (said.kind === 'value') return isContact;
	if (said.isTemporal || meant.isTemporal) return said.preposition === meant.preposition;
	return !said.direction || !meant.direction;
}

/** "up to", "per" and "without" hold for the term after them, and must keep it. */
function focusAgrees(said: Term, meant: Term, pairs: Pairs): boolean {
	if (said.kind === 'bound' || said.kind === 'or') return hasSameFocus(said, meant, pairs);
	if (said.kind !== 'only') return true;
	// "for only $15" limits nothing.
	if (focusOf(said)?.type === 'money' && focusOf(meant)?.type !== 'money') return false;
	if (hasSameFocus(said, meant, pairs)) return true;
	const limitsSubject = (only: Term): boolean =>
		only.isBeforeVerb && only.segment.verb !== undefined;
	return (said.floats || meant.floats) && !limitsSubject(said) && !limitsSubject(meant);
}

function hasSameFocus(said: Term, meant: Term, pairs: Pairs): boolean {
	const { terms } = said.segment;
	const focus = terms.slice(terms.indexOf(said) + 1).find((term) => pairs.has(term));
	const paired = new Set(pairs.values());
	const following = meant.segment.terms.slice(meant.segment.terms.indexOf(meant) + 1);
	const expected = following.find((term) => paired.has(term)) ?? following[0];
	return focus && expected ? pairs.get(focus) === expected : !expected;
}

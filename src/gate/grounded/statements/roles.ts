import type { Language } from '../../../languages/language';
import { focusOf, type Party, type Segment, type Term } from './term';

/** Whether a term has kept its place in who does what to whom, and how many. */
export function keepsRole(said: Term, meant: Term, language: Language): boolean {
	return ![
		takesOverSubject,
		changesActor,
		addsObject,
		becomesModifier,
		leavesSubject,
		becomesAdjective,
		changesState,
		changesPreposition,
		swapsPreposition,
		castsCustomer,
		singlesOut,
		becomesMany,
	].some((isFault) => isFault(said, meant, language));
}

function isBareSubject(term: Term): boolean {
	return term.kind === 'word' && term.isBeforeVerb && !term.preposition && !term.isVerb;
}

function isPassive({ hasBe, terms }: Segment): boolean {
	return hasBe && terms.some((term) => term.isParticiple && !term.isBeforeVerb);
}

/** "We can claim from your insurer" and "your insurer can claim from us". */
function takesOverSubject(said: Term, meant: Term): boolean {
	const [reply, fact] = [said.segment, meant.segment];
	if (!isBareSubject(said) || !fact.subject || reply.subject || meant.isBeforeVerb) return false;
	if (reply.hasBe || reply.hasLightVerb) return false;
	if (reply.terms.some((term) => term.kind === 'party' && term.key === fact.subject)) return true;
	const isActive = reply.verb !== undefined || reply.parties.size > 0;
	return isActive && meant !== fact.terms[0] && !fact.hasLightVerb;
}

/** A passive or a request names nobody, but it must not hide or swap the one who acts. */
function changesActor(said: Term, meant: Term, { lists }: Language): boolean {
	const [reply, fact] = [said.segment, meant.segment];
	const isFree = ({ clause }: Segment): boolean => clause.moods.size === 0;
	const mattersWho = (fact.subject === 'you' && isFree(fact)) || !!fact.clause.condition;
	if (fact.subject && mattersWho && !reply.parties.has(fact.subject) && isPassive(reply))
		return true;
	if (
		reply.subject === 'you' &&
		!fact.parties.size &&
		isPassive(fact) &&
		isFree(reply) &&
		isFree(fact)
	) {
		return !reply.hasBe && !reply.hasLightVerb;
	}
	if (reply.moods.has('please') && fact.subject === 'we') return true;

	const opensAlike = said === reply.terms[0] && meant === fact.terms[0] && said.word === meant.word;
	const isRequest =
		fact.moods.has('please') ||
		(opensAlike && !fact.parties.size && !meant.preposition && fact.verb === undefined);
	if (isRequest && reply.subject === 'we' && !reply.hasLightVerb) return true;

	// "Guests provide towels" is neither "guests receive towels" nor "we provide towels for guests".
	const gives = ({ verb = '', hasLightVerb }: Segment): boolean =>
		hasLightVerb && lists.giving.has(verb);
	if (
		fact.subject === 'you' &&
		gives(fact) &&
		!reply.parties.has('you') &&
		!reply.moods.has('please')
	)
		return true;
	if (!isBareSubject(meant) || !gives(fact)) return false;
	return lists.receiving.has(reply.verb ?? '')
		? isBareSubject(said)
		: !!said.preposition && gives(reply);
}

/** "The warden can be reached" and "the warden can reach you". */
function addsObject(
	{ segment: reply }: Term,
	{ segment: fact }: Term,
	{ lists }: Language,
): boolean {
	const first = reply.terms.find(({ kind }) => kind === 'word') ?? reply.terms[0];
	if (reply.hasLightVerb || reply.subject || !first.isBeforeVerb) return false;
	// "Call us on ..." and "it costs you £5" add nothing.
	const isHarmless = (party: Party): boolean =>
		party === 'we' ? lists.contact.has(first.word) : lists.price.has(reply.verb ?? '');
	const wasObject = (party: Party): boolean => fact.parties.has(party) && fact.subject !== party;
	return [...reply.parties].some((party) => !wasObject(party) && !isHarmless(party));
}

/** "Orders can be cancelled online" and "online orders can be cancelled". */
function becomesModifier(said: Term, meant: Term, { capitalisesNouns }: Language): boolean {
	const { terms, verb } = said.segment;
	const head = terms[terms.indexOf(said) + 1];
	if (capitalisesNouns || verb === undefined || !isBareSubject(said) || meant.isBeforeVerb)
		return false;
	const subject = meant.segment.terms.filter(isBareSubject);
	const joinsSubject =
		head?.isTight && isBareSubject(head) && subject.some(({ key }) => key === head.key);
	return joinsSubject && terms.some((term) => !term.isBeforeVerb);
}

/** "An extra bed costs £10" and "a bed costs £10 extra". */
function leavesSubject(said: Term, meant: Term): boolean {
	const head = focusOf(meant);
	const isModifier = isBareSubject(meant) && !!head?.isTight && isBareSubject(head);
	if (!isModifier || meant.segment.verb === undefined || said.isBeforeVerb || said.preposition)
		return false;
	const { terms, verb } = said.segment;
	return verb !== undefined && terms.some((term) => term.key === head.key && isBareSubject(term));
}

/** "Buchungen können kostenlos storniert werden" and "kostenlose Buchungen können ...". */
function becomesAdjective(said: Term, meant: Term, { capitalisesNouns }: Language): boolean {
	const isDeclined = capitalisesNouns && !meant.isNoun && said.word.startsWith(`${meant.word}e`);
	const [head, verb] = [focusOf(said), focusOf(meant)];
	return isDeclined && !!head?.isNoun && !!verb?.isParticiple && head.key !== verb.key;
}

/** "wird verschickt" is a rule, and "ist verschickt" is news. */
function changesState(said: Term, meant: Term, { lists, roles }: Language): boolean {
	const verbs = [said, meant].map(({ segment }) => segment.verb ?? '');
	if (!said.isParticiple || !meant.isParticiple) return false;
	const [isBecoming, wasBecoming] = verbs.map((verb) => lists.future.has(verb));
	return isBecoming !== wasBecoming && verbs.every((verb) => roles.get(verb) === 'be');
}

/** A discount "on rentals" is none "with rentals". Before a link or a time, the value says it all. */
function swapsPreposition(said: Term, meant: Term, { lists }: Language): boolean {
	const both = [said.preposition, meant.preposition];
	if (meant.kind !== 'word' || both.includes('') || both[0] === both[1]) return false;
	return ![...lists.alike].some((group) => both.every((word) => group.split('/').includes(word)));
}

/** "As a member, you park for free" says that the customer is one. */
function castsCustomer(said: Term, meant: Term, { lists }: Language): boolean {
	return lists.capacity.has(said.preposition) && said.preposition !== meant.preposition;
}

/** "We repair the tent" and "we repair it" are about the customer's, and "we repair tents" is not. */
function singlesOut(said: Term, meant: Term, { lists }: Language): boolean {
	const [reply, fact] = [said.segment, meant.segment];
	const isDefinite = !!said.article && !lists.one.has(said.article) && !meant.article;
	const isSingular = said.word.length < meant.word.length && meant.word.startsWith(said.word);
	if (isDefinite && isSingular && said.isNoun && !meant.isVerb) return true;
	if (reply.subject !== 'we' || reply.hasLightVerb) return false;
	const addsIt = fact.subject === 'we' && reply.refersBack && !fact.refersBack;
	return addsIt || (reply.parties.has('you') && !fact.parties.has('you'));
}

/** A preposition may come or go as the words move, but not in these cases. */
function changesPreposition(said: Term, meant: Term, { lists }: Language): boolean {
	const both = [said.preposition, meant.preposition];
	const opposes = (one: Set<string>, other: Set<string>): boolean =>
		both.some((word) => one.has(word)) && both.some((word) => other.has(word));
	if (meant.type === 'duration') return opposes(lists.audience, lists.inside);
	if (meant.type && meant.type !== 'money') return false;
	const losesWith =
		lists.company.has(meant.preposition) &&
		meant.isBeforeVerb &&
		!said.preposition &&
		!said.isBeforeVerb;
	const losesOur = meant.owner === 'we' && !!meant.preposition && !said.owner;
	const losesOrigin = meant.direction === 'from' && meant.isNoun && !said.preposition;
	const changesPlace =
		opposes(lists.location, lists.goal) ||
		opposes(lists.location, lists.source) ||
		opposes(lists.audience, lists.source);
	return (
		(meant.kind === 'word' && (changesPlace || losesOrigin)) ||
		losesWith ||
		losesOur ||
		opposes(lists.audience, lists.company) ||
		opposes(lists.source, lists.goal)
	);
}

/** "bring a guest" and "bring guests". */
function becomesMany(said: Term, meant: Term): boolean {
	return (
		meant.isSingle &&
		!meant.isVerb &&
		said.word.length > meant.word.length &&
		said.word.startsWith(meant.word)
	);
}

/** "Your deposit is refunded" makes a promise of a rule. A duty or a request promises nothing. */
export function claimsOwnCase(said: Term, meant: Term): boolean {
	const { moods } = said.segment.clause;
	if (said.owner !== 'you' || meant.owner) return false;
	// "You can cancel your booking" is anyone's right. "Your unused tent" meets a condition.
	const { subject, hasLightVerb } = said.segment;
	const isDescribed = focusOf(said)?.owner === 'you' && !!focusOf(said)?.isTight;
	if (moods.has('can') && subject === 'you' && !hasLightVerb && !isDescribed) return false;
	return !moods.has('must') && !moods.has('please') && !moods.has('should');
}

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

/** Most prepositions may stand in for each other. These may not. */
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

/** "Your order is over £50" and "we have your deposit" claim to know the customer's case. */
export function claimsOwnCase(said: Term, meant: Term): boolean {
	const [reply, fact] = [said.segment, meant.segment];
	const { moods } = reply.clause;
	if (said.owner !== 'you' || meant.owner || said.preposition) return false;
	if (moods.has('can') || moods.has('must') || moods.has('please') || moods.has('should'))
		return false;
	if (reply.terms[reply.terms.indexOf(said) - 1]?.kind === 'bound') return false;
	const dropsPossible = fact.clause.moods.has('possible') && !moods.has('possible');
	return said.word !== meant.word || reply.verb !== fact.verb || dropsPossible;
}

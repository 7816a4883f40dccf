import type { ParsedFact } from './claim';
import type { Pairs } from './pairs';
import { focusOf, type Segment, type Term } from './term';

interface Pair {
	said: Term;
	meant: Term;
	/** The place of `meant` in the fact. */
	place: number;
}

/**
 * A paraphrase moves whole phrases about. A swap makes two like terms trade places, or tears a
 * phrase apart. Gives a term of the reply where that has happened.
 */
export function findMisattachment(
	pairs: Pairs,
	claim: ParsedFact,
	shared: Set<Term>,
): Term | undefined {
	const all = [...pairs].map(([said, meant]) => ({
		said,
		meant,
		place: claim.terms.indexOf(meant),
	}));
	const firstUses = all.filter((pair) => all.find(({ meant }) => meant === pair.meant) === pair);
	const own = all.filter(({ meant }) => !shared.has(meant));
	return (
		tradedPlaces(firstUses) ??
		tradedPrepositions(firstUses) ??
		tradedArticles(firstUses, claim) ??
		tradedNeighbours(firstUses, claim) ??
		tradedSubject(firstUses) ??
		turnedInPlace(firstUses) ??
		tornPhrase(own, all) ??
		crossedPhrases(own, claim) ??
		movedModifier(firstUses) ??
		strayValue(firstUses, claim) ??
		foreignNeighbour(firstUses, claim)
	);
}

/** A label and what follows its colon are one phrase. */
function phraseOf({ segment }: Term): Segment {
	const { segments } = segment.clause;
	return (segment.joint === 'colon' && segments[segments.indexOf(segment) - 1]) || segment;
}

function classOf({ kind, type }: Term): string {
	return type ?? kind;
}

/** "Gold includes Silver" and "Silver includes Gold"; but a passive turns its verb around too. */
function tradedPlaces(pairs: Pair[]): Term | undefined {
	const roleOf = ({ said, meant }: Pair): string =>
		meant.kind === 'value'
			? classOf(meant)
			: `${classOf(meant)} ${meant.preposition} ${said.preposition}`;
	const isPassive = (pair: Pair): boolean => pair.said.isParticiple !== pair.meant.isParticiple;
	const turned = pairs.find(isPassive);

	for (const [at, pivot] of pairs.entries()) {
		// What a "not" holds for has its own check.
		if (pivot.meant.kind === 'not') continue;
		const isVerbGroup = turned && (pivot === turned || pivot.meant.kind === 'only');
		const movedLeft = pairs.slice(0, at).filter(({ place }) => place > pivot.place);
		const movedRight = pairs.slice(at + 1).filter(({ place }) => place < pivot.place);
		const roles = new Set(movedRight.filter((pair) => pair !== turned).map(roleOf));
		const trader = movedLeft.find(
			(pair) =>
				pair !== turned && roles.has(roleOf(pair)) && (!isVerbGroup || pair.meant.kind === 'value'),
		);
		if (trader) return trader.said;
	}
	return undefined;
}

/** "from Leeds to York" and "to Leeds from York". */
function tradedPrepositions(pairs: Pair[]): Term | undefined {
	const changed = pairs.filter(
		({ said, meant }) => meant.kind === 'word' && said.preposition !== meant.preposition,
	);
	const changes = new Set(
		changed.map(({ said, meant }) => `${meant.preposition}>${said.preposition}`),
	);
	return changed.find(({ said, meant }) => changes.has(`${said.preposition}>${meant.preposition}`))
		?.said;
}

/** "Der Gast gibt dem Fahrer" and "dem Gast gibt der Fahrer". */
function tradedArticles(pairs: Pair[], { language }: ParsedFact): Term | undefined {
	if (!language.capitalisesNouns) return undefined;
	const changed = pairs.filter(
		({ said, meant }) => said.article && meant.article && said.article !== meant.article,
	);
	const isReverse = (one: Pair, other: Pair): boolean =>
		one.said.article === other.meant.article && one.meant.article === other.said.article;
	return changed.find((one) => changed.some((other) => isReverse(one, other)))?.said;
}

/** "We give the driver the guest's number" and "we give the guest the driver's number". */
function tradedNeighbours(pairs: Pair[], { language }: ParsedFact): Term | undefined {
	if (language.capitalisesNouns) return undefined;
	const isBare = ({ said, meant }: Pair): boolean =>
		(said.isNoun || meant.isNoun) && !said.preposition && !meant.preposition;
	const standTogether = (left: Term, right: Term): boolean =>
		focusOf(left) === right && left.isBeforeVerb === right.isBeforeVerb;
	return pairs.find((pair, at) => {
		const next = pairs[at + 1];
		if (!next || !isBare(pair) || !isBare(next)) return false;
		return standTogether(pair.said, next.said) && standTogether(next.meant, pair.meant);
	})?.said;
}

/** "Children may climb with an adult" and "adults may climb in the company of children". */
function tradedSubject(pairs: Pair[]): Term | undefined {
	const isSubject = (term: Term): boolean =>
		term.kind === 'word' &&
		term.isBeforeVerb &&
		!term.preposition &&
		term.segment.verb !== undefined;
	const demoted = pairs.find(({ said, meant }) => isSubject(meant) && !!said.preposition);
	const promoted = pairs.find(({ said, meant }) => isSubject(said) && !!meant.preposition);
	return demoted && demoted.said.segment === promoted?.said.segment ? promoted.said : undefined;
}

/** "Pro includes Basic" and "Pro is included in Basic": a new voice needs a new order. */
function turnedInPlace(pairs: Pair[]): Term | undefined {
	const turned = pairs.find(({ said, meant }) => {
		if (said.isParticiple === meant.isParticiple || !(said.isVerb || meant.isVerb)) return false;
		const active = said.isParticiple ? meant : said;
		const object = focusOf(active);
		const sideOf = (pair: Pair): number[] => [
			pair.said.start - said.start,
			pair.meant.start - meant.start,
		];
		const objectPair = pairs.find((pair) => pair.said === object || pair.meant === object);
		const keepsSubject = pairs.some(
			(pair) =>
				pair.meant.kind === 'word' &&
				!pair.meant.preposition &&
				sideOf(pair).every((side) => side < 0),
		);
		return (
			keepsSubject &&
			object?.kind === 'word' &&
			!object.preposition &&
			!!objectPair &&
			sideOf(objectPair).every((side) => side > 0)
		);
	});
	return turned?.said;
}

/** "free on orders over £60" must not become "free, and orders are over £60". */
function tornPhrase(pairs: Pair[], all: Pair[]): Term | undefined {
	// The fact's own "and", as in "click and collect", tears nothing.
	const isNewJoint = ({ joint, terms }: Segment): boolean => {
		if (joint !== 'and' && joint !== 'or') return false;
		const at = all.findIndex(({ said }) => said === terms[0]);
		const [left, right] = [all[at - 1], all[at]];
		return (
			!left ||
			left.place + 1 !== right.place ||
			right.meant.segment.terms[0] !== right.meant ||
			right.meant.segment.joint !== joint
		);
	};
	const firstSeen = new Map<Segment, Segment>();
	for (const { said, meant } of pairs) {
		const first = firstSeen.get(meant.segment) ?? said.segment;
		firstSeen.set(meant.segment, first);
		if (first.clause !== said.segment.clause) return said;
		const { segments } = first.clause;
		const between = segments.slice(segments.indexOf(first) + 1, segments.indexOf(said.segment) + 1);
		if (between.some(isNewJoint)) return said;
	}
	return undefined;
}

/** "adults £10, children £5" must not become "£10 children, £5 adults". */
function crossedPhrases(pairs: Pair[], claim: ParsedFact): Term | undefined {
	const sources = new Map<Segment, Set<Segment>>();
	for (const { said, meant } of pairs) {
		const phrase = phraseOf(said);
		sources.set(phrase, (sources.get(phrase) ?? new Set()).add(phraseOf(meant)));
	}
	const subjectOf = ({ terms }: Segment): Term[] | undefined => claim.partOf.get(terms[0])?.subject;
	for (const [segment, own] of sources) {
		const mixesSubjects = new Set([...own].map(subjectOf)).size > 1;
		const crosses = [...sources.values()].some(
			(other) => other !== own && [...own].filter((source) => other.has(source)).length > 1,
		);
		if (mixesSubjects || crosses) return pairs.find(({ said }) => phraseOf(said) === segment)?.said;
	}
	return undefined;
}

/** "annual plans ... first payment" must not become "plans ... first annual payment". */
function movedModifier(pairs: Pair[]): Term | undefined {
	const isNoun = (term: Term | undefined): term is Term => term?.kind === 'word' && !term.isVerb;
	const moved = pairs.find(({ said, meant }, at) => {
		const [head, formerHead, next] = [focusOf(said), focusOf(meant), pairs[at + 1]];
		if (said.isVerb || meant.isVerb || said.word !== meant.word) return false;
		if (said.kind !== 'word' && said.type !== 'ordinal') return false;
		if (!isNoun(head) || !head.isTight || !isNoun(formerHead) || !formerHead.isTight) return false;
		const isKept = pairs.some((pair) => pair.meant === formerHead);
		return (
			isKept &&
			next?.said === head &&
			next.meant !== formerHead &&
			pairs[at - 1]?.meant !== formerHead
		);
	});
	return moved?.said;
}

/** Where a fact has two values of one type, each must stay next to one of its neighbours. */
function strayValue(pairs: Pair[], claim: ParsedFact): Term | undefined {
	const byPlace = pairs.toSorted((one, other) => one.place - other.place);
	const stray = pairs.find((pair, at) => {
		const { meant } = pair;
		if (!meant.type || !claim.terms.some((term) => term !== meant && term.type === meant.type))
			return false;
		const inFact = byPlace.indexOf(pair);
		const neighbours = [byPlace[inFact - 1], byPlace[inFact + 1]].filter(Boolean);
		return (
			!neighbours.includes(pairs[at - 1]) &&
			!neighbours.includes(pairs[at + 1]) &&
			neighbours.length > 0
		);
	});
	return stray?.said;
}

/** In "£12 for adults, £6 for children", "children" may not share a phrase with £12 alone. */
function foreignNeighbour(pairs: Pair[], claim: ParsedFact): Term | undefined {
	const values = pairs.filter(({ meant }) => meant.type);
	const foreign = pairs.find(({ said, meant }) => {
		const isShared = meant.isVerb || claim.partOf.get(meant)!.subject.includes(meant);
		if (meant.kind !== 'word' || isShared) return false;
		const own = values.filter((value) => phraseOf(value.meant) === phraseOf(meant));
		const beside = values.filter((value) => phraseOf(value.said) === phraseOf(said));
		const hasRival = own.some((value) =>
			beside.some((other) => other.meant.type === value.meant.type),
		);
		return hasRival && !beside.some((value) => own.includes(value));
	});
	return foreign?.said;
}

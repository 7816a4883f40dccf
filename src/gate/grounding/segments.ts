import type { Language } from '../languages/language';
import type { Token } from '../text/tokens';
import {
	hasVerb,
	type Clause,
	type Joint,
	type Mood,
	type Party,
	type Segment,
	type Term,
} from './term';
import { tensesOf } from './tenses';
import { readWords, type Word } from './words';

/** Where two joints meet, as in ", but", the earlier one on this list counts. */
const JOINTS: Joint[] = ['if', 'stop', 'but', 'or', 'and', 'colon', 'bracket', 'comma'];

const VERB_ROLES = new Set(['be', 'have', 'light', 'can', 'may', 'must', 'should', 'will', 'past']);
const MOODS: Mood[] = ['can', 'possible', 'may', 'must', 'should', 'please', 'will', 'past'];
const PREPOSITIONS = new Set(['preposition', 'from', 'to']);
const TIMES = new Set(['date', 'time', 'weekday']);

/** Reads a statement as segments of terms, grouped into clauses. */
export function readSegments(tokens: Token[], language: Language): Segment[] {
	const segments = cut(readWords(tokens, language), language).map(({ joint, words }) =>
		new SegmentReader(words, language).read(joint),
	);
	const said = segments.filter((segment, at) => !passesOn(segment, segments[at + 1]));
	said.forEach((segment, at) => joinClause(segment, said[at - 1]));
	return said;
}

function cut(words: Word[], { lists }: Language): { joint: Joint; words: Word[] }[] {
	const runs: { joint: Joint; words: Word[] }[] = [{ joint: 'stop', words: [] }];
	for (const word of words) {
		const joint = word.joint ?? JOINTS.find((name) => name === word.role);
		const run = runs[runs.length - 1];
		const cuts = !lists.contrasting.has(word.key) && run.words.some(isSpoken);
		if (joint && cuts) runs.push({ joint, words: [] });
		else if (joint) run.joint = stronger(run.joint, joint);
		if (!joint || joint === 'if' || joint === 'or') runs[runs.length - 1].words.push(word);
	}
	return runs.filter((run) => run.words.some(isSpoken));
}

function isSpoken({ role }: Word): boolean {
	return role !== 'filler' && role !== 'please';
}

function stronger(one: Joint, other: Joint): Joint {
	return JOINTS.indexOf(one) < JOINTS.indexOf(other) ? one : other;
}

/** "We offer:" and "The address is:" have no terms, and belong to what follows. */
function passesOn(segment: Segment, next: Segment | undefined): boolean {
	if (segment.terms.length || next?.joint !== 'colon') return false;
	segment.moods.forEach((mood) => next.moods.add(mood));
	segment.parties.forEach((party) => next.parties.add(party));
	Object.assign(next, {
		joint: segment.joint,
		verb: segment.verb ?? next.verb,
		hasLightVerb: segment.hasLightVerb || next.hasLightVerb,
	});
	return true;
}

function joinClause(segment: Segment, previous: Segment | undefined): void {
	if (previous && !opensClause(segment, previous.clause)) segment.clause = previous.clause;
	const { clause } = segment;
	clause.segments.push(segment);
	segment.moods.forEach((mood) => clause.moods.add(mood));
	segment.parties.forEach((party) => clause.parties.add(party));
	clause.isNegated ||= segment.terms.some((term) => term.kind === 'not');
	clause.condition ??= segment.terms.find((term) => term.kind === 'if')?.key;
}

function opensClause(segment: Segment, open: Clause): boolean {
	const { joint, terms, verb } = segment;
	if (joint === 'if' || joint === 'but') return true;
	if (joint === 'or' || joint === 'colon') return false;
	if (terms[0]?.kind === 'not' || (joint === 'stop' && hasVerb(open))) return true;
	if (repeatsPattern(segment, open)) return true;
	const isVerbal = verb !== undefined || (segment.parties.size > 0 && terms.length > 0);
	return isVerbal && (hasVerb(open) || open.condition !== undefined);
}

/** "A car costs €39 a day, a van €79 a day": a new subject with its own value, and no verb. */
function repeatsPattern({ joint, terms, verb }: Segment, open: Clause): boolean {
	const [model] = open.segments;
	const isPlain =
		open.segments.length === 1 && !open.isNegated && !open.condition && !open.moods.size;
	if (!isPlain || verb !== undefined || joint === 'bracket' || !terms[0] || !model.terms[0])
		return false;
	const hasSubject = ([first]: Term[]): boolean =>
		first.kind === 'word' && !first.preposition && first.isBeforeVerb;
	const amountIn = (list: Term[]): boolean => list.some((term) => term.type === 'money');
	return hasSubject(terms) && hasSubject(model.terms) && amountIn(terms) && amountIn(model.terms);
}

/** Walks through one segment, and hands each term what the small words before it have said. */
class SegmentReader {
	private readonly segment: Segment;
	private preposition?: Word;
	private direction?: Term['direction'];
	private party?: Party;

	constructor(
		private readonly words: Word[],
		private readonly language: Language,
	) {
		this.segment = {
			joint: 'stop',
			terms: [],
			moods: new Set(),
			parties: new Set(),
			hasLightVerb: false,
			hasBe: this.words.some(({ role }) => role === 'be' || role === 'past'),
			borrowsSubject: false,
			refersBack: false,
			clause: { segments: [], isNegated: false, moods: new Set(), parties: new Set() },
			start: words[0].start,
			end: words[words.length - 1].end,
		};
	}

	read(joint: Joint): Segment {
		this.segment.joint = joint;
		this.words.forEach((word, at) => {
			if (this.isVerb(word, at)) this.readVerb(word);
			this.readWord(word, at);
		});
		this.segment.agent = this.agent();
		for (const tense of tensesOf(this.words, this.language)) this.segment.moods.add(tense);
		return this.segment;
	}

	private readWord(word: Word, at: number): void {
		const { role } = word;
		if (role === 'we' || role === 'you') return this.readPronoun(word, role, at);
		if (role === 'our' || role === 'your') this.party = role === 'our' ? 'we' : 'you';
		else if (role === 'it') this.readReference(at);
		else if (PREPOSITIONS.has(role)) this.readPreposition(word, at);
		else if (MOODS.includes(role as Mood)) this.segment.moods.add(role as Mood);
		else if (role === 'content') this.add('word', word, at);
		else if (role === 'value' || role === 'not' || role === 'or') this.add(role, word, at);
		else if (role === 'if' || role === 'only' || role === 'bound') this.add(role, word, at);
	}

	private isVerb({ role, word, isName }: Word, at: number): boolean {
		if (VERB_ROLES.has(role)) return true;
		if (role !== 'content' || isName) return false;
		// After an article or a preposition, "cost" and "run" are nouns.
		const before = this.words[at - 1]?.role;
		if (before && /^(article|our|your|preposition|from|to|bound|value)$/.test(before)) return false;
		const opensPassive =
			this.isOpening() && this.language.isParticiple(word) && !this.isNoun(at + 1);
		return this.language.lists.verbs.has(word) || opensPassive;
	}

	private readVerb({ role, word }: Word): void {
		const { segment } = this;
		if (this.isOpening() && segment.verb === undefined) segment.borrowsSubject = true;
		segment.verb ??= word;
		const turnsAround =
			role === 'light' || role === 'have' || this.language.lists.needing.has(word);
		segment.hasLightVerb ||= turnsAround;
		this.preposition = undefined;
		if (turnsAround) this.party = undefined;
		if (this.language.lists.gain.has(word)) this.direction = 'gain';
	}

	private readReference(at: number): void {
		if (this.isNoun(at + 1)) return;
		this.segment.refersBack = true;
		this.segment.borrowsSubject ||= this.isOpening();
	}

	private readPronoun(word: Word, party: Party, at: number): void {
		if (PREPOSITIONS.has(this.words[at - 1]?.role)) {
			this.add('party', { ...word, key: party }, at);
			this.preposition = undefined;
		} else {
			// In English, a pronoun after a verb's subject is its object.
			const { terms } = this.segment;
			const isLate =
				!this.language.capitalisesNouns &&
				terms.some((term) => term.kind === 'word' && !term.preposition);
			if (!isLate && !this.language.lists.objects.has(word.word)) this.segment.subject ??= party;
			this.segment.parties.add(party);
			this.party = party;
		}
	}

	private readPreposition(word: Word, at: number): void {
		// With nothing to govern it is a particle, and "switch on" is not "switch off".
		const isLast = at === this.words.length - 1;
		const isParticle = isLast && !this.language.lists.particles.has(word.key);
		if (isParticle && this.segment.terms.length) return this.add('word', word, at);
		this.preposition = word;
		const isDeadline =
			this.language.lists.deadline.has(word.key) &&
			TIMES.has(this.words[at + 1]?.value?.type ?? '');
		if (word.role === 'from' || word.role === 'to') this.direction = word.role;
		else this.direction = isDeadline ? 'to' : undefined;
	}

	private add(kind: Term['kind'], word: Word, at: number): void {
		const { segment, language } = this;
		const isContent = kind === 'word' && !word.isName;
		if (isContent && language.isAbility(word.word)) segment.moods.add('possible');
		const isGain = this.direction === 'gain' && word.value?.type !== 'money';
		segment.terms.push({
			kind,
			key: kind === 'not' ? kind : word.key,
			word: word.word,
			type: word.value?.type,
			preposition: this.preposition?.key ?? '',
			direction: word.value?.range ?? (isGain ? undefined : this.direction),
			party: this.party,
			isName: !!word.isName,
			isParticiple: isContent && language.isParticiple(word.word),
			isVerb:
				this.isVerb(word, at) ||
				(isContent && language.lists.verbs.has(word.word) && language.isParticiple(word.word)),
			isTight: segment.terms.at(-1)?.end === this.words[at - 1]?.end,
			isTemporal: language.lists.temporal.has(this.preposition?.key ?? ''),
			isRate: language.lists.per.has(word.key),
			isBeforeVerb: segment.verb === undefined && !segment.parties.size,
			floats: this.floats(at),
			segment,
			start: word.start,
			end: word.end,
		});
		if (kind !== 'word' && kind !== 'value') return;
		this.direction = undefined;
		this.party = language.lists.people.has(word.word) ? 'you' : undefined;
	}

	/** "We have" and "we need" say the same as "you have" and "you need". */
	private agent(): Party | undefined {
		const { receiving, needing } = this.language.lists;
		const [party] = this.segment.parties;
		if (!party || this.words.some(({ role, word }) => role === 'have' || needing.has(word)))
			return undefined;
		if (!this.words.some(({ word }) => receiving.has(word))) return party;
		return party === 'we' ? 'you' : 'we';
	}

	private floats(at: number): boolean {
		const next = this.words[at + 1];
		if (!next || next.role === 'possible' || VERB_ROLES.has(next.role)) return true;
		const before = this.words[at - 1]?.role ?? '';
		const followsVerb = VERB_ROLES.has(before) || before === 'we' || before === 'you';
		return (
			next.role === 'content' && (followsVerb || at + 2 === this.words.length) && !this.isOpening()
		);
	}

	private isOpening(): boolean {
		const { terms, parties } = this.segment;
		return !parties.size && terms.every((term) => term.kind === 'if');
	}

	private isNoun(at: number): boolean {
		const word = this.words[at];
		return word?.role === 'content' && !this.language.lists.verbs.has(word.word);
	}
}

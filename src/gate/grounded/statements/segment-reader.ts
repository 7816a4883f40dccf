import type { Language } from '../../../languages/language';
import { tensesOf } from './tenses';
import type { Joint, Mood, Party, Segment, Term } from './term';
import type { Word } from './words';

const VERB_ROLES = new Set(['be', 'have', 'light', 'can', 'may', 'must', 'should', 'will', 'past']);
const MOODS: Mood[] = ['can', 'possible', 'may', 'must', 'should', 'please', 'will', 'past'];
const PREPOSITIONS = new Set(['preposition', 'from', 'to']);
const TIMES = new Set(['date', 'time', 'weekday']);

/** Walks through one segment, and hands each term what the small words before it have said. */
export class SegmentReader {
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
		else this.direction = isDeadline ? 'to' : this.impliedDirection(word, at);
	}

	private impliedDirection(preposition: Word, at: number): Term['direction'] {
		const { starting, of } = this.language.lists;
		const before = this.segment.terms.at(-1);
		if (this.words[at + 1]?.value?.type !== 'money' || before?.kind !== 'word') return undefined;
		if (starting.has(before.word)) return 'from';
		return of.has(preposition.key) && before.isTemporal ? before.direction : undefined;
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
			...this.determiners(at),
			isName: !!word.isName,
			isNoun: kind === 'word' && this.standsAsNoun(word, at),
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
		const party = this.segment.subject;
		if (!party || this.words.some(({ role, word }) => role === 'have' || needing.has(word)))
			return undefined;
		if (!this.words.some(({ word }) => receiving.has(word))) return party;
		return party === 'we' ? 'you' : 'we';
	}

	private determiners(at: number): Pick<Term, 'owner' | 'isSingle' | 'article'> {
		const opener = this.words
			.slice(Math.max(0, at - 3), at)
			.findLast(({ role, value }) => role !== 'content' && value?.type !== 'money');
		const isCounted =
			this.language.lists.one.has(opener?.word ?? '') &&
			!this.isOpening() &&
			this.segment.verb !== undefined;
		const owner = opener?.role === 'our' ? 'we' : opener?.role === 'your' ? 'you' : undefined;
		const article = opener?.role === 'article' ? opener.word : '';
		return { owner, article, isSingle: isCounted || opener?.value?.type === 'ordinal' };
	}

	private standsAsNoun(word: Word, at: number): boolean {
		const next = this.words[at + 1];
		if (this.language.capitalisesNouns) {
			// "Buchen Sie", "Buchen können Sie".
			const opensAsVerb = at === 0 && /^(you|we|can|must)$/.test(next?.role ?? '');
			return !!word.hasCapital && !(opensAsVerb && word.word.endsWith('en'));
		}
		if (this.isVerb(word, at) || this.language.isParticiple(word.word)) return false;
		const opener = this.words[at - 1]?.role ?? '';
		if (/^(article|our|your)$/.test(opener)) return true;
		const isSubject = this.segment.verb === undefined && !this.segment.parties.size;
		if (isSubject && !this.preposition && next && this.isVerb(next, at + 1)) return true;
		// The "adapters" of "we sell adapters", and the "universal" of "universal adapters cost".
		if (opener === 'content') return !isSubject && (!next || !!this.segment.terms.at(-1)?.isNoun);
		const third = this.words[2];
		return at === 0 && next?.role === 'content' && !!third && this.isVerb(third, 2);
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

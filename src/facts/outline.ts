import { type Block, isFootnote, LINK_TO_FILE } from './block';
import { roleOf } from './columns';
import type { Entry, Withheld } from './entry';
import { MAX_FACT_LENGTH } from './fact';
import { plainText } from './inline';
import { isRider, isSentence, needsHeading, pointsBack, withLeadIn, wordCount } from './lead-ins';
import { nameTwins } from './limiting-headings';
import { opensSection, startsNote } from './markers';
import { objectionTo, privateCellsOf } from './objections';
import { isBareAnswer, leansOnQuestion, splitQuestion } from './questions';
import { closeScopes, guessRank, ITEM, LABEL, LEAD_IN, QUESTION, type Scope } from './scopes';

export interface Outline {
	title: string | null;
	entries: Entry[];
	headings: string[];
	withheld: Withheld[];
}

const NAME =
	/^\p{Lu}[\p{L}'’.-]*( (\p{Lu}[\p{L}'’.-]*|[&+–-]|the|of|and|am|an|im|zum|zur|und|d[aeiou]s?|del|der|la|le|van|e\.V\.))*( \d{1,4})?$/u;
const COMPANY_FORM = / (Ltd|Inc|Co|Corp|e\.[VK]|[A-Z]\.[A-Z](\.[A-Z])?|S\.r\.l|Lda)\.$/;

const DOUBTED_FACT =
	'is a to-do under a fact that is still quotable. To withhold the fact, put TODO on its line.';
const LONG_NOTE =
	'starts a note, and what follows it in its section is withheld too. Move any facts above it.';

const UNDER_NOTE =
	'looks like a heading, but is withheld with the note above it. Put # in front, or move the note to the end.';

const MAX_NESTING = 20;

/** Works out what each block stands under, and withholds everything under a marker. */
export function readOutline(blocks: Block[], today: string): Outline {
	const outline: Outline = { title: null, entries: [], headings: [], withheld: [] };
	const scopes: Scope[] = [];

	blocks.forEach((block, index) => {
		const [above, next]: (Block | undefined)[] = [blocks[index - 1], blocks[index + 1]];
		const source = block.lines.join(' ');
		const text = source.length > MAX_FACT_LENGTH ? source : plainText(source);
		const isTitle = index === 0 && isPlainTitle(block, text, next);
		const plainRank = isTitle ? 1 : rankOf(block, source, text, next);
		const guessedRank = plainRank >= ITEM ? guessRank(block, scopes) : undefined;
		const rank = guessedRank ?? plainRank;
		closeScopes(scopes, block, rank);

		const parent = scopes.at(-1);
		const objection = parent?.reason
			? { reason: parent.reason }
			: objectionTo(block, text, rank, today);
		const scope: Scope = {
			block,
			text,
			rank,
			reason: objection?.reason,
			isGuess: Boolean(guessedRank),
		};
		if (objection) {
			const isUnderFact = parent && parent.block.line === outline.entries.at(-1)?.line;
			if (objection.reason === 'todo' && isUnderFact) objection.warning = DOUBTED_FACT;
			const withheld = { line: block.line, text, ...objection };
			outline.withheld.push(withheld);
			if (parent?.note) parent.note.warning = LONG_NOTE;
			if (block.isPlainHeading && parent?.reason === 'internal' && parent.rank >= LABEL) {
				withheld.warning = UNDER_NOTE;
			}
			if (
				objection.reason === 'internal' &&
				!parent?.reason &&
				block.kind === 'text' &&
				rank > LABEL &&
				startsNote(text)
			) {
				// It lasts as long as the heading, label or question that it stands under.
				const section = scopes.findLast((it) => it.rank <= QUESTION);
				Object.assign(scope, {
					note: withheld,
					rank: Math.max(section?.rank ?? 0, LABEL - 1) + 0.1,
				});
			}
		} else {
			if (rank === 1 && !outline.title && !outline.entries.length) outline.title = text;
			if (rank <= LEAD_IN) outline.headings.push(withoutColon(text));
			outline.withheld.push(...privateCellsOf(block, above));
		}

		const hasChildren = next?.kind === 'bullet' && next.depth > block.depth;
		const introduces = rank <= LEAD_IN || block.question || (hasChildren && !/[.!]$/.test(text));
		// "Free parking" may stand where a heading would, and must not be lost.
		const mayBeFact = scope.isGuess && wordCount(text) > 1;
		if (!objection && (!introduces || mayBeFact) && text) {
			const note = outline.withheld.at(-1);
			const followsNote = note?.reason === 'internal' && note.line === above?.line;
			const interruptsList = next?.kind !== 'text' && blocks[index - 2]?.kind === 'bullet';
			const entry = {
				...entryOf(block, text, scopes, outline.title),
				mayContinueNote:
					followsNote && block.kind === 'text' && (!block.afterBlank || interruptsList),
				parentLine: parent?.block.line,
				isLoneStar: isStar(block) && !isStar(next) && (block.afterBlank || !isStar(above)),
			};
			addEntry(outline.entries, entry, parent);
		}
		if (block.kind === 'bullet' && parent) parent.bullet = block;
		if (block.question === 'certain' && parent?.block.kind === 'heading' && parent.hasFact)
			parent.isSuperseded = true;
		if (parent && block.kind === 'text' && !block.afterBlank && !introduces) parent.hasStack = true;
		if (scopes.length < MAX_NESTING || scope.reason !== parent?.reason) {
			if (above?.kind === 'heading' && above.depth > 1) scope.sectionRank = above.depth;
			scopes.push(scope);
		}
	});
	nameTwins(outline.entries);
	return outline;
}

function isStar(block: Block | undefined): boolean {
	return block?.sign?.trim() === '*';
}

function isPlainTitle(block: Block, text: string, next: Block | undefined): boolean {
	if (block.kind !== 'text' || block.question || !next) return false;
	if (wordCount(text) > 6) return next.afterBlank && / [-–—|] FAQs?\b[^.!?]*$/.test(text);
	// "Fahrstunde" above "Preis: 59 €" names that line, not the file.
	if (next.kind === 'bullet' && !next.sign) return false;
	const isName = NAME.test(text) && (!text.endsWith('.') || COMPANY_FORM.test(text));
	const standsAlone = next.afterBlank || next.kind !== 'text';
	return isName || (standsAlone && !/[.!?:*†‡]$|: |\d/.test(text));
}

function rankOf(block: Block, source: string, text: string, next: Block | undefined): number {
	if (block.kind === 'heading') return block.depth;
	if (next && opensSection(text, block.kind === 'text')) return LABEL;
	if (block.kind !== 'text' || !next || isFootnote(block)) return ITEM + block.depth;
	if (block.question) return QUESTION;
	if (LINK_TO_FILE.test(source)) return ITEM + block.depth;
	const isLast = next.kind === 'heading' || (block.isAnswer && next.depth < block.depth);
	if (block.isAnswer) return text.endsWith(':') && !isLast ? LEAD_IN : ITEM + block.depth;
	if (text.endsWith('*') && isStar(next)) return ITEM + block.depth;
	const isShort = wordCount(text) <= 4 && !/[.!?]$|: |\d|@|:\/\//.test(text);
	const isBold = /^(\*\*|__)[^*_]+(\*\*|__):?$/.test(source) && !/[.!?]$|\d/.test(text);
	const isShouted = /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);
	const endsIndent = next.depth < block.depth;
	const leadsOn =
		next.kind === 'bullet' || next.kind === 'row' || (next.question && !next.afterBlank);
	const standsOut = isShouted || (block.afterBlank && leadsOn && !endsIndent);
	if (isBold || (isShort && standsOut)) return LABEL;
	return /[:?]$/.test(text) && !isLast ? LEAD_IN : ITEM + block.depth;
}

function entryOf(
	block: Block,
	ownText: string,
	scopes: Scope[],
	title: string | null,
): Omit<Entry, 'mayContinueNote'> {
	const asked = scopes.findLast(
		(scope) => scope.block.question && scope.text !== title && !scope.isSuperseded,
	);
	// A heading that has had its answer says nothing about the next question.
	const isSettled = (scope: Scope): boolean =>
		scope !== asked && Boolean(scope.hasFact) && scope.block.kind === 'heading';
	const above = scopes.filter((it) => it.text && it.text !== title && !isSettled(it));
	let text = ownText;
	for (const scope of above.toReversed()) {
		// "Our most common questions:" introduces the questions, and none of the answers.
		if (asked && scope.rank === LEAD_IN && scope.block.line < asked.block.line) continue;
		if (needsLeadIn(text, scope, block.kind === 'bullet')) text = withLeadIn(scope.text, text);
	}
	const headings = above
		.filter((scope) => scope.rank <= LEAD_IN || scope.block.question)
		.map((scope) => withoutColon(scope.text));
	const cells = block.cells?.map(({ column, value }) => ({
		column: plainText(column),
		value: plainText(value),
	}));
	const entry = { line: block.line, ownText, text, headings, sign: block.sign, cells };

	const isPair = cells?.map(({ column }) => roleOf(column)).join() === 'question,answer';
	const pair = isPair
		? { question: cells[0].value, answer: cells[1].value }
		: splitQuestion(block.lines.join(' '));
	if (pair?.answer) {
		const { question, answer } = pair;
		const whole = text.slice(0, -ownText.length) + withLeadIn(question, answer);
		return {
			line: block.line,
			ownText: answer,
			text: whole,
			headings: [...headings, question],
			question,
		};
	}
	if (!asked) return entry;
	const question = withoutColon(asked.text);
	const isStep = /\d/.test(block.sign ?? '');
	const isFirst = !asked.hasFact || asked.block.kind !== 'heading';
	asked.hasFact = true;
	return { ...entry, question, needsQuestion: !isStep && leansOnQuestion(text, question, isFirst) };
}

function needsLeadIn(text: string, scope: Scope, isBullet: boolean): boolean {
	const { text: leadIn, rank, block } = scope;
	if (scope.isAnswered || scope.isGuess) return false;
	if (text.length + leadIn.length > MAX_FACT_LENGTH) return false;
	if (leadIn.endsWith('?') || (block.question && block.kind !== 'heading'))
		return isBareAnswer(text);
	if (rank >= ITEM) return true;
	if (rank === LEAD_IN && (!isSentence(text) || wordCount(leadIn) > 2)) return true;
	return needsHeading(text, leadIn, isBullet);
}

/** Joins a fact to the one before it, where either would mislead without the other. */
function addEntry(entries: Entry[], entry: Entry, parent: Scope | undefined): void {
	const previous = entries.at(-1);
	const isNeighbour = previous?.headings.join() === entry.headings.join();
	const fits = !!previous && previous.text.length + entry.ownText.length < MAX_FACT_LENGTH;
	const isChild = parent?.block.line === previous?.line;
	if (previous && fits && isChild && isRider(entry.ownText)) {
		previous.text += ` ${entry.ownText}`;
	} else if (
		previous &&
		fits &&
		isNeighbour &&
		!isChild &&
		pointsBack(entry.ownText) &&
		isSentence(previous.text)
	) {
		entries.push({ ...entry, text: `${previous.text} ${entry.ownText}` });
	} else entries.push(entry);
}

function withoutColon(text: string): string {
	return text.replace(/ ?:$/, '');
}

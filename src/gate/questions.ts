import type { Question } from './briefing';
import type { Language } from '../languages/language';
import { loadLanguages } from '../languages/languages';
import { searchWords } from '../facts/search';
import { splitLines, splitSentences } from '../text/sentences';
import { spanOf, type Token } from '../text/tokens';

/** One thing that a mail asks. */
export interface Ask {
	text: string;
	/** The stems of the words that say what it is about. */
	words: string[];
	/** An answer must have a value of one of these types, or one of these words. */
	wants?: string[];
}

/** A longer mail tells a story, which quoting cannot answer. */
const MAX_MAIL_LENGTH = 1500;
/** A greeting, thanks or a name. */
const MAX_FRAME_TOKENS = 6;

/** The sentences that ask; failing those, the whole text; failing that, the subject. */
export function readQuestions(mail: Question, language: Language): Ask[] {
	const text = mail.text.trim() || mail.subject;
	if (text.length > MAX_MAIL_LENGTH) return [];
	const sentences = splitLines(text).flatMap(({ tokens }) =>
		splitSentences(tokens, loadLanguages()),
	);
	const hasMark = sentences.some((sentence) => sentence.at(-1)?.key === '?');
	const questions = hasMark ? sentences.filter((sentence) => isQuestion(sentence, language)) : [];
	const asked = questions.length ? questions : [sentences.flat()].filter((all) => all.length);
	if (asked.some((tokens) => isAboutOwnCase(tokens, language))) return [];
	// After a story, "it" is something in the story and not the subject.
	const tellsStory = sentences.some(
		(sentence) =>
			questions.length && !questions.includes(sentence) && sentence.length > MAX_FRAME_TOKENS,
	);
	const subject = tellsStory ? '' : mail.subject.slice(0, MAX_MAIL_LENGTH);
	return asked.map((tokens) => readAsk(withoutGreeting(tokens, language), text, subject, language));
}

/** People leave the mark off a second question: "... and can I pay by card". */
function isQuestion(sentence: Token[], { lists, roles }: Language): boolean {
	if (sentence.at(-1)?.key === '?') return true;
	const opener =
		sentence.find(({ key }) => !/^(and|but|filler)$/.test(roles.get(key) ?? ''))?.key ?? '';
	return (
		lists.open.has(opener) || /^(can|may|be|will|should|please)$/.test(roles.get(opener) ?? '')
	);
}

/** "Has order 4471 shipped yet?" A fact about shipping would be true, and no answer. */
function isAboutOwnCase(tokens: Token[], { lists }: Language): boolean {
	return tokens.some(({ key }) => lists.pending.has(key) || /^\d{4,}$/.test(key));
}

/** "Hi Sam, how much is ...?" */
function withoutGreeting(tokens: Token[], { lists }: Language): Token[] {
	const comma = tokens.slice(0, 5).findIndex(({ key }) => key === ',');
	const greets = lists.greeting.has(tokens[0].key) && comma < tokens.length - 1;
	return greets ? tokens.slice(comma + 1) : tokens;
}

function readAsk(tokens: Token[], source: string, subject: string, language: Language): Ask {
	const { start, end } = spanOf(tokens);
	let rest = ` ${language
		.expand(tokens)
		.map(({ key }) => key)
		.join(' ')} `;
	let wants: string[] | undefined;
	for (const [kinds, phrases] of Object.entries(language.pack.questions ?? {})) {
		const cues = phrases.split(/,\s*/).filter((phrase) => rest.includes(` ${phrase} `));
		for (const cue of cues) rest = rest.replace(` ${cue} `, ' ');
		if (cues.length) wants ??= kinds.split(' ');
	}
	const words = topicWords(rest, language);
	const text = source.slice(start, end);
	const refersBack = tokens.some(({ key }) => language.roles.get(key) === 'it');
	if (words.length > (refersBack ? 1 : 0)) return { text, words, wants };
	// "How much is it?" and "When is it sent?" lean on the subject.
	const topic = topicWords(subject, language);
	return { text: `${text} ${subject}`, words: topic.length ? [...words, ...topic] : [], wants };
}

function topicWords(text: string, language: Language): string[] {
	const { asking, greeting, supporting } = language.lists;
	const words = text.toLowerCase().split(' ');
	const telling = words.filter((word) => !asking.has(word) && !greeting.has(word));
	const stemsOf = (list: string[]): string[] => [...new Set(searchWords(list.join(' '), language))];
	const essential = stemsOf(telling.filter((word) => !supporting.has(word)));
	return essential.length ? essential : stemsOf(telling);
}

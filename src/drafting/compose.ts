import { businessName, type FactSheet } from '../facts/fact';
import { arrange } from './arrange';
import { APOLOGISES, cuesFor, languageOfSheet } from './cues';
import { type ChosenLine, type Frame, FRAME_LANGUAGES, type FrameLanguage, FRAMES } from './frames';
import { greet, type PlainName } from './greeting';
import type { Passage } from './passages/passage';
import { printGroups } from './print';

/** What the owner has set. All of it has a default. */
export interface Style {
	/** Default: that of the facts. */
	language?: FrameLanguage;
	frame?: Partial<Frame>;
	/** Default: the name in the fact file's title. */
	signature?: string;
}

export interface Letter {
	language: FrameLanguage;
	frame: Frame;
	signature: string;
}

export interface Answer {
	passages: Passage[];
	line?: ChosenLine;
	heading?: false;
}

export function letterFor(sheet: FactSheet, style: Style = {}): Letter {
	const language = style.language ?? languageOfSheet(sheet) ?? 'en';
	const frame = { ...FRAMES[language], ...style.frame };
	// Without it, a customer would not know that a question is still open.
	frame.handOff ||= FRAMES[language].handOff;
	return { language, frame, signature: style.signature?.trim() || businessName(sheet) || '' };
}

/** A paragraph for each question, and all the passages in them. */
export function printAnswers(
	sheet: FactSheet,
	answers: Answer[],
): { paragraphs: { text: string; line?: ChosenLine }[]; printed: Passage[] } {
	const cues = cuesFor(languageOfSheet(sheet) ?? 'en');
	const arranged = arrange(answers.map(({ passages }) => passages));
	const paragraphs = printGroups(arranged, cues, (at) => answers[at].heading === false).map(
		(text, at) => {
			// Above a heading or a list, a feeling reads as a form letter.
			const first = arranged[at][0]?.[0];
			const isProse = first?.form === 'sentence' && text.startsWith(first.text);
			return { text, line: isProse ? answers[at].line : undefined };
		},
	);
	return { paragraphs: paragraphs.filter(({ text }) => text), printed: arranged.flat(2) };
}

/** The quoted reply: the frame, a plain name and the owner's words, and nothing else. */
export function composeReply(
	{ language, frame, signature }: Letter,
	paragraphs: { text: string; line?: ChosenLine }[],
	customer: { name: PlainName | null; language?: string; partial: boolean },
): string {
	const said = new Set<ChosenLine>();
	const apologises = paragraphs.some(({ text }) => APOLOGISES.test(text));
	const body = paragraphs.flatMap(({ text, line }) => {
		if (!line || said.has(line) || apologises) return [text];
		said.add(line);
		return [[frame[line], text].filter(Boolean).join('\n')];
	});
	const parts = [
		greet(frame.greeting, customer.name),
		[frame.opening, excuseFor(customer.language, language, frame)].filter(Boolean).join(' '),
		...body,
		...ending({ frame, signature }, customer.partial),
	];
	return parts.filter(Boolean).join('\n\n');
}

export function ending({ frame, signature }: Omit<Letter, 'language'>, partial: boolean): string[] {
	return [partial ? frame.handOff : '', [frame.closing, signature].filter(Boolean).join('\n')];
}

function excuseFor(customer: string | undefined, ours: FrameLanguage, frame: Frame): string {
	const theirs = FRAME_LANGUAGES.find((known) => known === customer);
	// An owner who words the opening may have facts in a language that has no frame.
	if (!theirs || theirs === ours || frame.opening !== FRAMES[ours].opening) return '';
	const name = new Intl.DisplayNames(theirs, { type: 'language' }).of(ours) as string;
	return FRAMES[theirs].otherLanguage.replace('{language}', name);
}

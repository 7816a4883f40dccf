import { ending, type Letter } from '../drafting/compose';
import { languageOfText } from '../drafting/cues';
import { FRAME_LANGUAGES, FRAMES } from '../drafting/frames';
import type { Plan } from '../drafting/plan';
import { type CustomerMail, customerName } from '../drafting/prompt';
import type { Fallback } from '../drafting/reasons';
import { splitSentences } from '../drafting/sentences';
import { SECOND } from '../duration';
import { findHiddenCharacter } from '../text/hidden-characters';
import type { QuotedReply } from './quoted';
import { readReview, type Reviewer, reviewerRequest, type ReviewerRequest } from './reviewer';
import { unsupportedValues } from './values/unsupported-values';

export const REVIEW_TIME = 60 * SECOND;

/** A wording may be this much longer than twice its facts. */
const SLACK = 600;

/** The model's own wording if code and then the reviewer find nothing in it; else why not. */
export async function reviewWording(
	plan: Plan,
	quoted: QuotedReply,
	mail: CustomerMail,
	reviewer: Reviewer,
	timeLimit: number = REVIEW_TIME,
): Promise<{ reply: string } | { fallback: Fallback }> {
	const { quotation, letter, route } = quoted;
	const written = plan.reply?.replace(/\r\n?/g, '\n').trim() ?? '';
	if (written.length > 2 * quotation.length + SLACK) return { fallback: 'wordingTooLong' };
	if (findHiddenCharacter(written) >= 0) return { fallback: 'hiddenInWording' };
	const body = withoutEnding(written, letter.signature);
	if (!body) return { fallback: 'noWording' };
	const customer = { name: customerName(mail)?.name, text: `${mail.subject}\n${mail.text}` };
	if (unsupportedValues(body, [quotation, letter.signature], customer).length)
		return { fallback: 'unsupportedValue' };

	const sentences = body
		.split('\n')
		.flatMap((line) => (line.trim() ? splitSentences(line.trim()) : []));
	const answer = await answerWithin(reviewer, reviewerRequest(sentences, quoted), timeLimit);
	const supported = readReview(answer, sentences.length);
	if (!supported) return { fallback: supported === null ? 'reviewerFailed' : 'reviewerDoubts' };
	const end = ending(letterIn(plan.language ?? languageOfText(body), letter), route === 'partial');
	return { reply: [body, ...end].filter(Boolean).join('\n\n') };
}

/** Models sign although they are told not to, and the owner's ending follows anyway. */
function withoutEnding(text: string, signature: string): string {
	const unsigned =
		signature && text.endsWith(`\n${signature}`)
			? text.slice(0, -signature.length).trimEnd()
			: text;
	return unsigned.replace(/\n[\p{L} ]{1,30},$/u, '').trimEnd();
}

function letterIn(language: string | null, letter: Letter): Letter {
	const known = FRAME_LANGUAGES.find((it) => it === language);
	return known && known !== letter.language ? { ...letter, frame: FRAMES[known] } : letter;
}

/** Nothing, if the reviewer fails or is late. */
async function answerWithin(
	reviewer: Reviewer,
	request: ReviewerRequest,
	timeLimit: number,
): Promise<unknown> {
	let timer: NodeJS.Timeout | undefined;
	const late = new Promise((resolve) => (timer = setTimeout(resolve, timeLimit)));
	try {
		return await Promise.race([reviewer(request), late]);
	} catch {
		return undefined;
	} finally {
		clearTimeout(timer);
	}
}

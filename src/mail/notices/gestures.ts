/** Mail that a person sends with one click: an emoji reaction, or the answer to an invitation. */
import { isInlineText } from '../mime/part';
import { threadRole } from '../quotes/thread-role';
import { asksQuestion } from './opening';
import { ownParts, type Candidate } from './reports';

const ONLY_EMOJI = /^(?:(?:\p{Extended_Pictographic}|\p{Emoji_Modifier}|\u200d|\ufe0f) ?){1,12}$/u;
/** Outlook sets no header, and writes "[like] Ana Berg reacted to your message:". */
const REACTED =
	/^(?:\[(?:like|heart|celebrate|laugh|surprised|sad)\]\s.{1,120}[:：]|(?:\S+\n+)?[^.!?\n]{1,80} (?:reacted (?:to your|via)|hat (?:auf|über) .{1,30} reagiert|a réagi|(?:ha )?reaccion(?:ó|ado)|ha reagito|reagiu|heeft gereageerd|reageerde)[^.!?\n]{0,30}(?::|Gmail))(?:\s*\n|$)/;

/** `doubtful` where the person may have meant more by it. */
export function findGesture(candidate: Candidate): { doubtful: boolean } | undefined {
	const parts = ownParts(candidate);
	if (parts.some(({ type }) => type === 'text/vnd.google.email-reaction+json')) {
		return { doubtful: false };
	}
	// RFC 9078 allows a message beside the reaction.
	const shown = parts.filter(isInlineText);
	const isReaction = shown.length > 0 && shown.every((part) => part.disposition === 'reaction');
	const { ownText } = candidate;
	if (isReaction || REACTED.test(ownText)) return { doubtful: false };
	if (ONLY_EMOJI.test(ownText) && threadRole(candidate.head) === 'reply') {
		return { doubtful: true };
	}

	for (const { type, filename, params, content } of parts) {
		if (!/\/(calendar|ics)$/.test(type) && !/\.ics$/i.test(filename)) continue;
		const event = `METHOD:${params.method}\n${content.toString('latin1', 0, 64 * 1024)}`;
		if (!/^METHOD:(REPLY|COUNTER)/im.test(event)) continue;
		const hasComment = /^COMMENT[^:\n]*:(?!\\n)\S|X-RESPONSE-COMMENT/im.test(event);
		// The text repeats the event's description, whose questions are our own.
		const isOurs = !hasComment && /^(SUMMARY|DESCRIPTION)[^?]{0,2000}\?/m.test(event);
		if (asksQuestion(ownText) && !isOurs) continue;
		return { doubtful: hasComment || /^METHOD:COUNTER/im.test(event) };
	}
	return undefined;
}

import { searchFacts } from '../../facts/search';
import type { DecisionText } from '../../ledger/decisions';
import { senderToAnswer } from '../../reply/check-mail';
import { reviewCard, type ReviewCard } from '../../review/card';
import { findDesk, linkToMail } from '../desk-address';
import type { Run } from '../run';
import type { OpenInquiry } from './open-inquiry';

const NEAREST = 3;

/** All that a person needs to finish a mail. */
export async function cardFor(
	{ store }: Run,
	{ inquiry, known }: OpenInquiry,
	{
		held,
		approved,
		suggestion,
		basis,
	}: Pick<DecisionText, 'held' | 'approved' | 'suggestion' | 'basis'>,
): Promise<ReviewCard> {
	const { mail, sheet, recipient, earlierReply } = inquiry;
	const { reasons = [], open = [] } = held ?? {};
	const matches = await searchFacts(sheet, open.join('\n') || `${mail.subject}\n${mail.text}`);
	const nearest = matches.filter(({ id }) => !basis?.facts[id]).slice(0, NEAREST);
	const desk = known?.message && (await findDesk(store, known.message.mailbox));
	return reviewCard({
		from: mail.from,
		subject: mail.subject,
		text: mail.text,
		to: (!mail.notice && (recipient ?? senderToAnswer(mail))) || null,
		reasons,
		open,
		nearest: nearest.map(({ context, text }) => (context ? `${context}: ${text}` : text)),
		sent: earlierReply ?? null,
		approved: earlierReply ? null : approved,
		suggestion: suggestion ?? null,
		link: desk && known.message ? linkToMail(desk, known.message.id) : undefined,
	});
}

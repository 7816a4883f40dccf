import type { Fact, FactSheet } from '../../facts/fact';
import { nearestFacts } from '../../facts/search';
import { unsentEdit } from '../../ledger/reviews';
import { type HeldMail, type ReviewCard, reviewCard } from '../../review/card';
import type { Run } from '../run';
import type { KnownMail } from './decision';

export interface Hold extends Pick<HeldMail, 'reasons' | 'open' | 'approved' | 'suggestion'> {
	mail: Pick<HeldMail, 'from' | 'subject' | 'text'> & { notice?: object | null };
	known?: KnownMail;
	/** Empty with no recipient. */
	to: string;
	sheet: FactSheet;
	/** Those that the reply or the suggestion has already. */
	used: Fact[];
}

const NEAREST = 3;

/** The card, and what the decision must keep of it. A person's text that never left is suggested again. */
export async function cardFor(
	{ store }: Run,
	hold: Hold,
): Promise<{ card: ReviewCard; kept: { suggestion: string; edit?: string } }> {
	const { mail, known, to, sheet, used, open } = hold;
	const edit = (await unsentEdit(store, known?.message ?? null))?.text?.edit;
	const question = open.length ? open.join('\n') : `${mail.subject}\n${mail.text}`;
	const nearest = nearestFacts(sheet, question, NEAREST + used.length).filter(
		(fact) => !used.includes(fact),
	);
	const card = reviewCard({
		...hold,
		from: mail.from,
		subject: mail.subject,
		text: mail.text,
		to: to && !mail.notice ? to : null,
		nearest: nearest
			.slice(0, NEAREST)
			.map(({ context, text }) => (context ? `${context}: ${text}` : text)),
		suggestion: edit ?? hold.suggestion,
	});
	return { card, kept: { suggestion: card.suggestion, edit } };
}

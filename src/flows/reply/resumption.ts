// What a message that comes again is owed already, so that no model need be asked and nothing is taken back.
import { findCited } from '../../facts/citations';
import type { Fact } from '../../facts/fact';
import { type Decision, findDecision } from '../../ledger/decisions';
import { hasPersonsReply } from '../../ledger/messages';
import { repliesTo } from '../../ledger/replies';
import { stillStands } from '../../reply/basis';
import type { Inquiry } from '../../reply/inquiry';
import type { Reader } from '../../store/store';
import type { OpenInquiry } from './open-inquiry';

export interface Resumption {
	/** Whether the mail has to be drafted, for the first time or anew. */
	needsDraft: boolean;
	/** The gate's reply that has waited, and whose facts still stand. */
	waited?: Decision;
	/** A person's reply that has not gone. */
	persons?: Decision;
	/** The decision whose hand-off has not succeeded. */
	handOff?: Decision;
	/** An automatic reply that was turned down, so that a person must get the mail. */
	lost?: Decision;
}

export async function resumptionOf(
	reader: Reader,
	{ live, inquiry }: OpenInquiry,
): Promise<Resumption> {
	if (!live || (!live.decision && !live.approval) || inquiry.mail.answered)
		return { needsDraft: true };
	// A second gate in one execution judges a draft of its own.
	if (live.decided_in !== null && live.decided_in === live.delivery) return { needsDraft: true };
	const replies = await repliesTo(reader.sql, live);
	const isUnsent = hasPersonsReply(live) && !replies.some(({ author }) => author === 'person');
	const approval = isUnsent && live.approval ? await findDecision(reader, live.approval) : null;
	const persons = approval?.text ? approval : undefined;
	const last = live.decision ? await findDecision(reader, live.decision, 'kept') : null;
	const held = last?.text?.held && live.handoff ? last : undefined;
	const handOff = live.handoff === 'due' ? held : undefined;

	if (last?.waits) {
		if (inquiry.settled || !standing(last, inquiry)) return { needsDraft: true, persons };
		return { needsDraft: false, waited: last, persons, handOff };
	}
	if (persons) return { needsDraft: false, persons };
	if (last?.approved && live.route === 'person' && live.handoff === 'due')
		return { needsDraft: false, lost: last };
	if (!held) return { needsDraft: true };
	// A suggestion that is out of date is made anew, and so is a partial answer that was never claimed.
	const isKept =
		replies.length > 0 || (held.route === 'person' && (!handOff || standing(held, inquiry)));
	return isKept ? { needsDraft: false, handOff } : { needsDraft: true };
}

/** The facts and records that the decision rests on. Null once one of them has changed. */
export function standing({ text }: Decision, { sheet, records, today }: Inquiry): Fact[] | null {
	const find = (id: string): Fact | undefined =>
		records.find((it) => it.id === id) ?? findCited(sheet, id);
	if (!text?.basis || !stillStands(text.basis, find, today)) return null;
	return Object.keys(text.basis.facts).flatMap((id) => find(id) ?? []);
}

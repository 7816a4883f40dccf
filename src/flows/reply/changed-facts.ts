import { findCited } from '../../facts/citations';
import { dayOf } from '../../facts/dates';
import type { Decision } from '../../ledger/decisions';
import { stillStands } from '../../reply/basis';
import { approvedSheet } from '../../store/facts';
import type { Reader } from '../../store/store';

/**
 * Whether an approved fact in a reply or a suggestion has changed or expired since, as during a
 * Wait node. A confirmed source and records are known only to an execution that reads them.
 */
export async function hasChangedFacts(reader: Reader, { text }: Decision): Promise<boolean> {
	if (!text?.approvedFacts || !text.basis) return false;
	const { mailbox, timeZone } = text.approvedFacts;
	const today = dayOf(new Date(reader.now), timeZone);
	const sheet = await approvedSheet(reader, mailbox, today);
	const facts = Object.entries(text.basis.facts).filter(([id]) => !id.startsWith('R'));
	return !stillStands({ facts: Object.fromEntries(facts) }, (id) => findCited(sheet, id), today);
}

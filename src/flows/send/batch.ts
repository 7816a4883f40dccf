import type { Outage } from '../../account/connection-problem';
import { removeOutdatedDrafts } from '../drafts/remove-drafts';
import type { MailboxRun } from '../run';
import { Originals } from './originals';

/** What the items of one run of Send Reply share. */
export interface SendBatch {
	/** The failures to connect since the last success. */
	outages: Outage[];
	originals: Originals;
	/** Set once a mail has its full answer, and so may have a draft to remove. */
	answeredOn?: MailboxRun;
}

export async function withSendBatch<T>(work: (batch: SendBatch) => Promise<T>): Promise<T> {
	const batch: SendBatch = { outages: [], originals: new Originals() };
	try {
		return await work(batch);
	} finally {
		await batch.originals.markAnswered();
		if (batch.answeredOn) await removeOutdatedDrafts(batch.answeredOn);
	}
}

import type { Outage } from '../../account/connection-problem';
import { Originals } from './originals';

/** What the items of one run of Send Reply share. */
export interface SendBatch {
	/** The failures to connect since the last success. */
	outages: Outage[];
	originals: Originals;
}

export async function withSendBatch<T>(work: (batch: SendBatch) => Promise<T>): Promise<T> {
	const originals = new Originals();
	try {
		return await work({ outages: [], originals });
	} finally {
		await originals.markAnswered();
	}
}

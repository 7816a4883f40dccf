import { DAY } from '../src/duration';
import type { ReadbackSettings } from '../src/flows/readback/result';
import type { MailboxRun } from '../src/flows/run';
import type { SendSettings } from '../src/flows/send/result';

export const LIVE: SendSettings = {
	mode: 'live',
	sentCopy: 'auto',
	copyWait: 0,
	caps: { perCorrespondent: 100, overall: 100 },
	maxAge: 7 * DAY,
};

export function fromSent({ account }: MailboxRun): ReadbackSettings {
	return { source: 'sent', reader: account, wait: 0, allowedFooters: [], pauseOnDifference: true };
}

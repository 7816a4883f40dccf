import { receiveContract } from '../flows/receive/contract';
import { mailboxContract } from '../flows/mailbox/contract';
import { readbackContract } from '../readback/contract';
import { startMockImap } from '../../testkit';
import { NodeHarness } from '../nodes/node-harness';
import { monotonicClock } from '../account/providers/clock';
import {
	GMAIL,
	ICLOUD,
	keepAnswering,
	MICROSOFT,
	NETEASE,
	type Profile,
	YAHOO,
} from '../account/providers/profiles';

const PROFILES: Record<string, Profile> = {
	Gmail: GMAIL,
	'Microsoft 365': MICROSOFT,
	// A limit that the contracts' small folders pass.
	Yahoo: { imap: { ...YAHOO.imap, messageLimit: 13 } },
	'163.com': NETEASE,
	iCloud: ICLOUD,
};

describe.each(Object.entries(PROFILES))('%s', (_, { imap, smtp = [] }) => {
	describe('Inbox Trigger', () => receiveContract(() => startMockImap(imap)));

	describe('nodes', () => {
		const harness = new NodeHarness(() => startMockImap(imap));
		beforeEach(() => {
			keepAnswering(harness.smtp, ...smtp);
			harness.imap.clearFaults();
			// This one would sit out 8 real seconds on every profile.
			if (!expect.getState().currentTestName?.includes('after one wait')) return;
			const skip = monotonicClock();
			harness.imap.fault('EXAMINE', { match: 'Sent', times: 3, before: () => skip(3000) });
		});

		describe('Sent Readback', () => readbackContract(harness));
		describe('Mailbox', () => mailboxContract(harness));
	});
});

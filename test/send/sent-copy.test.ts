import { accountFrom } from '../../src/account/from-credential';
import { planSentCopy } from '../../src/flows/send/sent-copy';

test.each(['auto', 'always', 'never'])(
	'at Gmail we file no copy, with Sent Copy %s',
	async (sentCopy) => {
		// Only the plan is made: nothing connects.
		const account = accountFrom({
			name: 'Support',
			fields: { user: 'help@example.org', provider: 'gmail' },
		});

		expect(await planSentCopy({ account } as never, { sentCopy } as never)).toBe('provider');
	},
);

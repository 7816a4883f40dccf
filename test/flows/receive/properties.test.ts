import fc from 'fast-check';
import { numberSets } from '../../../src/imap/fetch';
import { identityOf } from '../../../src/mail/identity';
import { question, startMockImap } from '../../../testkit';
import { ascending, EVERYTHING, range, ReceiveHarness } from './receive-harness';

const SEEDED = { seed: 7, numRuns: 200 };
const word = fc.stringMatching(/^[a-z]{1,12}$/);

test('a UID set names exactly its UIDs', () => {
	const expanded = (run: string) => {
		const [first, last = first] = run.split(':').map(Number);
		return range(first, last);
	};
	const uids = fc.uniqueArray(fc.integer({ min: 1, max: 40 }), { minLength: 1 }).map(ascending);

	fc.assert(
		fc.property(uids, (all) =>
			expect(
				numberSets({ messageLimit: 7 } as never, all)
					.join()
					.split(',')
					.flatMap(expanded),
			).toEqual(all),
		),
		SEEDED,
	);
});

test('a fingerprint ignores what servers add or refold, and nothing that the sender wrote', () => {
	fc.assert(
		fc.property(word, word, (name, text) => {
			const raw = question(1, { text }).toString();
			const content = (message: string) => identityOf(Buffer.from(message)).content;
			const moved = `X-${name}: ${text}\r\n${raw.replace('Subject: Question', 'SUBJECT: Question\r\n')}\r\n`;

			expect(content(moved)).toBe(content(raw));
			expect(content(raw + name)).not.toBe(content(raw));
			expect(content(raw.replace('c1@', `c1${name}@`))).not.toBe(content(raw));
		}),
		SEEDED,
	);
});

test('any mix of new mail, restarts, broken connections and renumberings brings each message once', async () => {
	const steps = fc.array(fc.constantFrom('mail', 'mail', 'restart', 'drop', 'cut', 'renumber'), {
		minLength: 6,
		maxLength: 14,
	});
	const property = fc.asyncProperty(steps, async (schedule) => {
		const imap = await startMockImap();
		const harness = await ReceiveHarness.on(imap);
		const settings = { ...EVERYTHING, batchSize: 2 };
		const mail: Buffer[] = [];
		const actions = {
			async mail() {
				const fresh = range(mail.length + 1, mail.length + 3).map((number) => question(number));
				mail.push(...fresh);
				await harness.account.deliverMany(fresh);
			},
			restart: () => harness.stop().then(() => harness.start(settings)),
			drop: () => imap.dropConnections(),
			cut: () => imap.fault('FETCH', { cut: true }),
			renumber: () => harness.account.recreate(mail.toReversed()),
		};
		try {
			await harness.start(settings);
			for (const step of schedule) {
				const commands = imap.commands.length;
				await actions[step]();
				// Goes on while the trigger is in the middle of its answer.
				if (step === 'mail') await harness.until(() => imap.commands.length > commands);
			}
			imap.clearFaults();
			await harness.until(async () => {
				await harness.caughtUp();
				harness.skip(60_000);
				return (await harness.rows()).every(({ state }) => state === 'settled');
			});

			expect(ascending(harness.numbers)).toEqual(range(1, mail.length));
		} finally {
			await harness.close();
			await imap.close();
		}
	});

	await fc.assert(property, { ...SEEDED, numRuns: 8, endOnFailure: true });
});

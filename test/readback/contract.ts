import { simpleParser } from 'mailparser';
import { DAY, SECOND } from '../../src/duration';
import {
	addFooter,
	buildMessage,
	type ImapServer,
	question,
	questions,
	rewriteLinks,
} from '../../testkit';
import { type NodeHarness, replacing, unchanged } from '../nodes/node-harness';
import { FAITHFUL, WITH_LINK } from '../../testkit/set-model';

/** What holds for Sent copies and the readback on every IMAP server. */
export function readbackContract(harness: NodeHarness<ImapServer>): void {
	const WITNESS = { source: 'witness' };
	const sendOne = async (options = {}) => harness.send(await harness.receive(), options);
	const sendWitnessed = () => sendOne({ witness: harness.witness.user });

	describe("the provider's copy", () => {
		test('matches, with the bytes counted, and no copy of ours is added', async () => {
			harness.provider = unchanged;
			const items = await sendOne({ sentCopy: 'auto' });

			const execution = await harness.run('sentReadback', {}, items);

			const bytes = FAITHFUL.reply.length;
			expect(items[0].send.copy).toBe('provider');
			expect(execution.json('Node', 0)[0].readback).toMatchObject({
				verdict: 'match',
				evidence: 'providerCopy',
				...{ approvedBytes: bytes, landedBytes: bytes, addedBytes: 0, removedBytes: 0 },
			});
			expect(await harness.account.messages('Sent')).toHaveLength(1);
		});

		test('filed 3 s late is the one copy in Sent, and is compared', async () => {
			const sending = sendOne({ sentCopy: 'auto' });
			harness.smtp.onMessage = ({ raw }) => {
				setTimeout(() => {
					harness.advance(3 * SECOND);
					void harness.account.deliver(addFooter('Late.')(raw), { folder: 'Sent' });
				}, 300);
			};

			expect(await harness.readBack(await sending)).toMatchObject([
				{ verdict: 'differs', evidence: 'providerCopy', diff: expect.stringContaining('Late.') },
			]);
			expect(await harness.account.messages('Sent')).toHaveLength(1);
		});

		test.each([
			['Google', 'X-Google-Original-Message-ID: $1\r\n'],
			['Microsoft', 'X-Microsoft-Original-Message-ID: $1\r\n'],
			['our marker', ''],
		])('with another Message-ID is found by the header of %s', async (_, original) => {
			const renamed = replacing(
				/Message-ID:\s*(<.*>)\r\n/,
				`${original}Message-ID: <new@relay.test>\r\n`,
			);
			const unmarked = original ? replacing(/X-Safe-Reply-Id:.*\r\n/i, '') : unchanged;
			harness.provider = (raw) => unmarked(renamed(raw));

			expect(await harness.readBack(await sendOne())).toMatchObject([{ verdict: 'match' }]);
		});

		const anonymous = (raw: Buffer) =>
			replacing(
				/X-Safe-Reply-Id:.*\r\n/i,
				'',
			)(replacing(/(Message-ID:)\s*<.*>/, '$1 <new@relay.test>')(raw));

		test("is found by the Message-ID in the server's answer", async () => {
			harness.provider = anonymous;
			harness.smtp.fault('END', { text: '2.0.0 OK <new@relay.test> [Hostname=relay]' });

			expect(await harness.readBack(await sendOne({ sentCopy: 'auto' }))).toMatchObject([
				{ verdict: 'match' },
			]);
			expect(await harness.account.messages('Sent')).toHaveLength(1);
		});

		test('is never found by its body', async () => {
			harness.provider = anonymous;

			expect(await harness.readBack(await sendOne())).toMatchObject([
				{ verdict: 'unverified', reason: 'notFound', evidence: null },
			]);
		});

		test('is found under later mail, and in a folder that was renumbered', async () => {
			const items = await sendOne();
			await harness.account.recreate([harness.smtp.messages[0].raw, ...questions(1, 30)], {
				folder: 'Sent',
			});

			expect(await harness.readBack(items)).toMatchObject([{ verdict: 'match' }]);
		});

		test('differs if any of several copies does', async () => {
			harness.provider = unchanged;
			const items = await sendOne();
			await harness.account.deliver(addFooter('Ad.')(harness.smtp.messages[0].raw), {
				folder: 'Sent',
			});

			expect(await harness.readBack(items)).toMatchObject([{ verdict: 'differs' }]);
		});

		test('of each reply in a batch is compared with its own approval', async () => {
			harness.provider = replacing('Re: Question 7', 'Re: [EXT] Question 7');
			const items = await harness.send(await harness.receive(...questions(1, 12)));

			const execution = await harness.run('sentReadback', {}, items);

			expect(execution.json('Node', 0)).toHaveLength(11);
			expect(execution.json('Node', 1)).toMatchObject([
				{ mail: { subject: 'Question 7' }, readback: { differences: [{ kind: 'subject' }] } },
			]);
		});

		test('may show the witness as Bcc, but nobody else', async () => {
			const [first, second] = await harness.receive(...questions(1, 2));
			const { user } = harness.witness;
			harness.provider = replacing(/^/, `Bcc: ${user}\r\n`);

			const items = [
				...(await harness.send([first], { witness: user })),
				...(await harness.send([second])),
			];

			expect(await harness.readBack(items)).toMatchObject([
				{ verdict: 'match' },
				{ verdict: 'differs', differences: [{ kind: 'recipients' }] },
			]);
		});
	});

	describe('our own copy', () => {
		test('is the very bytes that were sent, marked, and never a match', async () => {
			const items = await sendOne({ sentCopy: 'always' });

			const execution = await harness.run('sentReadback', {}, items);

			expect(await harness.account.messages('Sent')).toMatchObject([
				{ raw: harness.smtp.messages[0].raw, flags: expect.arrayContaining(['$SafeReplyCopy']) },
			]);
			expect(execution.json('Node', 2)[0].readback).toMatchObject({
				verdict: 'unverified',
				evidence: 'ownCopy',
				detail: expect.stringContaining('witness'),
			});
		});

		test('is filed after one wait for the provider, and from then on without', async () => {
			const items = await harness.receive(...questions(1, 3));
			const deliver = harness.smtp.onMessage;
			harness.smtp.onMessage = () => {
				harness.smtp.onMessage = deliver;
				const ticking = setInterval(() => harness.advance(5 * SECOND), 100);
				stop = () => clearInterval(ticking);
			};
			let stop = () => {};
			const first = await harness.send([items[0]], { sentCopy: 'auto' }).finally(() => stop());
			// A reply that waited would now find this copy, and file none.
			harness.provider = unchanged;
			const second = await harness.send([items[1]], { sentCopy: 'auto' });
			await harness.readBack(second);
			const third = await harness.send([items[2]], { sentCopy: 'auto' });

			expect([first, second, third].map(([{ send }]) => send.copy)).toEqual([
				'own',
				'own',
				'provider',
			]);
		});

		test("gives way to the provider's, also when that turns up later", async () => {
			await harness.readBack(await sendOne({ sentCopy: 'always' }));
			expect(await harness.readBack(undefined, { operation: 'unverified' })).toEqual([]);
			await harness.account.deliver(harness.smtp.messages[0].raw, { folder: 'Sent' });

			expect(await harness.readBack(undefined, { operation: 'unverified' })).toMatchObject([
				{ verdict: 'match', evidence: 'providerCopy' },
			]);
		});

		test('is no match after it has lost its mark, by either operation', async () => {
			const items = await sendOne({ sentCopy: 'always' });
			await harness.account.recreate([harness.smtp.messages[0].raw], { folder: 'Sent' });
			const { messageId } = items[0].send;
			const alone = { operation: 'message', messageId, expectedText: FAITHFUL.reply };

			expect(await harness.readBack(items)).toMatchObject([{ reason: 'ownCopy' }]);
			expect(await harness.readBack(items, alone)).toMatchObject([{ reason: 'ownCopy' }]);
		});
	});

	describe('the witness', () => {
		test('shows a link that was rewritten after the Sent copy was filed', async () => {
			Object.assign(harness, { draft: WITH_LINK, provider: unchanged, gateway: rewriteLinks() });
			const items = await sendWitnessed();

			const [witnessed] = await harness.readBack(items, WITNESS);
			const [filed] = await harness.readBack(items);

			expect(filed).toMatchObject({ verdict: 'match', evidence: 'providerCopy' });
			expect(witnessed).toMatchObject({ verdict: 'differs', evidence: 'witness' });
			expect(witnessed.differences).toContainEqual({
				kind: 'link',
				detail: expect.stringContaining('became https://click.example.net'),
			});
			expect(await harness.ledger('list')).toMatchObject([
				{ verdict: 'differs', evidence: 'witness' },
			]);
		});

		test('is waited for', async () => {
			harness.smtp.onMessage = ({ raw }) =>
				void setTimeout(() => harness.witness.deliver(raw), 400);

			const results = await harness.readBack(await sendWitnessed(), {
				...WITNESS,
				options: { waitSeconds: 20 },
			});

			expect(results).toMatchObject([{ verdict: 'match', evidence: 'witness' }]);
		});

		test('is not waited for past the limit, and is found by a later check', async () => {
			harness.smtp.onMessage = undefined;
			const items = await sendWitnessed();
			const all = { ...WITNESS, operation: 'unverified' };

			const [missed] = await harness.readBack(items, { ...WITNESS, options: { waitSeconds: 0.2 } });
			await harness.witness.deliver(harness.smtp.messages[0].raw);

			expect(missed).toMatchObject({ verdict: 'unverified', reason: 'notWitnessed' });
			expect(await harness.readBack(undefined, all)).toMatchObject([{ verdict: 'match' }]);
			expect(await harness.readBack(undefined, all)).toEqual([]);
		});

		test('may carry an allowed footer, and no other', async () => {
			harness.gateway = addFooter('--\nScanned by Gateway.');
			const items = await sendWitnessed();
			const allowing = (text: string) =>
				harness.readBack(items, {
					...WITNESS,
					options: { allowedFooters: { footer: [{ text }] } },
				});

			expect(await allowing('--\nScanned by Gateway.')).toMatchObject([
				{ verdict: 'match', allowedFooter: true, addedBytes: 23 },
			]);
			expect(await allowing('Scanned by Gateway.')).toMatchObject([{ verdict: 'differs' }]);
		});
	});

	describe('an uncertain send', () => {
		test.each([
			['a copy in Sent', {}],
			["the witness's copy", WITNESS],
		])('is settled by %s', async (_, source) => {
			harness.provider = unchanged;
			harness.smtp.fault('END', { drop: true });
			expect(await sendWitnessed()).toMatchObject([{ send: { status: 'uncertain' } }]);

			await harness.readBack(undefined, { ...source, operation: 'unverified' });

			expect(await harness.ledger('list')).toMatchObject([{ state: 'sent', verdict: 'match' }]);
			expect(await harness.audit('resolved')).toMatchObject([{ details: { by: 'evidence' } }]);
		});

		test('stays uncertain while no copy is found, and gets none of ours', async () => {
			harness.smtp.fault('END', { drop: true });

			await harness.readBack(await sendOne({ sentCopy: 'always' }));

			expect(await harness.ledger('list')).toMatchObject([{ state: 'uncertain' }]);
			expect(await harness.account.messages('Sent')).toEqual([]);
		});
	});

	describe('Check Any Email', () => {
		const HTML = '<p>Hello</p>';
		const both = {
			operation: 'message',
			format: 'both',
			expectedText: 'Hello',
			expectedHtml: HTML,
		};
		const file = (id: string, html: string) =>
			harness.account.deliver(buildMessage({ messageId: id, text: 'Hello', html }), {
				folder: 'Sent',
			});

		test('catches a footer on the HTML part only, and judges each item by itself', async () => {
			await file('<same@x.test>', HTML);
			await file('<footer@x.test>', `${HTML}<p>Sent with X</p>`);
			const items = [
				{ messageId: '<same@x.test>' },
				{ messageId: 'footer@x.test' },
				{ error: 'No send' },
			];

			expect(await harness.readBack(items, both)).toMatchObject([
				{ verdict: 'match' },
				{ verdict: 'differs', differences: [{ kind: 'htmlPart' }], addedBytes: 18 },
				{ verdict: 'unverified', reason: 'noMessageId' },
			]);
		});

		test('checks the recipients and subject that it is given', async () => {
			await file('<same@x.test>', HTML);
			const options = { expectedTo: 'ann@example.com', expectedSubject: 'Other' };

			const [{ differences }] = await harness.readBack([{ messageId: '<same@x.test>' }], {
				...both,
				options,
			});

			expect(differences.map(({ kind }) => kind)).toEqual(['recipients', 'recipients', 'subject']);
		});
	});

	test('an item with no sent reply, or with an expired text, is unverified', async () => {
		harness.provider = unchanged;
		const items = await sendOne();
		harness.advance(8 * DAY);
		await harness.ledger('list');

		expect(
			await harness.readBack([{}, { send: { status: 'sent', replyId: 'x' } }, ...items]),
		).toMatchObject([{ reason: 'notSent' }, { reason: 'notSent' }, { reason: 'textExpired' }]);
	});

	test('text outside ASCII comes back as it was approved', async () => {
		harness.gateOptions = { signature: 'Grüße 📚\n.\nFrom here ' + 'long '.repeat(40) + '\nEnd' };
		harness.provider = unchanged;
		const items = await harness.send(
			await harness.receive(question(1, { subject: 'Öffnungszeiten 営業' })),
		);

		expect(await harness.readBack(items)).toMatchObject([{ verdict: 'match' }]);
		expect((await simpleParser(harness.smtp.messages[0].raw)).text).toBe(`${items[0].reply}\n`);
	});
}

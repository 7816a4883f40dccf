import { simpleParser } from 'mailparser';
import { DAY, SECOND } from '../../src/duration';
import {
	addFooter,
	buildMessage,
	type ImapServer,
	question,
	questions,
	rewriteLinks,
} from '../support';
import { type Office, replacing, unchanged } from '../support/office';
import { FAITHFUL, WITH_LINK } from '../support/set-model';

/** What holds for Sent copies and the readback on every IMAP server. */
export function readbackContract(office: Office<ImapServer>): void {
	const WITNESS = { source: 'witness' };
	const sendOne = async (options = {}) => office.send(await office.receive(), options);
	const sendWitnessed = () => sendOne({ witness: office.witness.user });

	describe("the provider's copy", () => {
		test('matches, with the bytes counted, and no copy of ours is added', async () => {
			office.provider = unchanged;
			const items = await sendOne({ sentCopy: 'auto' });

			const execution = await office.run('sentReadback', {}, items);

			const bytes = FAITHFUL.reply.length;
			expect(items[0].send.copy).toBe('provider');
			expect(execution.json('Node', 0)[0].readback).toMatchObject({
				verdict: 'match',
				evidence: 'providerCopy',
				...{ approvedBytes: bytes, landedBytes: bytes, addedBytes: 0, removedBytes: 0 },
			});
			expect(await office.account.messages('Sent')).toHaveLength(1);
		});

		test('filed 3 s late is the one copy in Sent, and is compared', async () => {
			const sending = sendOne({ sentCopy: 'auto' });
			office.smtp.onMessage = ({ raw }) => {
				setTimeout(() => {
					office.advance(3 * SECOND);
					void office.account.deliver(addFooter('Late.')(raw), { folder: 'Sent' });
				}, 300);
			};

			expect(await office.readBack(await sending)).toMatchObject([
				{ verdict: 'differs', evidence: 'providerCopy', diff: expect.stringContaining('Late.') },
			]);
			expect(await office.account.messages('Sent')).toHaveLength(1);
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
			office.provider = (raw) => unmarked(renamed(raw));

			expect(await office.readBack(await sendOne())).toMatchObject([{ verdict: 'match' }]);
		});

		const anonymous = (raw: Buffer) =>
			replacing(
				/X-Safe-Reply-Id:.*\r\n/i,
				'',
			)(replacing(/(Message-ID:)\s*<.*>/, '$1 <new@relay.test>')(raw));

		test("is found by the Message-ID in the server's answer", async () => {
			office.provider = anonymous;
			office.smtp.fault('END', { text: '2.0.0 OK <new@relay.test> [Hostname=relay]' });

			expect(await office.readBack(await sendOne({ sentCopy: 'auto' }))).toMatchObject([
				{ verdict: 'match' },
			]);
			expect(await office.account.messages('Sent')).toHaveLength(1);
		});

		test('is never found by its body', async () => {
			office.provider = anonymous;

			expect(await office.readBack(await sendOne())).toMatchObject([
				{ verdict: 'unverified', reason: 'notFound', evidence: null },
			]);
		});

		test('is found under later mail, and in a folder that was renumbered', async () => {
			const items = await sendOne();
			await office.account.recreate([office.smtp.messages[0].raw, ...questions(1, 30)], {
				folder: 'Sent',
			});

			expect(await office.readBack(items)).toMatchObject([{ verdict: 'match' }]);
		});

		test('differs if any of several copies does', async () => {
			office.provider = unchanged;
			const items = await sendOne();
			await office.account.deliver(addFooter('Ad.')(office.smtp.messages[0].raw), {
				folder: 'Sent',
			});

			expect(await office.readBack(items)).toMatchObject([{ verdict: 'differs' }]);
		});

		test('of each reply in a batch is compared with its own approval', async () => {
			office.provider = replacing('Re: Question 7', 'Re: [EXT] Question 7');
			const items = await office.send(await office.receive(...questions(1, 12)));

			const execution = await office.run('sentReadback', {}, items);

			expect(execution.json('Node', 0)).toHaveLength(11);
			expect(execution.json('Node', 1)).toMatchObject([
				{ mail: { subject: 'Question 7' }, readback: { differences: [{ kind: 'subject' }] } },
			]);
		});

		test('may show the witness as Bcc, but nobody else', async () => {
			const [first, second] = await office.receive(...questions(1, 2));
			const { user } = office.witness;
			office.provider = replacing(/^/, `Bcc: ${user}\r\n`);

			const items = [
				...(await office.send([first], { witness: user })),
				...(await office.send([second])),
			];

			expect(await office.readBack(items)).toMatchObject([
				{ verdict: 'match' },
				{ verdict: 'differs', differences: [{ kind: 'recipients' }] },
			]);
		});
	});

	describe('our own copy', () => {
		test('is the very bytes that were sent, marked, and never a match', async () => {
			const items = await sendOne({ sentCopy: 'always' });

			const execution = await office.run('sentReadback', {}, items);

			expect(await office.account.messages('Sent')).toMatchObject([
				{ raw: office.smtp.messages[0].raw, flags: expect.arrayContaining(['$SafeReplyCopy']) },
			]);
			expect(execution.json('Node', 2)[0].readback).toMatchObject({
				verdict: 'unverified',
				evidence: 'ownCopy',
				detail: expect.stringContaining('witness'),
			});
		});

		test('is filed after one wait for the provider, and from then on without', async () => {
			const items = await office.receive(...questions(1, 3));
			const deliver = office.smtp.onMessage;
			office.smtp.onMessage = () => {
				office.smtp.onMessage = deliver;
				const ticking = setInterval(() => office.advance(5 * SECOND), 100);
				stop = () => clearInterval(ticking);
			};
			let stop = () => {};
			const first = await office.send([items[0]], { sentCopy: 'auto' }).finally(() => stop());
			// A reply that waited would now find this copy, and file none.
			office.provider = unchanged;
			const second = await office.send([items[1]], { sentCopy: 'auto' });
			await office.readBack(second);
			const third = await office.send([items[2]], { sentCopy: 'auto' });

			expect([first, second, third].map(([{ send }]) => send.copy)).toEqual([
				'own',
				'own',
				'provider',
			]);
		});

		test("gives way to the provider's, also when that turns up later", async () => {
			await office.readBack(await sendOne({ sentCopy: 'always' }));
			expect(await office.readBack(undefined, { operation: 'unverified' })).toEqual([]);
			await office.account.deliver(office.smtp.messages[0].raw, { folder: 'Sent' });

			expect(await office.readBack(undefined, { operation: 'unverified' })).toMatchObject([
				{ verdict: 'match', evidence: 'providerCopy' },
			]);
		});

		test('is no match after it has lost its mark, by either operation', async () => {
			const items = await sendOne({ sentCopy: 'always' });
			await office.account.recreate([office.smtp.messages[0].raw], { folder: 'Sent' });
			const { messageId } = items[0].send;
			const alone = { operation: 'message', messageId, expectedText: FAITHFUL.reply };

			expect(await office.readBack(items)).toMatchObject([{ reason: 'ownCopy' }]);
			expect(await office.readBack(items, alone)).toMatchObject([{ reason: 'ownCopy' }]);
		});
	});

	describe('the witness', () => {
		test('shows a link that was rewritten after the Sent copy was filed', async () => {
			Object.assign(office, { draft: WITH_LINK, provider: unchanged, gateway: rewriteLinks() });
			const items = await sendWitnessed();

			const [witnessed] = await office.readBack(items, WITNESS);
			const [filed] = await office.readBack(items);

			expect(filed).toMatchObject({ verdict: 'match', evidence: 'providerCopy' });
			expect(witnessed).toMatchObject({ verdict: 'differs', evidence: 'witness' });
			expect(witnessed.differences).toContainEqual({
				kind: 'link',
				detail: expect.stringContaining('became https://click.example.net'),
			});
			expect(await office.ledger('list')).toMatchObject([
				{ verdict: 'differs', evidence: 'witness' },
			]);
		});

		test('is waited for', async () => {
			office.smtp.onMessage = ({ raw }) => void setTimeout(() => office.witness.deliver(raw), 400);

			const results = await office.readBack(await sendWitnessed(), {
				...WITNESS,
				options: { waitSeconds: 20 },
			});

			expect(results).toMatchObject([{ verdict: 'match', evidence: 'witness' }]);
		});

		test('is not waited for past the limit, and is found by a later check', async () => {
			office.smtp.onMessage = undefined;
			const items = await sendWitnessed();
			const all = { ...WITNESS, operation: 'unverified' };

			const [missed] = await office.readBack(items, { ...WITNESS, options: { waitSeconds: 0.2 } });
			await office.witness.deliver(office.smtp.messages[0].raw);

			expect(missed).toMatchObject({ verdict: 'unverified', reason: 'notWitnessed' });
			expect(await office.readBack(undefined, all)).toMatchObject([{ verdict: 'match' }]);
			expect(await office.readBack(undefined, all)).toEqual([]);
		});

		test('may carry an allowed footer, and no other', async () => {
			office.gateway = addFooter('--\nScanned by Gateway.');
			const items = await sendWitnessed();
			const allowing = (text: string) =>
				office.readBack(items, { ...WITNESS, options: { allowedFooters: { footer: [{ text }] } } });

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
			office.provider = unchanged;
			office.smtp.fault('END', { drop: true });
			expect(await sendWitnessed()).toMatchObject([{ send: { status: 'uncertain' } }]);

			await office.readBack(undefined, { ...source, operation: 'unverified' });

			expect(await office.ledger('list')).toMatchObject([{ state: 'sent', verdict: 'match' }]);
			expect(await office.audit('resolved')).toMatchObject([{ details: { by: 'evidence' } }]);
		});

		test('stays uncertain while no copy is found, and gets none of ours', async () => {
			office.smtp.fault('END', { drop: true });

			await office.readBack(await sendOne({ sentCopy: 'always' }));

			expect(await office.ledger('list')).toMatchObject([{ state: 'uncertain' }]);
			expect(await office.account.messages('Sent')).toEqual([]);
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
			office.account.deliver(buildMessage({ messageId: id, text: 'Hello', html }), {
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

			expect(await office.readBack(items, both)).toMatchObject([
				{ verdict: 'match' },
				{ verdict: 'differs', differences: [{ kind: 'htmlPart' }], addedBytes: 18 },
				{ verdict: 'unverified', reason: 'noMessageId' },
			]);
		});

		test('checks the recipients and subject that it is given', async () => {
			await file('<same@x.test>', HTML);
			const options = { expectedTo: 'ann@example.com', expectedSubject: 'Other' };

			const [{ differences }] = await office.readBack([{ messageId: '<same@x.test>' }], {
				...both,
				options,
			});

			expect(differences.map(({ kind }) => kind)).toEqual(['recipients', 'recipients', 'subject']);
		});
	});

	test('an item with no sent reply, or with an expired text, is unverified', async () => {
		office.provider = unchanged;
		const items = await sendOne();
		office.advance(8 * DAY);
		await office.ledger('list');

		expect(
			await office.readBack([{}, { send: { status: 'sent', replyId: 'x' } }, ...items]),
		).toMatchObject([{ reason: 'notSent' }, { reason: 'notSent' }, { reason: 'textExpired' }]);
	});

	test('text outside ASCII comes back as it was approved', async () => {
		office.gateOptions = { signature: 'Grüße 📚\n.\nFrom here ' + 'long '.repeat(40) + '\nEnd' };
		office.provider = unchanged;
		const items = await office.send(
			await office.receive(question(1, { subject: 'Öffnungszeiten 営業' })),
		);

		expect(await office.readBack(items)).toMatchObject([{ verdict: 'match' }]);
		expect((await simpleParser(office.smtp.messages[0].raw)).text).toBe(`${items[0].gate.body}\n`);
	});
}

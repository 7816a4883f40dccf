import { simpleParser } from 'mailparser';
import { DAY } from '../../../src/duration';
import { buildMessage, type ImapServer, question, questions } from '../../../testkit';
import type { NodeHarness } from '../../nodes/node-harness';
import { FAITHFUL, WRONG_PRICE } from '../../../testkit/set-model';

/** What holds for the Mailbox node on every IMAP server. */
export function mailboxContract(harness: NodeHarness<ImapServer>): void {
	const subjects = (items) => items.map(({ mail }) => mail.subject);
	const parsedIn = async (folder: string) =>
		Promise.all((await harness.account.messages(folder)).map(({ raw }) => simpleParser(raw)));
	async function listed(raw: Buffer) {
		await harness.account.deliver(raw);
		return await harness.mailbox('list', { pageSize: 1 });
	}

	describe('List', () => {
		test('pages from the newest message, with none left out or repeated', async () => {
			await harness.account.deliverMany(questions(1, 6));
			await harness.account.expunge(4);
			const page = (number: number) => harness.mailbox('list', { page: number, pageSize: 2 });

			const pages = [await page(1), await page(2), await page(3), await page(4)];

			expect(pages.map((items) => subjects(items).join())).toEqual([
				'Question 6,Question 5',
				'Question 3,Question 2',
				'Question 1',
				'',
			]);
			expect(pages[1][0].paging).toEqual({ total: 5, page: 2, nextPage: 3 });
			expect(pages[2][0].paging.nextPage).toBeNull();
		});

		test('gives no items for an empty folder, and an error for a missing one', async () => {
			expect(await harness.mailbox('list')).toEqual([]);
			await expect(harness.mailbox('list', { folder: 'Nope' })).rejects.toThrow(/no such folder/);
		});
	});

	describe('Search', () => {
		const search = async (filters: object, rest = {}) =>
			subjects(await harness.mailbox('search', { filters, ...rest }));

		test('finds by sender, recipient, subject and text, and by all together', async () => {
			await harness.account.deliverMany([
				buildMessage({ from: 'Ann Lee <ann@example.com>', subject: 'Invoice', text: 'Order 77' }),
				buildMessage({ from: 'bob@example.com', to: 'sales@example.org', subject: 'Invoice two' }),
				buildMessage({ subject: 'Grüße', text: 'Order 78' }),
			]);

			expect(await search({ from: 'ann@example.com' })).toEqual(['Invoice']);
			expect(await search({ to: 'sales@' })).toEqual(['Invoice two']);
			expect(await search({ subject: 'invoice' })).toEqual(['Invoice two', 'Invoice']);
			expect(await search({ subject: 'invoice' }, { page: 2, pageSize: 1 })).toEqual(['Invoice']);
			expect(await search({ subject: 'Grüße' })).toEqual(['Grüße']);
			expect(await search({ subject: 'Invoice', text: 'Order' })).toEqual(['Invoice']);
			expect(await search({ text: 'nowhere' })).toEqual([]);
		});

		test('finds by day of arrival', async () => {
			for (const day of [1, 2, 3]) {
				await harness.account.deliver(question(day), { date: new Date(`2020-03-0${day}T12:00Z`) });
			}
			const future = new Date(Date.now() + 3 * DAY).toISOString();

			expect(await search({ since: '2020-03-02', before: '2020-03-03' })).toEqual(['Question 2']);
			expect(await search({ since: '2020-03-03T00:00:00.000+02:00' })).toEqual(['Question 3']);
			expect(await search({ before: future })).toHaveLength(3);
			expect(await search({ since: future })).toEqual([]);
		});

		test('takes a term as text, whatever it holds', async () => {
			await harness.account.deliverMany([
				question(1),
				buildMessage({ subject: 'a "b" \\ (c) {5}' }),
			]);

			expect(await search({ subject: '"b" \\ (c) {5}' })).toHaveLength(1);
			expect(await search({ subject: 'x" OR ALL "' })).toEqual([]);
			expect(await search({ subject: 'x\r\nA1 CREATE Made' })).toEqual([]);
			expect(await harness.account.folders()).not.toContain('Made');
		});
	});

	describe('Read', () => {
		test('gives the message and its attachments, and leaves it unread', async () => {
			const attachments = [{ name: 'Grüße.pdf', content: 'PDF', type: 'application/pdf' }];

			const [{ mail }] = await harness.mailbox(
				'read',
				{},
				await listed(question(1, { attachments })),
			);

			expect(mail).toMatchObject({
				from: { address: 'c1@example.com' },
				text: 'When are you open?',
				attachments: [{ name: 'Grüße.pdf', part: '2', contentType: 'application/pdf' }],
			});
			expect(await harness.account.messages()).toMatchObject([{ flags: [] }]);
		});

		test.each([
			['read', {}],
			['getAttachment', {}],
			['saveDraft', { draftSource: 'text', text: 'Hi' }],
		])(
			'%s fails on a stale handle, and on a message that is gone',
			async (operation, parameters) => {
				const items = await listed(question(1));
				await harness.account.expunge(1);
				await expect(harness.mailbox(operation, parameters, items)).rejects.toThrow(
					/moved or deleted/,
				);

				await harness.account.recreate([question(2)]);
				// Dovecot cuts off the open connection, which may take the first call with it.
				await harness.mailbox('list').catch(() => undefined);
				await expect(harness.mailbox(operation, parameters, items)).rejects.toThrow(/renumbered/);
			},
		);
	});

	describe('Get Attachment', () => {
		const photo = Buffer.from(Array.from({ length: 200_000 }, (_, index) => index % 251));
		const attachments = [
			{
				name: 'note.txt',
				content: Buffer.from('Grüße', 'latin1'),
				type: 'text/plain; charset=iso-8859-1',
			},
			{ name: 'photo.jpg', content: photo, type: 'image/jpeg' },
		];

		test('gives the bytes by name or part, and a text file as text too', async () => {
			const items = await listed(question(1, { attachments }));
			const get = async (attachment: string) =>
				(await harness.run('mailbox', { operation: 'getAttachment', attachment }, items)).items(
					'Node',
				)[0];

			for (const which of ['photo.jpg', '3']) {
				const { binary, json } = await get(which);
				expect(Buffer.from(binary!.data.data, 'base64').equals(photo)).toBe(true);
				expect(json.attachment).toMatchObject({ size: photo.length, text: null });
			}
			const note = await get('');
			expect(note.json.attachment).toMatchObject({ name: 'note.txt', size: 5, text: 'Grüße' });
			await expect(harness.mailbox('getAttachment', { attachment: 'x' }, items)).rejects.toThrow(
				/no such/,
			);
		});
	});

	describe('Save Draft', () => {
		test("files an approved reply in the customer's thread, once, and can flag the original", async () => {
			const items = await harness.receive();
			const save = () => harness.mailbox('saveDraft', { options: { flagOriginal: true } }, items);

			const results = [...(await Promise.all([save(), save()])), await save()].flat();

			expect(results.map(({ savedDraft }) => savedDraft.status).sort()).toEqual([
				'filed',
				'skipped',
				'skipped',
			]);
			expect(await parsedIn('Drafts')).toMatchObject([
				{
					to: { text: 'c1@example.com' },
					subject: 'Re: Question 1',
					inReplyTo: '<q1@example.com>',
					text: `${FAITHFUL.reply}\n`,
				},
			]);
			expect(await harness.account.messages()).toMatchObject([{ flags: ['\\Flagged'] }]);
			expect(await harness.account.folders()).not.toContain('Safe Reply Review');
		});

		test('expunges nothing that a person has marked as deleted', async () => {
			const items = await harness.receive();
			await harness.account.deliver(question(2), { flags: ['\\Deleted'] });

			await harness.mailbox('saveDraft', { options: { flagOriginal: true } }, items);

			expect(await harness.account.messages()).toHaveLength(2);
		});

		test('keeps a held text out of Drafts, and in one note that is addressed to no customer', async () => {
			harness.draft = WRONG_PRICE;
			const [item] = await harness.receive();

			await harness.mailbox('saveDraft', {}, [item, item]);

			const [drafts, notes] = [await parsedIn('Drafts'), await parsedIn('Safe Reply Review')];
			expect(drafts).toMatchObject([{ inReplyTo: '<q1@example.com>' }]);
			expect((drafts[0].text ?? '').trim()).toBe(item.gate.repairedReply ?? '');
			expect(drafts[0].text).not.toContain('$3');
			expect(notes).toMatchObject([
				{ to: { text: harness.credential.fromAddress }, subject: 'Held: Re: Question 1' },
			]);
			expect(notes[0].text).toContain('| Standard delivery costs $3');
			expect(notes[0].text).toContain(item.gate.violations[0].message);
			expect([notes[0].inReplyTo, notes[0].references]).toEqual([undefined, undefined]);
		});

		test('files given text to the sender of the message, once, whichever way it is asked', async () => {
			const items = await harness.receive();
			const text = 'Bcc: spy@example.net\n\nHello';

			await harness.mailbox(
				'saveDraft',
				{ draftSource: 'text', text },
				await harness.mailbox('list'),
			);
			const [again] = await harness.mailbox('saveDraft', {}, items);

			expect(again.savedDraft.reason).toBe('alreadyDrafted');
			const drafts = await parsedIn('Drafts');
			expect(drafts).toMatchObject([{ to: { text: 'c1@example.com' }, text: `${text}\n` }]);
			expect(drafts[0].bcc).toBeUndefined();
		});
	});
}

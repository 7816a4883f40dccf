import { simpleParser } from 'mailparser';
import { DAY, HOUR } from '../../../src/duration';
import { ATTRIBUTION } from '../../../src/outgoing/reply';
import { question, startMockImap } from '../../../testkit';
import { connect, node, outputOf } from '../../../testkit/engine';
import { NodeHarness } from '../../nodes/node-harness';
import { OPEN } from '../../../testkit/scripted-model';
import { FAITHFUL, WRONG_PRICE } from '../../../testkit/set-model';

const harness = new NodeHarness(startMockImap);
const lastSent = () => simpleParser(harness.smtp.messages.at(-1)!.raw);

async function expectRefused(items, reason: string) {
	const execution = await harness.run('sendReply', { mode: 'live' }, items);
	expect(execution.json('Node', 0)).toEqual([]);
	expect(execution.json('Node', 1)).toMatchObject(
		items.map(() => ({ send: { status: 'refused', reason, detail: expect.any(String) } })),
	);
	expect(harness.smtp.accepted).toBe(0);
	expect((await harness.audit('send')).at(-1)).toMatchObject({
		outcome: 'refused',
		details: { reason },
	});
}

describe('only the stored approval is sent', () => {
	test.each(['reply', 'output'])(
		'an edit after the gate, as of its %s, is refused',
		async (text) => {
			if (text === 'output') harness.draft = FAITHFUL;
			const [item] = await harness.receive();
			const edits = ['to', 'subject', 'body', 'reply'].map((field) => ({
				...item,
				gate: { ...item.gate, [field]: 'other@example.net' },
			}));

			await expectRefused(
				[...edits, { ...item, [text]: text === 'output' ? WRONG_PRICE : WRONG_PRICE.reply }],
				'edited',
			);
		},
	);

	test("the approval's id is enough, and nothing else on the item counts", async () => {
		const [{ gate }] = await harness.receive();
		const mail = { from: { address: 'other@example.net' }, subject: 'Other' };

		await harness.send([{ mail, to: 'other@example.net', gate: { approvalId: gate.approvalId } }]);

		expect(harness.smtp.messages).toMatchObject([{ to: ['c1@example.com'] }]);
		expect(await lastSent()).toMatchObject({
			subject: 'Re: Question 1',
			text: `${FAITHFUL.reply}\n`,
		});
	});

	test('a disabled gate approves nothing', async () => {
		await harness.account.deliver(question(1));
		const json = harness.gateWorkflow({ disabled: true });
		connect(json, 'Gate', node('Send', 'sendReply', { mode: 'live' }));

		const executions = await harness.activate(harness.load(json), 1);

		expect(outputOf(executions, 'Send', 1)).toMatchObject([{ send: { reason: 'noApproval' } }]);
		expect(harness.smtp.accepted).toBe(0);
	});

	test('a held draft is refused, also when its item claims to be approved', async () => {
		harness.draft = WRONG_PRICE;
		const [item] = await harness.receive();
		const dressedUp = { gate: { verdict: 'approved', approvalId: item.gate.holdId } };

		await expectRefused([item, dressedUp], 'held');
	});

	test('a made-up approval is refused', async () => {
		const items = ['0123', { id: 1 }, 7].map((approvalId) => ({ gate: { approvalId } }));

		await expectRefused(items, 'unknownApproval');
	});

	test('an approval expires', async () => {
		const items = await harness.receive();
		harness.advance(DAY + HOUR);

		await expectRefused(items, 'expired');
	});

	test('the item of a manual test is never sent live, but can be rehearsed', async () => {
		await harness.account.deliver(question(1));
		const items = (await harness.load(harness.gateWorkflow()).run()).json('Gate');

		await expectRefused(items, 'testItem');
		expect(await harness.call('sendReply', {}, items)).toMatchObject([
			{ send: { status: 'dryRun' } },
		]);
	});

	test("another mailbox's credential cannot send it", async () => {
		const items = await harness.receive();
		harness.credential.user = harness.witness.user;

		await expectRefused(items, 'otherMailbox');
	});

	test('the approval of an erased correspondent is gone', async () => {
		const items = await harness.receive();
		harness.credential.grants = ['read', 'send', 'erase'];
		await harness.call('auditTrail', { operation: 'erase', address: 'c1@example.com' });

		await expectRefused(items, 'unknownApproval');
	});
});

describe('the message', () => {
	test('is plain text with no attribution, marked as automatic', async () => {
		const [{ send }] = await harness.send(await harness.receive());

		const sent = await lastSent();
		expect(sent).toMatchObject({ text: `${FAITHFUL.reply}\n`, html: false, attachments: [] });
		expect(sent.messageId).toMatch(/^<\w{20,}@example\.org>$/);
		expect(sent.messageId).toBe(send.messageId);
		expect(sent.headers.get('auto-submitted')).toBe('auto-replied');
		expect(harness.smtp.messages[0].from).toBe(harness.credential.fromAddress);
	});

	test("carries the gate's signature, AI note and attribution as approved bytes", async () => {
		harness.gateOptions = {
			signature: 'Büchergasse 1',
			aiNote: 'Written with AI.',
			attribution: true,
		};
		const [{ reply }] = await harness.send(await harness.receive());

		expect(reply).toBe(`Hello,\n\n${OPEN}\n\nBüchergasse 1\n\nWritten with AI.\n\n${ATTRIBUTION}`);
		expect((await lastSent()).text).toBe(`${reply}\n`);
	});

	test('answers the third message of a thread in that thread, with one "Re:"', async () => {
		const headers = { References: '<a@x.test> <b@x.test>', 'In-Reply-To': '<b@x.test>' };

		await harness.send(
			await harness.receive(question(3, { subject: 'RE: AW: Re[2]: Hours', headers })),
		);

		expect(await lastSent()).toMatchObject({
			subject: 'Re: Hours',
			inReplyTo: '<q3@example.com>',
			references: ['<a@x.test>', '<b@x.test>', '<q3@example.com>'],
		});
	});

	test('goes to nobody whom the incoming message names', async () => {
		const subject = '=?utf-8?Q?Hi=0D=0ABcc:_spy@example.net?=';
		const headers = { Cc: 'cc@example.net', 'Mail-Followup-To': 'list@example.net' };

		await harness.send(await harness.receive(question(1, { subject, headers })));

		expect(harness.smtp.messages).toMatchObject([{ to: ['c1@example.com'] }]);
		const sent = await lastSent();
		expect([sent.cc, sent.bcc]).toEqual([undefined, undefined]);
	});

	describe('from a web form', () => {
		const form = question(1, {
			from: 'noreply@forms.test',
			headers: { 'Reply-To': 'ann@example.com' },
		});

		test('is held', async () => {
			expect(await harness.receive(form)).toMatchObject([{ gate: { rules: ['replyToDiffers'] } }]);
		});

		test('is answered at Reply-To where the owner allows that sender', async () => {
			harness.gateOptions = { replyToSenders: 'noreply@forms.test' };

			await harness.send(await harness.receive(form));

			expect(harness.smtp.messages).toMatchObject([{ to: ['ann@example.com'] }]);
		});
	});
});

describe('modes', () => {
	test('a dry run is the default, shows the message, and leaves it to be sent', async () => {
		const items = await harness.receive();

		const execution = await harness.run('sendReply', {}, items);
		expect(harness.smtp.messages).toEqual([]);
		await harness.send(items);

		const anonymous = (raw) =>
			String(raw).replace(/^(Date|Message-ID|X-Safe-Reply\S*):.*/gim, '$1');
		expect(anonymous(execution.json('Node', 1)[0].send.raw)).toBe(
			anonymous(harness.smtp.messages[0].raw),
		);
	});

	test('a dry run says when a live run would not send', async () => {
		const items = await harness.receive();
		await harness.ledger('pause');

		const [{ send }] = await harness.call('sendReply', {}, items);

		expect(send.detail).toMatch(/would not send it either.*paused/);
	});

	test('a draft is filed once, threaded, and not marked as automatic', async () => {
		const [item] = await harness.receive();

		const execution = await harness.run('sendReply', { mode: 'draft' }, [item, item]);

		expect(execution.json('Node', 1)).toMatchObject([
			{ send: { status: 'drafted' } },
			{ send: { status: 'refused', reason: 'alreadyDrafted' } },
		]);
		const drafts = await harness.account.messages('Drafts');
		expect(drafts).toMatchObject([{ flags: expect.arrayContaining(['\\Draft']) }]);
		const draft = await simpleParser(drafts[0].raw);
		expect(draft).toMatchObject({ inReplyTo: '<q1@example.com>', text: `${FAITHFUL.reply}\n` });
		expect(draft.headers.has('auto-submitted')).toBe(false);
		expect(harness.smtp.accepted).toBe(0);
	});
});

describe('the credential', () => {
	test.each([
		['live', 'Send'],
		['draft', 'Draft'],
	])('must grant the mode %s, and a refusal is audited', async (mode, grant) => {
		const items = await harness.receive();
		harness.credential.grants = ['read'];

		await expect(harness.call('sendReply', { mode }, items)).rejects.toThrow(`Add ${grant} under`);
		expect(await harness.audit('operation')).toMatchObject([
			{ outcome: 'denied', details: { operation: `sendReply.${mode}` } },
		]);
	});

	test('limits the domains of recipients and of the witness', async () => {
		const items = await harness.receive();
		harness.credential.allowedRecipientDomains = 'ample.com, mail.example.com';
		await expectRefused(items, 'recipientNotAllowed');

		harness.credential.allowedRecipientDomains = 'EXAMPLE.com';
		await expect(harness.send(items, { witness: 'w@example.net' })).rejects.toThrow(
			/Recipient Domains/,
		);
		expect(await harness.send(items)).toMatchObject([{ send: { status: 'sent' } }]);
	});

	test.each(['dryRun', 'draft', 'live'])('must be able to log in, in the mode %s', async (mode) => {
		const items = await harness.receive();
		harness.credential.password = 'wrong';

		await expect(harness.call('sendReply', { mode }, items)).rejects.toThrow(
			/IMAP.*refused the login/,
		);
	});

	test('takes one plain address as the witness', async () => {
		const sending = harness.send(await harness.receive(), {
			witness: 'a@example.net, b@example.net',
		});

		await expect(sending).rejects.toThrow('The Witness Address is not one plain email address');
	});
});

describe('under Continue On Fail', () => {
	test.each([
		['sendReply', { mode: 'live' }, 1],
		['sentReadback', {}, 2],
	])('a failure of %s never leaves by the first output', async (type, parameters, last) => {
		const items = await harness.receive();
		harness.credential.password = 'wrong';
		const failed = [{ error: expect.stringContaining('refused the login') }];

		const regular = await harness.run(type, parameters, items, {
			onError: 'continueRegularOutput',
		});
		const apart = await harness.run(type, parameters, items, { onError: 'continueErrorOutput' });

		expect([regular.json('Node', 0), apart.json('Node', 0)]).toEqual([[], []]);
		expect(regular.json('Node', last)).toMatchObject(failed);
		expect(apart.json('Node', last + 1)).toMatchObject(failed);
	});
});

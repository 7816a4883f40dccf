import fc from 'fast-check';
import { simpleParser } from 'mailparser';
import { buildReply, isPlainAddress, replySubject } from '../../../src/outgoing/reply';
import { compareMessage } from '../../../src/readback/compare-message';
import { composeMessage } from '../../../src/smtp/mime';

const SEEDED = { seed: 5, numRuns: 300 };
const origin = {
	from: { address: 'help@example.org' },
	id: 'abc',
	date: new Date(0),
	automatic: true,
};

const PIECES = [
	'\r\n',
	'\n',
	'\r',
	'\0',
	'\u2028',
	'\u0085',
	'\t',
	' ',
	'.',
	',',
	'"',
	'\\',
	'<',
	'>',
];
const TRICKS = [
	'Bcc: spy@example.net',
	'=?utf-8?Q?=0D=0A',
	'?=',
	'Re: ',
	'@',
	'x'.repeat(90),
	'\ud83d',
];
const hostile = fc
	.array(
		fc.oneof(fc.constantFrom(...PIECES, ...TRICKS), fc.string({ unit: 'binary', maxLength: 4 })),
		{
			maxLength: 20,
			size: 'max',
		},
	)
	.map((pieces) => pieces.join(''));
const messageId = fc.oneof(
	hostile,
	hostile.map((text) => `<${text}@x.test>`),
	fc.constant('<a@x.test>'),
);
const incoming = fc.record({ subject: hostile, messageId, references: fc.array(messageId) });

const OUR_HEADERS = [
	...['from', 'to', 'subject', 'date', 'message-id', 'in-reply-to', 'references'],
	...['auto-submitted', 'x-auto-response-suppress', 'x-safe-reply-id'],
	...['mime-version', 'content-type', 'content-transfer-encoding'],
];

test('nothing in the incoming message adds a header or a recipient', async () => {
	const property = fc.asyncProperty(incoming, async (mail) => {
		const { raw, to } = await composeMessage(buildReply(mail, 'ann@example.com', 'Hello'), origin);

		const parsed = await simpleParser(raw);
		const names = parsed.headerLines.map(({ key }) => key);
		expect(OUR_HEADERS).toEqual(expect.arrayContaining(names));
		expect(new Set(names).size).toBe(names.length);
		expect([to, parsed.text]).toEqual(['ann@example.com', 'Hello\n']);
		expect(parsed.to).toMatchObject({ value: [{ address: 'ann@example.com' }] });
		expect(
			raw
				.toString('latin1')
				.split('\r\n')
				.filter((line) => !/^[\t -~]{0,998}$/.test(line)),
		).toEqual([]);
	});
	await fc.assert(property, SEEDED);
});

test('whatever is approved reads back as a match', async () => {
	const property = fc.asyncProperty(incoming, hostile, async (mail, text) => {
		const reply = buildReply(mail, 'ann@example.com', text);
		const { raw } = await composeMessage(reply, origin);

		expect((await compareMessage(reply, raw)).differences).toEqual([]);
	});
	await fc.assert(property, SEEDED);
});

test('an address that counts as plain is the only recipient', async () => {
	const local = fc.oneof(hostile, fc.string({ minLength: 1, maxLength: 6 }));
	const property = fc.asyncProperty(local, async (name) => {
		const address = `${name}@example.com`;
		const reply = buildReply({ subject: '', messageId: null, references: [] }, address, 'Hello');
		const composing = composeMessage(reply, origin);

		if (!isPlainAddress(address)) return await expect(composing).rejects.toThrow('not one plain');
		const { raw, to } = await composing;
		expect(to).toBe(address);
		const field = (await simpleParser(raw)).headerLines.find(({ key }) => key === 'to');
		// A name with stray dots is quoted (RFC 5322, 3.4.1).
		expect(
			Buffer.from(field!.line, 'latin1')
				.toString()
				.replace(/["<>\s]/g, ''),
		).toBe(`To:${address}`);
	});
	await fc.assert(property, SEEDED);
});

test.each([
	['Hours', 'Re: Hours'],
	['re: RE : Sv: Hours', 'Re: Hours'],
	['Fwd: Hours', 'Re: Fwd: Hours'],
	['Refund: order 5', 'Re: Refund: order 5'],
	['', 'Re:'],
])('the subject %j is answered as %j', (subject, answer) => {
	expect(replySubject(subject)).toBe(answer);
});

test('a long thread keeps its first id and the latest ones', () => {
	const ids = Array.from({ length: 50 }, (_, n) => `<${n}@x.test>`);
	const mail = { subject: '', messageId: '<last@x.test>', references: ids };

	expect(buildReply(mail, '', '').references).toEqual([ids[0], ...ids.slice(-18), '<last@x.test>']);
});

test('an international domain is ASCII in the envelope and the Message-ID', async () => {
	const reply = buildReply(
		{ subject: '', messageId: null, references: [] },
		'ann@bücher.test',
		'Hi',
	);

	expect(
		await composeMessage(reply, { ...origin, from: { address: 'help@bücher.test' } }),
	).toMatchObject({
		to: 'ann@xn--bcher-kva.test',
		messageId: '<abc@xn--bcher-kva.test>',
	});
});

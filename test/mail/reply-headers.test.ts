import { readMail } from '../../src/mail';
import { Headers } from '../../src/mail/mime/headers';
import { composeMessage } from '../../src/smtp/mime';

const reply = {
	to: 'ana@example.com',
	subject: 'Re: Größe',
	body: 'Yes.',
	inReplyTo: null,
	references: [],
};
const date = new Date('2018-05-21T05:07:45Z');
const origin = { from: { address: 'help@example.org' }, id: 'r1', date, automatic: true };

async function threadOf(threadIndex?: string) {
	const headers = new Headers((await composeMessage({ ...reply, threadIndex }, origin)).raw);
	const index = Buffer.from(headers.get('thread-index'), 'base64');
	return { topic: headers.text('thread-topic'), index };
}

test("a reply has its parent's Thread-Index and one more block, as Exchange writes it", async () => {
	const { topic, index } = await threadOf('AQHT8MGsAAECAwQFBgcICQoLDA0ODw==');
	// The block that Exchange writes in that minute. The last two bytes hold seconds and a random number.
	const real = Buffer.from('AQHT8MGsAAECAwQFBgcICQoLDA0OD6Q5ode4', 'base64');
	expect([topic, index.length]).toEqual(['Größe', 27]);
	expect(index.subarray(0, 25)).toEqual(real.subarray(0, 25));
});

test('a recent thread counts in units of 2^18 ticks', async () => {
	const ticks = (BigInt(date.getTime()) + 11_644_473_600_000n) * 10_000n;
	const parent = Buffer.alloc(22);
	parent.writeUIntBE(Number(ticks >> 16n) - 4 * 1000, 0, 6);
	expect((await threadOf(parent.toString('base64'))).index.readUInt32BE(22)).toBe(1000);
});

test.each([undefined, 'AQHT\r\nBcc: bo@example.net'])(
	'%j gives no thread headers',
	async (index) => {
		expect(await threadOf(index)).toEqual({ topic: '', index: Buffer.alloc(0) });
	},
);

test("a reply's own sender is in From, the envelope and the Message-ID", async () => {
	const from = { address: 'bookings@example.net', name: 'Bookings' };
	const composed = await composeMessage({ ...reply, from }, origin);
	expect(composed).toMatchObject({ from: from.address, messageId: '<r1@example.net>' });
	expect((await readMail(composed.raw)).from).toEqual(from);
});

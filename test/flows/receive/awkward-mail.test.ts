import iconv from 'iconv-lite';
import { MINUTE } from '../../../src/duration';
import { buildMessage, type MockImap, question, questions, startMockImap } from '../../../testkit';
import { EVERYTHING, range, ReceiveHarness } from './receive-harness';

const MEGABYTE = 1024 * 1024;
/** A FETCH whose set of UIDs includes 2, in a folder of three. */
const FETCH_OF_SECOND = /^UID FETCH (2|1:[23]|2:3) /;

let imap: MockImap;
let harness: ReceiveHarness;
const reasons = () => harness.mails.map(({ notice }) => notice?.reason ?? null);
const padded = (number: number, bytes: number) =>
	Buffer.concat([question(number), Buffer.alloc(bytes, `${'filler '.repeat(10)}\r\n`)]);

async function receive(...raws: (Buffer | string)[]) {
	await harness.account.deliverMany(raws);
	await harness.start(EVERYTHING);
	return harness.caughtUp();
}

beforeEach(async () => {
	imap = await startMockImap();
	harness = await ReceiveHarness.on(imap);
});
afterEach(async () => {
	await harness.close();
	await imap.close();
});

describe('the middle one of three messages', () => {
	test('of 40 MB leaves by Notices, and is never downloaded', async () => {
		expect(await receive(question(1), padded(2, 40 * MEGABYTE), question(3))).toEqual([1, 2, 3]);
		expect(reasons()).toEqual([null, 'tooLarge', null]);
		const fetches = imap.commands.filter(({ name }) => name === 'FETCH');
		expect(fetches.map(({ line }) => /<0\.(\d+)>/.exec(line)?.[1])).toEqual(['65536']);
	});

	test.each([
		['binary', Buffer.from([0, 255, 254, 1, 2, 13, 10])],
		['empty', ''],
	])('that is %s leaves by Notices', async (_, raw) => {
		await receive(question(1), raw, question(3));

		expect(reasons()).toEqual([null, 'unreadable', null]);
	});

	test('whose text is inside winmail.dat leaves by Notices', async () => {
		const closed = 'From: bo@example.com\r\nContent-Type: application/ms-tnef\r\n\r\nx';
		await receive(question(1), closed, question(3));

		expect(reasons()).toEqual([null, 'unreadable', null]);
	});

	test.each([
		['cut', { cut: true }],
		['refused', { refuse: true }],
		['answered with nothing', { answer: [] as string[] }],
	] as const)(
		'whose FETCH is always %s lets the others pass, and comes later',
		async (_, fault) => {
			imap.fault('FETCH', { ...fault, match: FETCH_OF_SECOND, times: Infinity });
			await receive(...questions(1, 3));
			harness.skip(MINUTE);
			expect((await harness.caughtUp()).toSorted()).toEqual([1, 3]);

			imap.clearFaults();
			harness.skip(10 * MINUTE);
			expect((await harness.caughtUp()).toSorted()).toEqual([1, 2, 3]);
		},
	);

	test('that is expunged during the fetch is passed over', async () => {
		imap.fault('FETCH', { before: () => harness.account.expunge(2) });

		expect(await receive(...questions(1, 3))).toEqual([1, 3]);
	});
});

test('a server that hands over nothing is one failed execution within minutes', async () => {
	imap.fault('FETCH', { refuse: 'Some messages could not be read', times: Infinity });
	await receive(...questions(1, 2));
	for (let minutes = 0; minutes < 5; minutes++) {
		harness.skip(MINUTE);
		await harness.caughtUp();
	}
	expect(harness.failures.map(({ code }) => code)).toEqual(['messageWithheld']);

	imap.clearFaults();
	harness.skip(20 * MINUTE);
	expect(await harness.caughtUp()).toEqual([1, 2]);
});

test('of a large backlog, only as much is fetched as the running executions hold', async () => {
	await harness.account.deliverMany(questions(1, 20_000));
	harness.hold();
	await harness.start({ ...EVERYTHING, parallel: 2 });
	await harness.until(() => harness.batches.length === 2);
	await harness.stop();

	expect(harness.numbers).toEqual(range(1, 500));
	const fetches = imap.commands.filter(({ name }) => name === 'FETCH');
	expect(fetches.map(({ line }) => line.split(' ')[2])).toEqual(['1:250', '251:500']);
});

test('large messages make smaller batches', async () => {
	expect(await receive(...range(1, 3).map((n) => padded(n, 7 * MEGABYTE)))).toEqual([1, 2, 3]);
	expect(harness.batches.map(({ length }) => length)).toEqual([2, 1]);
	expect(harness.mails.every(({ truncated }) => truncated)).toBe(true);
});

test('legacy charsets and raw 8-bit headers survive the way from the server', async () => {
	const head = 'From: a@example.com\r\nContent-Type: text/plain; charset=';
	await receive(
		iconv.encode(`Subject: Grüße aus Köln\r\n${head}iso-8859-1\r\n\r\nSchöne Größe`, 'latin1'),
		iconv.encode(`Subject: x\r\n${head}koi8-r\r\n\r\nКогда вы открыты?`, 'koi8-r'),
	);

	expect(harness.mails).toMatchObject([
		{ subject: 'Grüße aus Köln', text: 'Schöne Größe' },
		{ text: 'Когда вы открыты?' },
	]);
});

test('HTML alone gives text, and References as Outlook writes them a clean list', async () => {
	const headers = { References: '<a@example.com>,<b@example.com>\n <c@example.com>' };
	await receive(buildMessage({ html: '<p>Are you <b>open</b>?</p>', headers }));

	expect(harness.mails[0]).toMatchObject({
		text: 'Are you open?',
		references: ['<a@example.com>', '<b@example.com>', '<c@example.com>'],
	});
});

test('deeply nested HTML holds up no other mail', async () => {
	const html = `${'<div>'.repeat(50_000)}Hello${'</div>'.repeat(50_000)}`;

	expect(await receive(question(1, { html }), question(2))).toEqual([1, 2]);
});

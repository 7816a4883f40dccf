import { simpleParser } from 'mailparser';
import { HOUR, MINUTE, SECOND } from '../../src/duration';
import { dismiss, replay } from '../../src/flows/ledger/corrections';
import { pauseSending, resumeSending } from '../../src/flows/ledger/pause';
import { saveGateDraft } from '../../src/flows/mailbox/save-draft';
import { ModelOutage } from '../../src/model/model';
import { buildMessage } from '../../testkit';
import { OPEN, priceAt } from '../../testkit/flow-settings';
import { reviewOf } from '../../testkit/scripted-model';
import { PERSONS_TEXT } from '../simulation/promises';
import { BOTH, COST, type Fresh, HOURS, LAWYER, Scene, VIOLIN } from './scene';

const again = (text: string, subject?: string) => ({
	from: 'Customer 1 <c1@example.com>',
	text,
	...(subject && { subject }),
});

/** A reply answers a customer's last word, from the address that they wrote to. */
export function lastWordContract(fresh: Fresh): void {
	const scene = new Scene(fresh);
	beforeEach(() => void (scene.shop.gate.acknowledgement = undefined));

	describe('a later mail that is for a person keeps the earlier one for them', () => {
		afterEach(() => expect(scene.sent).toEqual([]));

		test.each([HOURS, BOTH])('in the same batch as "%s"', async (text) => {
			await scene.write(text, again(LAWYER));
			await scene.after(0);
			await scene.after(0);

			expect([await scene.waiting(), await scene.alarms()]).toEqual([[1, 2], {}]);
			expect(scene.shop.handed.at(-1)?.card?.text).not.toMatch(/sent to them/i);
		});

		test('in an execution beside it', async () => {
			const { shop } = scene;
			shop.trigger.batchSize = 1;
			await scene.write(HOURS, again(LAWYER));
			const [first, second] = await shop.receive();

			expect([await shop.execute(first), await shop.execute(second)]).toEqual([
				['laterMail'],
				['held'],
			]);
			expect([await scene.after(0), await scene.waiting()]).toEqual([['laterForPerson'], [1, 2]]);
		});

		test.each([
			['directly', {}],
			['by a web form', { from: 'form@example.net', headers: { 'Reply-To': 'c1@example.com' } }],
		])('before it has been fetched, written %s', async (_, sender) => {
			const { shop } = scene;
			shop.gate.gate = { replyToSenders: ['form@example.net'] };
			shop.drafting.gate = shop.gate.gate;
			await scene.write({ ...again(HOURS), ...sender });
			const [first] = await shop.receive();
			await scene.write({ ...again(LAWYER), ...sender });

			expect(await shop.execute(first)).toEqual(['laterMail']);
			await scene.after(0);
			expect([await scene.after(0), await scene.waiting()]).toEqual([['laterForPerson'], [1, 2]]);
		});

		test('also once a person has dealt with it during a pause, until they replay the earlier one', async () => {
			const { shop } = scene;
			await pauseSending(shop.run);
			await scene.write(HOURS, again(LAWYER));
			await scene.after(0);
			const [first, second] = await scene.list();
			await dismiss(shop.run, second.id);
			await resumeSending(shop.run);
			expect([await scene.after(0), await scene.waiting()]).toEqual([['laterForPerson'], [1]]);

			await replay(shop.run, first.id);
			expect(await scene.after(0)).toEqual(['sent']);
			shop.smtp.messages.length = 0;
		});
	});

	test("a reply waits for a later mail's next attempt without polling, and both are then answered", async () => {
		const { shop } = scene;
		shop.trigger.batchSize = 1;
		shop.model = ({ uid }) =>
			uid === 2 ? Promise.reject(new ModelOutage('Busy.', 10 * MINUTE)) : undefined;
		await scene.write(HOURS, again(COST));
		await scene.after(0);
		expect(await scene.after(10 * SECOND)).toEqual(['laterMail']);
		expect(await scene.after(5 * MINUTE)).toEqual([]);
		shop.model = undefined;
		await scene.after(5 * MINUTE);
		await scene.after(0);

		expect(scene.sent.sort()).toEqual(['c1 full', 'c1 full $2']);
	});

	test("another customer's mail, a notice and a thank-you hold nothing up", async () => {
		const away = { ...again('Away.'), headers: { 'Auto-Submitted': 'auto-replied' } };
		await scene.write(HOURS, LAWYER, away, again('Thanks'));
		await scene.after(0);

		expect(scene.sent).toEqual(['c1 full']);
	});

	describe('the same question twice', () => {
		const inOwnWords = (factOf: (subject: string) => string) => {
			const { shop } = scene;
			shop.drafting.draft = { wording: 'natural' };
			shop.gate.reviewer = async ({ sentences }) => reviewOf(sentences);
			shop.model = ({ uid, subject }) => ({
				route: 'answer',
				asks: [{ ask: 'it', facts: [factOf(subject)] }],
				reply: `${uid === 1 ? 'Hello' : 'Good day'},\n\n${factOf(subject)}`,
			});
		};

		test('gets one reply, and neither a draft nor a place on the waiting list', async () => {
			const { shop } = scene;
			await scene.write(HOURS, again('Once more, are you open?'));
			const [{ arrivals }] = await shop.receive();
			const items = [
				...(await shop.decide(arrivals[0].mail)),
				...(await shop.decide(arrivals[1].mail)),
			];

			expect([await shop.send(items[0]), await shop.send(items[1])]).toMatchObject([
				{ status: 'sent' },
				{ reason: 'repeated' },
			]);
			await saveGateDraft(shop.run, items[1].gate, { flagOriginal: false, reviewFolder: 'Review' });
			expect([await shop.mailbox.messages('Drafts'), await scene.waiting()]).toEqual([[], []]);
		});

		test('gets one reply in whatever words', async () => {
			inOwnWords(() => OPEN);
			await scene.write(again(HOURS, 'Hours'), again(HOURS, 'RE: Hours'));

			expect(await scene.after(0)).toEqual(['sent', 'repeated']);
		});

		test('is not two questions in the subject over the same text', async () => {
			inOwnWords((subject) => (subject === HOURS ? OPEN : priceAt(2)));
			await scene.write(again('Sent from my phone', HOURS), again('Sent from my phone', COST));

			expect(await scene.after(0)).toEqual(['sent', 'sent']);
		});

		test('is answered where one of the two has been deleted', async () => {
			await scene.write(HOURS, again(HOURS), COST, { from: 'c3@example.com', text: COST });
			const [batch] = await scene.shop.receive();
			await Promise.all([1, 4].map((uid) => scene.shop.mailbox.expunge(uid)));
			await scene.shop.execute(batch);

			expect(scene.sent).toEqual(['c1 full', 'c3 full $2']);
		});

		test('keeps what each leaves open, behind one partial answer', async () => {
			await scene.write(BOTH, again(`${COST} And parking?`));
			await scene.after(0);

			expect([scene.sent, await scene.waiting(), await scene.alarms()]).toEqual([
				['c1 partial $2'],
				[1, 2],
				{},
			]);
		});

		test('is answered again when it comes after the reply', async () => {
			for (let times = 0; times < 2; times++) {
				await scene.write(again(HOURS));
				expect(await scene.after(HOUR)).toEqual(['sent']);
			}
		});
	});

	describe('each kind of reply', () => {
		const BRAND = { address: 'bookings@brand.example', name: 'Brand', signature: 'Yours, Brand' };
		const THREAD = 'AdAAAAAAAAAAAAAAAAAAAAAAAAAAAQ==';
		beforeEach(() => void (scene.shop.credential.otherAddresses = { entries: [BRAND] }));

		test("comes from the address that was written to, in Outlook's thread", async () => {
			const { shop } = scene;
			shop.gate.acknowledgement = 'We have it.';
			const to = { to: 'Bookings+web@brand.example', headers: { 'Thread-Index': THREAD } };
			await scene.write({ ...to, text: BOTH }, { ...to, text: VIOLIN }, HOURS);
			await scene.after(0);
			await shop.send(await scene.review(shop.handed[0]));
			await pauseSending(shop.run);
			await shop.reply((await scene.list())[1].id, PERSONS_TEXT);
			await resumeSending(shop.run);
			await scene.after(0);

			const sent = await Promise.all(shop.smtp.messages.map(({ raw }) => simpleParser(raw)));
			const senders = Array(5).fill(BRAND.address).with(2, 'help@example.org');
			expect(shop.smtp.messages.map(({ from }) => from)).toEqual(senders);
			expect(sent.map(({ from }) => from?.value[0].address)).toEqual(senders);
			expect(sent[0].text).toMatch(/Yours, Brand\n$/);
			const parentOf = ({ headers }) =>
				Buffer.from(headers.get('thread-index') ?? '', 'base64')
					.subarray(0, -5)
					.toString('base64');
			expect(sent.map(parentOf)).toEqual(Array(5).fill(THREAD).with(2, ''));
		});

		test('goes to a person where that address has been taken off the list meanwhile', async () => {
			await scene.write({ to: BRAND.address });
			const [{ arrivals }] = await scene.shop.receive();
			const [item] = await scene.shop.decide(arrivals[0].mail);
			scene.shop.credential.otherAddresses = {};

			expect(await scene.shop.send(item)).toMatchObject({ reason: 'unlistedSender' });
			expect([scene.sent, await scene.waiting()]).toEqual([[], [1]]);
		});
	});

	test.each([
		['', 'held'],
		['Orders@example.org', 'sent'],
		['Your order', 'sent'],
		['Your invoice', 'held'],
	])(
		'a reply to an order confirmation, with Automatic Mail in Sent "%s", is %s',
		async (entry, result) => {
			const { shop } = scene;
			shop.credential.automaticMail = entry;
			const order = { from: 'orders@example.org', to: 'c1@example.com', subject: 'Your order 17' };
			await shop.mailbox.deliver(buildMessage({ ...order, messageId: '<o17@example.org>' }), {
				folder: 'Sent',
			});
			await scene.write({ headers: { References: '<o17@example.org>' } });

			expect(await scene.after(0)).toEqual([result]);
		},
	);
}

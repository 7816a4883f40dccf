import { DAY, HOUR, MINUTE, SECOND } from '../../src/duration';
import { saveGateDraft } from '../../src/flows/mailbox/save-draft';
import { erase } from '../../src/flows/audit/erase';
import { allowFooter, dismiss, replay, resolveUncertain } from '../../src/flows/ledger/corrections';
import { keepRecordsFor, pauseSending, resumeSending } from '../../src/flows/ledger/pause';
import { readBackUnverified } from '../../src/flows/readback/replies';
import { settle } from '../../src/flows/receive/deliveries';
import { LEASE } from '../../src/ledger/lifecycle';
import { ModelOutage, ModelRefusal } from '../../src/model/model';
import { addFooter, buildMessage } from '../../testkit';
import {
	approveFacts,
	fromSent,
	OPEN,
	planFor,
	priceAt,
	VIOLINS,
} from '../../testkit/flow-settings';
import { reviewOf } from '../../testkit/scripted-model';
import { PERSONS_TEXT } from '../simulation/promises';
import { BOTH, COST, type Fresh, HOURS, Scene, VIOLIN } from './scene';

const DRAFTS = { flagOriginal: false, reviewFolder: 'Review' };

/** What a customer or a person was promised is kept, on every database. */
export function promiseContract(fresh: Fresh): void {
	const scene = new Scene(fresh);
	const pause = () => pauseSending(scene.shop.run);
	const resume = () => resumeSending(scene.shop.run);
	const firstId = async () => (await scene.list())[0].id;
	const answerByHand = (n: number) => {
		const headers = { 'In-Reply-To': `<q${n}@example.com>` };
		const reply = buildMessage({ to: `c${n}@example.com`, headers });
		return scene.shop.mailbox.deliver(reply, { folder: 'Sent', date: new Date(scene.shop.now) });
	};
	/** Takes in one mail, whose execution has then reached the gate. */
	const begin = async (text: string) => {
		await scene.write(text);
		const [batch] = await scene.shop.receive();
		return {
			batch,
			mail: batch.arrivals[0].mail,
			items: await scene.shop.decide(batch.arrivals[0].mail),
		};
	};

	describe.each(['Review Reply', 'the Desk'])(
		"after a partial answer, a person's reply by %s",
		(way) => {
			const reply = async () =>
				way === 'the Desk'
					? await scene.shop.reply(await firstId(), PERSONS_TEXT)
					: await scene.shop.send(await scene.review(scene.shop.handed[0]), {
							caps: { perCorrespondent: 1, overall: 1 },
						});
			beforeEach(async () => {
				await scene.write(BOTH);
				await scene.after(0);
			});

			test('is not capped', async () => {
				expect(await reply()).toMatchObject({ status: 'sent' });
			});

			test('outlasts a pause, a 451 and an outage of days, with an alarm, though its mail has gone', async () => {
				const { shop } = scene;
				await pause();
				expect(await reply()).toMatchObject({ status: 'deferred', reason: 'paused' });
				await shop.mailbox.expunge(1);
				await resume();
				shop.smtp.fault('END', { refuse: 451 });
				expect(await scene.after(0)).toEqual(['smtpTemporary']);
				await shop.smtp.stop();
				for (let tries = 0; tries < 12; tries++)
					expect(await scene.after(6 * HOUR)).toEqual(['unreachable']);
				expect(await scene.alarms()).toHaveProperty('sendsFailing');
				await shop.smtp.start();

				expect(await scene.after(HOUR)).toEqual(['sent']);
				expect([scene.sent, await scene.waiting()]).toEqual([['c1 partial $2', 'c1 person'], []]);
			});

			test('goes once it is resolved as not sent', async () => {
				scene.shop.smtp.fault('END', { drop: true, keep: false });
				await reply();
				expect(await scene.alarms()).toHaveProperty('uncertain');

				await resolveUncertain(scene.shop.run, await firstId(), 'notSent');

				expect([await scene.after(0), scene.sent.at(-1), scene.shop.modelCalls]).toEqual([
					['sent'],
					'c1 person',
					1,
				]);
			});

			test('that is rejected raises an alarm, and the mail still waits', async () => {
				scene.shop.smtp.fault('RCPT', { refuse: 550 });
				await reply();

				expect([Object.keys(await scene.alarms()), await scene.waiting()]).toEqual([
					['rejected'],
					[1],
				]);
			});
		},
	);

	describe("a person's reply", () => {
		test('that never reaches Send Reply raises an alarm', async () => {
			await scene.write(VIOLIN);
			await scene.after(0);
			await scene.review(scene.shop.handed[0]);
			scene.shop.now += 6 * MINUTE;

			expect([Object.keys(await scene.alarms()), await scene.waiting()]).toEqual([['unsent'], [1]]);
		});

		test('goes with the retry of an execution that died after the review', async () => {
			await scene.review((await begin(VIOLIN)).items[1]);

			expect([await scene.after(LEASE), scene.sent]).toEqual([['sent'], ['c1 person']]);
		});

		test('follows a partial answer that waits too, drafted anew where its fact has changed', async () => {
			await pause();
			await scene.write(BOTH, BOTH);
			await scene.after(0);
			for (const item of scene.shop.handed) await scene.shop.send(await scene.review(item));
			scene.shop.facts = [priceAt(28)];
			await scene.shop.mailbox.expunge(2);
			await resume();
			await scene.after(0);

			expect(scene.sent).toEqual(['c1 partial $28', 'c1 person', 'c2 person']);
		});

		test('does not overtake a partial answer that the server is being handed', async () => {
			const { items } = await begin(BOTH);
			const reviewed = await scene.review(items[1]);
			let meanwhile;
			scene.shop.smtp.onMessage = async () => {
				scene.shop.smtp.onMessage = undefined;
				meanwhile = await scene.shop.send(reviewed);
			};
			await scene.shop.send(items[0]);

			expect(meanwhile).toMatchObject({ status: 'deferred', reason: 'partFirst' });
			expect([await scene.after(0), await scene.after(10 * SECOND)]).toEqual([[], ['sent']]);
			expect(scene.sent).toEqual(['c1 partial $2', 'c1 person']);
		});

		test('that was rejected still shows as that, after a retry and a late execution', async () => {
			const { batch, mail, items } = await begin(BOTH);
			const lateGate = await scene.shop.plan(mail);
			const reviewed = await scene.review(items[1]);
			scene.shop.smtp.fault('RCPT', { refuse: 550 });
			await scene.shop.send(reviewed);
			await scene.shop.send(reviewed);
			await lateGate();
			await settle(scene.shop.run, batch, true);

			expect(await scene.list('forPerson')).toMatchObject([{ state: 'rejected' }]);
		});

		test('takes the place of a full answer that waits', async () => {
			await pause();
			const { batch, items } = await begin(COST);
			await scene.shop.send(items[0]);
			await settle(scene.shop.run, batch, true);
			await scene.shop.send(await scene.review(items[0]));
			scene.shop.facts = [priceAt(28)];
			await resume();
			await scene.after(0);

			expect(scene.sent).toEqual(['c1 person']);
		});

		test("is not undone by the gate's draft, filed a moment later", async () => {
			await pause();
			await scene.write(VIOLIN);
			await scene.after(0);
			await scene.shop.reply(await firstId(), PERSONS_TEXT);
			await saveGateDraft(scene.shop.run, scene.shop.handed[0].gate, DRAFTS);
			await resume();

			expect([await scene.after(0), scene.sent]).toEqual([['sent'], ['c1 person']]);
		});
	});

	describe('the hand-off', () => {
		test.each([
			[BOTH, 'c1 partial $2'],
			[VIOLIN, 'c1 acknowledgement'],
		])(
			'of "%s" comes again until it has succeeded, whatever the model says by then',
			async (text, promise) => {
				scene.failHandOffs(20);
				await scene.write(text);
				await scene.after(0);
				scene.shop.model = () => planFor('Thanks', []);
				for (let tries = 0; tries < 19; tries++)
					expect(await scene.after(HOUR)).toContain('failed');
				expect((await scene.alarms()).executionsFailing).toContain('"Chat" failed with 503');

				expect(await scene.after(HOUR)).toContain('held');
				expect([await scene.after(DAY), scene.sent, scene.shop.handed.length]).toEqual([
					[],
					[promise],
					1,
				]);
				expect([await scene.waiting(), scene.shop.modelCalls]).toEqual([[1], 1]);
			},
		);

		test('comes again after a crash, with what has really gone', async () => {
			await scene.shop.send((await begin(BOTH)).items[0]);

			expect(await scene.after(LEASE)).toEqual(['held']);
			expect(scene.shop.handed[0].card?.text).toMatch(/Sent to them already.*\$2/s);
		});

		test('does not wait for a pause, and fails no faster for it', async () => {
			scene.failHandOffs(3);
			await pause();
			await scene.write(BOTH);

			for (const wait of [0, 2 * SECOND, 30 * SECOND])
				expect(await scene.after(wait)).toEqual(['paused', 'failed']);
			expect(await scene.after(MINUTE)).toEqual([]);
			expect(await scene.after(MINUTE)).toEqual(['paused', 'held']);
			expect(await scene.after(HOUR)).toEqual([]);
			await resume();
			expect([await scene.after(0), scene.shop.modelCalls]).toEqual([['sent'], 1]);
		});

		test('ends once a person has answered by hand', async () => {
			scene.failHandOffs(9);
			await scene.write(BOTH);
			await scene.after(0);
			await answerByHand(1);

			expect([await scene.after(MINUTE), await scene.waiting()]).toEqual([[], []]);
		});

		test('cannot be taken back by a Replay that plans no reply, or by retention', async () => {
			await scene.write(VIOLIN);
			await scene.after(0);
			scene.shop.model = () => planFor('Thanks', []);
			await replay(scene.shop.run, await firstId());
			await keepRecordsFor(scene.shop.run, 1);

			expect(await scene.after(0)).toEqual(['held']);
			scene.shop.now += 20 * DAY;
			expect(await scene.waiting()).toEqual([1]);
		});

		test('is owed for a promise that an execution makes after a second one has ended', async () => {
			const { shop } = scene;
			await scene.write(BOTH);
			const [{ arrivals }] = await shop.receive();
			const slowGate = await shop.plan(arrivals[0].mail);
			shop.model = () => planFor('Thanks', []);
			expect(await scene.after(LEASE)).toEqual(['noReply']);

			await shop.send((await slowGate())[0]);

			expect([await scene.after(0), await scene.waiting()]).toEqual([['held'], [1]]);
		});

		test('is owed for a partial answer that overtakes the full one of a second execution', async () => {
			const { items } = await begin(BOTH);
			scene.shop.facts = [priceAt(2), VIOLINS];
			scene.shop.smtp.fault('END', { refuse: 451 });
			expect(await scene.after(LEASE)).toEqual(['smtpTemporary']);

			await scene.shop.send(items[0]);

			expect([await scene.after(HOUR), await scene.waiting()]).toEqual([['held'], [1]]);
		});

		test('is not replaced by an automatic answer to the rest, which only Replay asks for', async () => {
			const { mail, items } = await begin(BOTH);
			await scene.shop.send(items[0]);
			scene.shop.facts = [priceAt(2), VIOLINS];

			expect(await scene.shop.decide(mail)).toMatchObject([{ route: 'person' }]);
		});

		test.each([BOTH, VIOLIN])(
			'of "%s" is owed again if the answer that Replay brought does not go',
			async (text) => {
				const { shop } = scene;
				scene.failHandOffs(1);
				await scene.write(text);
				await scene.after(0);
				shop.facts = [priceAt(2), VIOLINS];
				await replay(shop.run, await firstId());
				shop.smtp.fault('END', { refuse: 550 });

				expect([await scene.after(0), await scene.after(0), await scene.after(DAY)]).toEqual([
					['smtpPermanent'],
					['held'],
					[],
				]);
				expect([shop.handed[0].card?.suggestion, await scene.waiting()]).toEqual([
					expect.stringContaining(VIOLINS),
					[1],
				]);
			},
		);

		test('is owed for a partial answer that goes after a Replay', async () => {
			const { items } = await begin(BOTH);
			await replay(scene.shop.run, await firstId());
			scene.shop.smtp.fault('END', { refuse: 451 });
			for (let tries = 0; tries < 2; tries++) await scene.shop.send(items[0]);

			expect([scene.sent, await scene.after(0)]).toEqual([['c1 partial $2'], ['held']]);
		});

		test('can be acted on where the partial answer went to another copy of the mail', async () => {
			const { shop } = scene;
			const { items } = await begin(BOTH);
			const [{ raw }] = await shop.mailbox.messages();
			await shop.mailbox.deliver(`${raw}`.replace('Subject: ', '$&[EXT] '), {
				date: new Date(shop.now),
			});
			await scene.after(0);

			expect([await scene.after(LEASE), scene.sent]).toEqual([['held'], ['c1 partial $2']]);
			expect(await shop.send(await scene.review(items[1]))).toMatchObject({ status: 'sent' });
		});

		test('leaves a second gate in the execution to judge its own draft', async () => {
			const { mail } = await begin(VIOLIN);
			scene.shop.facts = [VIOLINS];

			expect(await scene.shop.decide(mail)).toMatchObject([{ route: 'answer' }]);
		});

		test('is not brought back by an execution that outlasts a dismissal', async () => {
			await scene.write(VIOLIN);
			const [batch] = await scene.shop.receive();
			await dismiss(scene.shop.run, await firstId());
			await scene.shop.execute(batch);

			expect([scene.sent, await scene.waiting()]).toEqual([[], []]);
		});
	});

	describe('an automatic reply that has waited', () => {
		test.each(['confirmed', 'approved'])(
			'says the corrected price, and %s facts that stand cost no call',
			async (source) => {
				const { shop } = scene;
				const publish = async (price: number) => {
					if (source === 'approved') await approveFacts(shop.run, [OPEN, priceAt(price)]);
					shop.facts = source === 'approved' ? source : [OPEN, priceAt(price)];
				};
				await publish(2);
				await pause();
				await scene.write(COST, HOURS, BOTH);
				await scene.after(0);
				await publish(28);
				await resume();
				await scene.after(DAY);

				expect([scene.sent, shop.modelCalls]).toEqual([
					['c1 full $28', 'c2 full', 'c3 partial $28'],
					5,
				]);
			},
		);

		test('goes to a person once its fact has expired', async () => {
			scene.shop.facts = 'approved';
			await approveFacts(scene.shop.run, [OPEN, { text: priceAt(2), validUntil: '2026-01-05' }]);
			scene.shop.smtp.fault('END', { refuse: 451 });
			await scene.write(COST);
			await scene.after(0);
			await scene.after(DAY);

			expect([scene.sent, await scene.waiting()]).toEqual([['c1 acknowledgement'], [1]]);
		});

		test("says the customer's record as it is now", async () => {
			const { shop } = scene;
			const load = (total: string) => {
				const rows = [{ email: 'c1@example.com', total }];
				shop.factSheet = {
					records: { rows, ownerField: 'email', templates: ['Your order costs {total}.'] },
				};
			};
			shop.facts = [OPEN];
			load('$7');
			await pause();
			await scene.write(COST);
			await scene.after(0);
			load('$9');
			await resume();
			await scene.after(0);

			expect(scene.sent).toEqual(['c1 full $9']);
		});

		test('in a model\'s own words, which may say "today", holds for that day', async () => {
			const { shop } = scene;
			shop.drafting.draft = { wording: 'natural' };
			shop.gate.reviewer = async ({ sentences }) => reviewOf(sentences);
			shop.model = () => ({
				route: 'answer',
				asks: [{ ask: 'hours', facts: [OPEN] }],
				reply: OPEN,
			});
			shop.smtp.fault('END', { refuse: 451, times: 2 });
			await scene.write(HOURS);
			const calls = [];
			for (const wait of [0, HOUR, DAY]) calls.push((await scene.after(wait), shop.modelCalls));

			expect([calls, await scene.list()]).toMatchObject([
				[1, 1, 2],
				[{ state: 'sent', assurance: 'reviewed' }],
			]);
		});

		describe('while an approved fact is corrected', () => {
			const correct = () => approveFacts(scene.shop.run, [priceAt(28)]);
			beforeEach(async () => {
				scene.shop.facts = 'approved';
				await approveFacts(scene.shop.run, [priceAt(2)]);
			});

			test('between the gate and Send Reply is drafted anew', async () => {
				const { batch, items } = await begin(COST);
				await settle(scene.shop.run, batch, true);
				await correct();

				expect(await scene.shop.send(items[0])).toMatchObject({ reason: 'factsChanged' });
				expect([await scene.after(2 * SECOND), scene.sent]).toEqual([['sent'], ['c1 full $28']]);
			});

			test('between Draft Reply and the gate is drafted anew', async () => {
				const { shop } = scene;
				shop.smtp.fault('END', { refuse: 451 });
				await scene.write(COST);
				await scene.after(0);
				shop.now += MINUTE;
				const [{ arrivals }] = await shop.receive();
				const gate = await shop.plan(arrivals[0].mail);
				await correct();

				await expect(gate()).rejects.toMatchObject({ code: 'changedMeanwhile' });
				expect([await scene.after(LEASE), scene.sent]).toEqual([['sent'], ['c1 full $28']]);
			});

			test('as a suggestion is made anew, and is not taken unchanged from an old card', async () => {
				scene.shop.gate.gate = { holdPartial: true };
				const old = (await begin(BOTH)).items[1];
				await correct();
				await scene.after(LEASE);

				expect(scene.shop.handed[0].card?.suggestion).toContain('$28');
				expect((await scene.review(old, old.card?.suggestion)).review).toMatchObject({
					reason: 'stale',
				});
				expect((await scene.review(old)).review).toMatchObject({ status: 'approved' });
			});
		});

		test('is not left behind by a pause that ends while it is being deferred', async () => {
			const { shop } = scene;
			const { items } = await begin(HOURS);
			await pause();
			const { transaction } = shop.store;
			jest.spyOn(shop.store, 'transaction').mockImplementationOnce(async (...given) => {
				await resume();
				return await transaction.apply(shop.store, given);
			});

			expect(await shop.send(items[0])).toMatchObject({ reason: 'paused' });
			expect(await scene.after(MINUTE)).toEqual(['sent']);
		});
	});

	describe('the model', () => {
		test('that refuses one mail sends it to a person at once, and spares its batch', async () => {
			scene.shop.model = ({ uid }) => {
				if (uid === 2) throw new ModelRefusal('modelRefused', 'Filtered.');
				return undefined;
			};
			await scene.write(HOURS, HOURS, HOURS);
			await scene.after(0);

			expect(scene.sent).toEqual(['c1 full', 'c2 acknowledgement', 'c3 full']);
			expect(await scene.list('forPerson')).toMatchObject([{ uid: 2, reason: 'modelRefused' }]);
		});

		test('is left alone for as long as a 429 asks, also by new mail', async () => {
			const { shop } = scene;
			shop.model = () => Promise.reject(new ModelOutage('Status 429.', 5 * MINUTE));
			await scene.write(HOURS);
			await scene.after(0);
			shop.model = undefined;
			await scene.write(HOURS);
			await scene.after(0);

			expect([await scene.after(5 * MINUTE - 2 * SECOND), shop.modelCalls]).toEqual([[], 1]);
			expect(await scene.after(SECOND)).toEqual(['sent', 'sent']);
		});

		test('that is down for half an hour leaves the mail to a person, and the cause is told', async () => {
			const { shop } = scene;
			shop.model = () => Promise.reject(new ModelOutage('No answer (status 503).'));
			await scene.write(HOURS);
			await scene.after(0);
			for (let minutes = 1; minutes < 30; minutes++) await scene.after(MINUTE);
			expect(await scene.list()).toMatchObject([
				{ state: 'waiting', fault: 'No answer (status 503).' },
			]);
			expect((await scene.alarms()).executionsFailing).toContain('status 503');

			expect(await scene.after(MINUTE)).toEqual(['sent', 'held']);
			expect(await scene.list('forPerson')).toMatchObject([{ reason: 'modelDown' }]);
			expect((await scene.alarms()).modelDown).toContain('status 503');
		});

		test('has a daily limit, past which mail goes to a person with an alarm', async () => {
			scene.shop.drafting.maxCallsPerDay = 2;
			await scene.write(HOURS, HOURS, HOURS, HOURS);

			expect([await scene.after(0), scene.shop.modelCalls]).toEqual([
				['sent', 'sent', 'held', 'held'],
				2,
			]);
			expect(Object.keys(await scene.alarms())).toEqual(['modelLimit']);
			await scene.write(HOURS);
			expect(await scene.after(DAY + HOUR)).toEqual(['sent']);
		});
	});

	test('acknowledgements cannot crowd out answers', async () => {
		const caps = { perCorrespondent: 5, overall: 2 };
		await scene.write(VIOLIN, VIOLIN, VIOLIN, HOURS, HOURS);
		await scene.after(0, { caps });

		expect(scene.sent).toEqual(['c1 acknowledgement', 'c2 acknowledgement', 'c4 full', 'c5 full']);
	});

	describe('a partial answer', () => {
		test('that the server rejects is not shown as sent, and all of the mail goes to a person', async () => {
			scene.shop.smtp.fault('END', { refuse: 550 });
			await scene.write(BOTH);
			await scene.after(0);
			await scene.after(0);

			const { card } = scene.shop.handed[1];
			expect(card?.text).toContain('could not be sent, so all of it is open');
			expect(card?.text).not.toMatch(/sent to them/i);
			expect(card?.suggestion).toContain('$2');
			expect(await scene.list('forPerson')).toMatchObject([
				{ state: 'rejected', route: 'person', reason: 'partNotSent' },
			]);
		});

		test('is followed by the rest once its fact has been added, and by nothing more', async () => {
			const { shop } = scene;
			await scene.write(BOTH);
			await scene.after(0);
			const [{ id, waitingSince }] = await scene.list();
			await replay(shop.run, id);
			expect(await scene.after(HOUR)).toEqual(['held']);
			expect(await scene.list('forPerson')).toMatchObject([{ state: 'sent', waitingSince }]);

			shop.facts = [priceAt(2), VIOLINS];
			await replay(shop.run, id);

			expect([await scene.after(0), await scene.waiting()]).toEqual([['sent'], []]);
			expect(await replay(shop.run, id)).toMatchObject({ reason: 'alreadyAnswered' });
		});
	});

	test('every pause is announced, with how many wait, and a footer is allowed without typing it', async () => {
		const { shop } = scene;
		const footer = addFooter('Scanned by the gateway.\nRegistered in Leith.');
		shop.smtp.onMessage = ({ raw }) =>
			shop.mailbox.deliver(footer(raw), { folder: 'Sent', date: new Date(shop.now) });
		const readBack = async () =>
			(await readBackUnverified(shop.run, fromSent(shop.run))).map(({ verdict }) => verdict);
		shop.trigger.batchSize = 1;
		await scene.write(HOURS, HOURS, HOURS);
		for (const waiting of [2, 1]) {
			await resume();
			for (const batch of await shop.receive()) await shop.execute(batch).then(readBack);
			expect((await scene.alarms()).pausedByReadback).toContain(`Replies that wait: ${waiting}`);
		}

		await allowFooter(shop.run, await firstId());
		await resume();
		await scene.after(0);

		expect([await readBack(), await scene.alarms()]).toEqual([['match'], {}]);
	});

	test.each([
		['half its rows', (facts: string[]) => facts.slice(0, 5)],
		['a login page', () => ['Sign in to continue.', 'Forgot your password?']],
	])(
		'a source that suddenly gives %s raises an alarm, and new prices do not',
		async (_, shrink) => {
			const { shop } = scene;
			const prices = (from: number) =>
				Array.from({ length: 10 }, (_, at) => `Item ${at} is $${from + at}.`);
			shop.factSheet = { isFetched: true };
			const alarms = [];
			for (shop.facts of [prices(1), prices(2), shrink(prices(2))]) {
				await scene.write(HOURS);
				await scene.after(0);
				alarms.push((await scene.alarms()).sourceShrank);
			}

			expect(alarms).toEqual([undefined, undefined, expect.stringContaining('It had 10 facts')]);
		},
	);

	describe('mail that a person has answered by hand', () => {
		test('during a pause ends as answered, and leaves the waiting list at once', async () => {
			await pause();
			await scene.write(HOURS, BOTH);
			await scene.after(0);
			await Promise.all([1, 2].map(answerByHand));
			expect(await scene.waiting()).toEqual([]);
			await resume();
			await scene.after(0);

			expect([await scene.shop.states(), scene.sent]).toEqual([['answered', 'answered'], []]);
		});

		test('after a rejection asks for no attention, and is not replayed', async () => {
			scene.shop.smtp.fault('RCPT', { refuse: 550 });
			await scene.write(HOURS);
			await scene.after(0);
			await answerByHand(1);

			expect(await replay(scene.shop.run, await firstId())).toMatchObject({
				reason: 'answeredMeanwhile',
			});
			expect([await scene.alarms(), await scene.shop.states()]).toEqual([{}, ['answered']]);
		});
	});

	test("after an erasure no nameless row waits, and a person's reply leaves no trace on the retry", async () => {
		const { run } = scene.shop;
		await pause();
		await scene.write(VIOLIN, VIOLIN);
		await scene.after(0);
		await scene.shop.reply(await firstId(), PERSONS_TEXT);
		for (const n of [1, 2]) await erase(run, [run.mailbox], `c${n}@example.com`);
		expect(await scene.waiting()).toEqual([]);

		await resume();
		await scene.after(0);
		expect(await scene.list('forPerson')).toMatchObject([{ uid: 1, address: 'c***@example.com' }]);
	});

	test('List passes on no subject as a formula', async () => {
		await scene.write({ subject: '=HYPERLINK(A1)' });
		await scene.after(0);

		expect((await scene.list())[0].subject).toMatch(/^'=/);
	});
}

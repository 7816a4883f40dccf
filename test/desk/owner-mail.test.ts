import '../quick-keys';
import { DAY, MINUTE } from '../../src/duration';
import { raiseAlarms } from '../../src/flows/receive/alarms';
import { question } from '../../testkit';
import { chain, node } from '../../testkit/engine';
import { ANSWER } from '../../testkit/scripted-model';
import { eachDesk } from './each-desk';
import type { DeskHarness } from './harness';

let desk: DeskHarness;
const { skip, sent } = eachDesk((each) => (desk = each));

const OWNER = 'owner@example.net';
const notifying = (notify: string) => ({ desk: { options: { notify } } });

/** The mails to the owner, after these have come and a sweep has ended. */
async function subjectsAfter(...mails: Buffer[]) {
	await desk.receive(...mails);
	await raiseAlarms(await desk.run(), () => undefined);
	return (await sent()).filter(({ to }) => to[0] === OWNER).map(({ subject }) => subject);
}

async function digest() {
	const workflow = chain(node('Ledger', 'replyLedger', { operation: 'digest' }));
	return (await desk.chain.load(workflow).run()).json('Ledger')[0];
}

test('the owner hears of waiting mail once, and again after a look or a day', async () => {
	await desk.publish(notifying(OWNER));
	expect(await subjectsAfter(question(1))).toEqual(['Safe Reply: 1 mail is waiting for you']);
	const [mail] = await sent();
	expect(mail.text).toContain(`\n${desk.url}\n`);
	expect(mail.replyTo?.text).toBe(OWNER);
	expect(desk.chain.smtp.messages[0].raw.toString()).not.toMatch(/c1@|Question|Customer|parking/);

	expect(await subjectsAfter(question(2))).toHaveLength(1);
	await desk.logIn();
	expect(await subjectsAfter()).toHaveLength(1);
	expect((await subjectsAfter(question(3))).at(-1)).toContain('3 mails are');
	skip(DAY);
	expect(await subjectsAfter()).toHaveLength(3);
});

test('an alarm is told in one mail, also while sending is paused', async () => {
	desk.chain.model.plan = ANSWER;
	await desk.publish(notifying(OWNER));
	await (await (await desk.logIn()).open('?view=activity')).press('Pause');

	expect(await subjectsAfter(question(1))).toEqual(['Safe Reply: something needs your attention']);

	expect((await sent())[0].text).toMatch(/Sending is paused[^]*\?view=activity/);
	expect(await desk.chain.inbox.folders()).not.toContain('Safe Reply Review');
});

test.each([
	[
		'is sent to this very mailbox',
		() => (desk.chain.smtp.onMessage = ({ raw }) => desk.chain.inbox.deliver(raw)),
	],
	[
		'is filed there, since the credential may not send',
		() => (desk.chain.credential.grants = ['read', 'draft']),
	],
	[
		'is filed there, since the server refuses it',
		() => desk.chain.smtp.fault('RCPT', { refuse: 550 }),
	],
])('a mail to the owner that %s counts nowhere', async (_, arrange) => {
	arrange();
	await desk.publish({
		...notifying(OWNER),
		gate: { options: { replyToSenders: '@example.org' } },
	});

	await subjectsAfter(question(1));
	await desk.receive();

	const [, note, ...more] = await desk.chain.inbox.messages();
	expect([note.raw.toString(), more]).toEqual([expect.stringContaining('1 mail is waiting'), []]);
	expect(await digest()).toMatchObject({ received: 1, waiting: { forPerson: 1 }, link: desk.url });
	expect((await (await desk.logIn()).open('?view=aside')).text).toContain('Nothing is set aside');
	expect(desk.chain.model.drafts).toHaveLength(1);
});

test('a mail that reached nobody is tried again, and not at every sweep', async () => {
	desk.chain.credential.grants = ['read', 'send'];
	desk.chain.smtp.fault('RCPT', { refuse: 451, times: 1 });
	await desk.publish(notifying(OWNER));

	expect(await subjectsAfter(question(1))).toEqual([]);
	expect(await subjectsAfter()).toEqual([]);
	skip(15 * MINUTE);
	expect(await subjectsAfter()).toHaveLength(1);
});

test('nothing links to a Desk that is unpublished, or whose mailbox login fails', async () => {
	await desk.publish(notifying(OWNER));

	await desk.hook('delete');
	expect((await digest()).link).toBeNull();
	desk.credential.password = 'guessed';
	await desk.hook('create');
	expect((await digest()).link).toBeNull();
});

test('a Notify that is no address is refused when the workflow is published', async () => {
	await expect(desk.publish(notifying('a@example.net, b@example.net'))).rejects.toThrow(
		'Notify is not one plain email address',
	);
});

test("the owner's reply is not answered, also when it is written to the mailbox", async () => {
	await desk.publish(notifying(OWNER));
	await subjectsAfter(question(1));
	const [{ messageId, subject }] = await sent();
	desk.chain.model.plan = ANSWER;

	await desk.receive({
		from: OWNER,
		subject: `Re: ${subject}`,
		headers: { 'In-Reply-To': messageId! },
	});

	expect(await sent()).toHaveLength(1);
	expect(await digest()).toMatchObject({ received: 1, waiting: { forPerson: 1 } });
});

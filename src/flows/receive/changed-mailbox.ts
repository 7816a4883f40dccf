import type { Account } from '../../account/account';
import { OPEN } from '../../ledger/lifecycle';
import { askAboutName, mailboxState, noteLogin } from '../../ledger/mailboxes';
import { messagesIn } from '../../ledger/messages';
import { Problem } from '../../problem';
import {
	findWatermark,
	moveWatermark,
	type Watermark,
	watermarksOf,
} from '../../ledger/watermarks';
import { carryOver, likenessTo, loginKey, recogniseMailbox } from '../mailbox-name';
import { type MailboxRun, openMailbox, type Run } from '../run';
import { formerWatermarks, type Inbox, inboxOf, type InboxSettings, type Report } from './inbox';

const CARRIED_OVER: Report = {
	reason: 'mailboxRenamed',
	subject: 'The mailbox has a new host or user name',
	text: "The credential's host or user has changed, and leads to the same mailbox. Its records, its waiting mail and any pause were carried over.",
};

/** The trigger's inbox, with the records of its mailbox also where that has changed its name. */
export async function identifyInbox(
	run: Run,
	account: Account,
	trigger: string,
	settings: InboxSettings,
): Promise<Inbox> {
	const { store, actor } = run;
	const named = inboxOf(await openMailbox(run, account), trigger, settings);
	if (actor.manual) return named;
	const isKnown = (await watermarksOf(store.sql, named.mailbox)).length > 0;
	const inbox = isKnown ? named : inboxOf(await behindNewName(named), trigger, settings);

	const { login_key, asked_at } = await mailboxState(store.sql, inbox.mailbox);
	const login = loginKey(store, account);
	const renamed = inbox.mailbox !== named.mailbox;
	if (!renamed && login_key !== null && asked_at === null) return inbox;
	await store.transaction(actor, async (tx) => {
		await noteLogin(tx, inbox.mailbox, login);
		const watermark = renamed && (await findWatermark(tx.sql, inbox.id));
		if (watermark) await moveWatermark(tx.sql, watermark, { report: JSON.stringify(CARRIED_OVER) });
	});
	return inbox;
}

async function behindNewName(inbox: Inbox): Promise<MailboxRun> {
	const { store, actor, mailbox, settings } = inbox;
	const [former] = await formerWatermarks(store, inbox);
	if (!former) return await recogniseMailbox(inbox);
	const likeness = await likenessTo(inbox, former);
	const { changedMailbox = 'ask' } = settings;
	if (likeness === 'same' || changedMailbox === 'same')
		return await carryOver(inbox, former.mailbox);
	if (changedMailbox === 'other' || (likeness === 'other' && (await isAtRest(inbox, former)))) {
		return await recogniseMailbox(inbox);
	}
	await store.transaction(actor, (tx) => askAboutName(tx, mailbox));
	throw new Problem(
		'mailboxChanged',
		"The credential's host or user has changed, and the Inbox Trigger cannot tell whether this is the mailbox that it last read. It receives nothing until you set its option Changed Mailbox, or change the credential back.",
	);
}

/** Nothing would be lost by leaving it: no pause, and no mail that waits. */
async function isAtRest({ store }: Inbox, { mailbox }: Watermark): Promise<boolean> {
	const { paused_at } = await mailboxState(store.sql, mailbox);
	return paused_at === null && !(await messagesIn(store.sql, mailbox, OPEN)).length;
}

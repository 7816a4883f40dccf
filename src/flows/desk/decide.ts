// What a person decides about mail. Each decision leaves a row with their pseudonym.
import { assertAllowed } from '../../account/grants';
import type { EVENTS } from '../../audit/events';
import { batchesOf } from '../../batches';
import { bringBack } from '../../ledger/bring-back';
import { acceptDifference, dismissMessage } from '../../ledger/corrections';
import { isWaiting, waitingMails } from '../../ledger/lists';
import { mailboxState } from '../../ledger/mailboxes';
import { aboutMessage, type Message, messagesIn } from '../../ledger/messages';
import { changedReplies, isOpen, repliesTo } from '../../ledger/replies';
import { Problem } from '../../problem';
import { pseudonymsOf } from '../../store/correspondents';
import type { Transaction } from '../../store/store';
import { allow } from '../allow-lists';
import { removeOutdatedDrafts } from '../drafts/remove-drafts';
import { allowFooter, messageIn, replayIn, resolveUncertain } from '../ledger/corrections';
import { pauseSending, resumeSending } from '../ledger/pause';
import { noteHandAnswers } from '../ledger/views';
import { pseudonymOf } from '../person';
import type { MailboxRun } from '../run';
import { readStoredMail } from './mail';

/** A run on behalf of someone who has logged in. */
export interface PersonsRun extends MailboxRun {
	person: string;
}

type Deed = (typeof EVENTS)['desk']['outcomes'][number];

/** Conditions on `messages m`. A replay would lift a hold, and so leaves such mail out. */
const heldFor = (...rules: string[]): string => {
	const tests = rules.map((rule) => `reasons = '${rule}'`);
	return `hold IS NULL AND author <> 'person' AND state = 'settled' AND (${tests.join(' OR ')})`;
};
export const LACKS_FACT = heldFor('notCovered', 'noFacts', 'unconfirmed');
const LACKED_MODEL = heldFor('modelDown', 'modelLimit', 'modelRefused', 'promptCut');

const REPLAYS_PER_TRANSACTION = 50;

function note(
	tx: Transaction,
	run: PersonsRun,
	outcome: Deed,
	message?: Message,
	messages?: number,
): void {
	const about = message ? aboutMessage(message) : { mailbox: run.mailbox };
	tx.audit({
		event: 'desk',
		outcome,
		details: { reviewer: pseudonymOf(tx, run.person), messages },
		about,
	});
}

/** For a flow with a transaction of its own. */
function noteAfter(run: PersonsRun, deed: Deed, id?: string): Promise<void> {
	return run.store.transaction(run.actor, async (tx) =>
		note(tx, run, deed, id ? await messageIn(tx, run.mailbox, id) : undefined),
	);
}

function onMessage<T>(
	run: PersonsRun,
	id: string,
	work: (tx: Transaction, message: Message) => Promise<T>,
): Promise<T> {
	return run.store.transaction(run.actor, async (tx) => {
		const message = await messageIn(tx, run.mailbox, id);
		assertAllowed(run.account.permissions, 'desk.decide', message);
		return await work(tx, message);
	});
}

function dealtWith(): Problem {
	return new Problem(
		'dealtWith',
		'This mail has been dealt with meanwhile, so nothing was changed.',
	);
}

export async function dismissMail(run: PersonsRun, id: string): Promise<void> {
	await onMessage(run, id, async (tx, message) => {
		// A late dismissal must not cancel a colleague's reply that is on its way.
		const isUnderWay = (await repliesTo(tx.sql, message)).some(isOpen);
		if (isUnderWay || !(await isWaiting(tx.sql, message))) throw dealtWith();
		await dismissMessage(tx, message);
		const details = { reviewer: pseudonymOf(tx, run.person) };
		tx.audit({ event: 'review', outcome: 'dismissed', details, about: aboutMessage(message) });
	});
	await removeOutdatedDrafts(run);
}

export function bringMailBack(run: PersonsRun, id: string): Promise<void> {
	return onMessage(run, id, async (tx, message) => {
		if (!(await bringBack(tx, message))) throw dealtWith();
		note(tx, run, 'broughtBack', message);
	});
}

export function retryMail(run: PersonsRun, id: string): Promise<void> {
	return onMessage(run, id, async (tx, message) => {
		const replayed = (await isWaiting(tx.sql, message)) && (await replayIn(tx, run.mailbox, id));
		if (!replayed || replayed.state === 'refused') throw dealtWith();
		note(tx, run, 'replayed', message);
	});
}

/** Resolves to how many come again. */
async function retryAll(run: PersonsRun, find: () => Promise<{ id: string }[]>): Promise<number> {
	assertAllowed(run.account.permissions, 'desk.decide');
	await noteHandAnswers(run);
	let replayed = 0;
	for (const batch of batchesOf(await find(), REPLAYS_PER_TRANSACTION)) {
		await run.store.transaction(run.actor, async (tx) => {
			for (const { id } of batch)
				if ((await replayIn(tx, run.mailbox, id)).state !== 'refused') replayed++;
		});
	}
	if (replayed)
		await run.store.transaction(run.actor, (tx) => note(tx, run, 'replayed', undefined, replayed));
	return replayed;
}

export function retryWithNewFacts(run: PersonsRun): Promise<number> {
	return retryAll(run, () => waitingMails(run.store.sql, run.mailbox, LACKS_FACT));
}

/** The mail that a fault of the workflow or the model has kept from being answered. */
export function retryFailed(run: PersonsRun): Promise<number> {
	const { store, mailbox } = run;
	return retryAll(run, async () => [
		...(await messagesIn(store.sql, mailbox, ['failed', 'pending'])).filter(({ hold }) => !hold),
		...(await waitingMails(store.sql, mailbox, LACKED_MODEL)),
	]);
}

/** Lists the mail's sender as the owner's own web form, and has its waiting mail come again. */
export async function listForm(run: PersonsRun, id: string): Promise<number> {
	const { store, mailbox } = run;
	const { mail, mayBeForm } = await readStoredMail(run, id);
	if (!mail || !mayBeForm) throw dealtWith();
	await onMessage(run, id, async (tx, message) => {
		await allow(tx, mailbox, 'forms', [mail.from.address]);
		note(tx, run, 'formListed', message);
	});
	return await retryAll(run, async () => {
		const visitors = await pseudonymsOf(store, [mailbox], mail.from.address);
		const mayHaveBeenHeld = `hold IS NULL AND author <> 'person'
			AND (notice IS NOT NULL OR reasons LIKE '%replyToDiffers%')`;
		const held = await waitingMails(store.sql, mailbox, mayHaveBeenHeld);
		return held.filter(({ correspondent }) => visitors.includes(correspondent));
	});
}

/** Stopping needs no more than the Reply Ledger asks for it. */
export async function pause(run: PersonsRun): Promise<void> {
	await pauseSending(run);
	await noteAfter(run, 'paused');
}

export async function resume(run: PersonsRun): Promise<void> {
	assertAllowed(run.account.permissions, 'desk.decide');
	await resumeSending(run);
	await noteAfter(run, 'resumed');
}

/** True if that was the last cause of a readback's pause, which then ends. */
export async function allowFooterOf(run: PersonsRun, id: string): Promise<boolean> {
	const { store, mailbox } = run;
	assertAllowed(run.account.permissions, 'desk.decide');
	await allowFooter(run, id);
	await noteAfter(run, 'footerAllowed', id);
	const { paused_by } = await mailboxState(store.sql, mailbox);
	if (paused_by !== 'readback' || (await changedReplies(store, mailbox)).length) return false;
	await resume(run);
	return true;
}

export function acceptChange(run: PersonsRun, id: string): Promise<void> {
	return onMessage(run, id, async (tx, message) => {
		for (const reply of await repliesTo(tx.sql, message))
			if (reply.verdict === 'differs') await acceptDifference(tx, reply);
		note(tx, run, 'changeAccepted', message);
	});
}

export async function settle(
	run: PersonsRun,
	id: string,
	outcome: 'sent' | 'notSent',
): Promise<void> {
	assertAllowed(run.account.permissions, 'desk.decide');
	await resolveUncertain(run, id, outcome);
	await noteAfter(run, outcome === 'sent' ? 'settledSent' : 'settledNotSent', id);
}

import { assertAllowed } from '../../account/grants';
import { dayOf } from '../../facts/dates';
import { addUsage } from '../../ledger/usage';
import type { Model } from '../../model/model';
import { bodyOf } from '../../outgoing/reply';
import { mailOfQuestion } from '../../reply/check-mail';
import { inquiryOf } from '../../reply/inquiry';
import { answer } from '../../reply/pipeline';
import type { Verdict } from '../../reply/verdict';
import { findChain } from '../chain';
import { currentSheet } from '../reply/facts';
import { metered, noUsage } from '../reply/meter';
import type { MailboxRun } from '../run';

/** The reply that a mail with these words would get. The one model both writes and reviews. */
export async function tryQuestion(
	{ store, actor, account, mailbox }: MailboxRun,
	question: string,
	model: Model,
	timeZone: string,
): Promise<Verdict> {
	assertAllowed(account.permissions, 'desk.view');
	const chain = await findChain(store, mailbox);
	const today = dayOf(new Date(store.now), timeZone);
	const inquiry = inquiryOf({
		mail: { ...mailOfQuestion(question), answerAs: account.addresses[0] },
		sheet: await currentSheet(store, mailbox, today),
		settings: chain?.reply ?? {},
		today,
	});
	const usage = noUsage();
	try {
		const counted = metered(model, usage);
		const verdict = await answer(inquiry, counted, counted);
		return { ...verdict, reply: verdict.reply && bodyOf(verdict.reply, chain?.additions) };
	} finally {
		await store.transaction(actor, (tx) => addUsage(tx, mailbox, undefined, usage));
	}
}

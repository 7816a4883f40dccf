import { assertAllowed } from '../../guard/grants';
import { Problem } from '../../problem';
import type { CompareOptions } from '../../readback/comparison';
import { pause } from '../ledger/pause';
import type { MailboxRun } from '../run';
import { type Expectation, inspect } from './inspect';
import { readbackEvent, type ReadbackResult, type ReadbackSettings } from './result';

/** A message that another node has just sent. An empty `to` or `subject` is not checked. */
export interface SentElsewhere {
	messageId: string;
	body: string;
	html?: string;
	format: 'text' | 'html';
	to: string;
	subject: string;
}

export async function readBackMessages(
	run: MailboxRun,
	messages: SentElsewhere[],
	settings: ReadbackSettings,
): Promise<ReadbackResult[]> {
	const { store, actor, mailbox } = run;
	const operation = 'sentReadback.message';
	assertAllowed(run.account.permissions, operation);
	const expectations = messages.map((message) => expectationOf(message, store.now));
	const results = await inspect(expectations, settings, operation);
	await store.transaction(actor, async (tx) => {
		for (const result of results) tx.audit({ ...readbackEvent(result), about: { mailbox } });
		const differs = results.some(({ verdict }) => verdict === 'differs');
		if (differs && settings.pauseOnDifference) await pause(tx, mailbox, 'readback');
	});
	return results;
}

function expectationOf(message: SentElsewhere, now: number): Expectation {
	const { messageId, format, ...approved } = message;
	if (!/[^<>\s]/.test(messageId)) {
		throw new Problem(
			'noMessageId',
			'There is no Message-ID to look for. After Send Email, set it to {{ $json.messageId }}.',
		);
	}
	const skip: CompareOptions['skip'] = [];
	if (!approved.to) skip.push('recipients');
	if (!approved.subject) skip.push('subject');
	return { ids: [messageId], sentAt: now, approved, options: { format, skip } };
}

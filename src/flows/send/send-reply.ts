import { assertAllowed } from '../../account/grants';
import { aboutDecision, type Decision, findDecision } from '../../ledger/decisions';
import { assertPlainAddress, type Reply } from '../../outgoing/reply';
import { draftOn } from '../../reply/draft';
import { composeMessage } from '../../smtp/mime';
import { newId } from '../../store/cipher';
import { findFiles } from '../../store/files';
import { proveAccess, trySmtpLogin } from '../access';
import { fileDraft } from '../drafts/file-draft';
import { onMailboxOf } from '../mailbox-name';
import type { MailboxRun } from '../run';
import { type SendBatch, withSendBatch } from './batch';
import { sendLive } from './live';
import { approvalObstacle, liveObstacle, obstacle, type Presented } from './obstacles';
import type { Obstacle, SendResult, SendSettings } from './result';
import { turnDown } from './turn-down';

/** Where an item stands in one run of the node. */
export interface Turn {
	/** The same when Retry On Fail runs the node again, and different for any other item or run. */
	id?: string;
	batch: SendBatch;
}

/** Sends the stored approval that the item names, and nothing from the item itself. */
export async function sendReply(
	named: MailboxRun,
	item: object,
	settings: SendSettings,
	turn?: Turn,
): Promise<SendResult> {
	if (!turn) return await withSendBatch((batch) => sendReply(named, item, settings, { batch }));
	const { store, actor, account } = named;
	const { mode, witness } = settings;
	const operation = `sendReply.${mode}`;
	assertAllowed(account.permissions, operation);
	if (witness) {
		assertPlainAddress(witness, 'The Witness Address');
		assertAllowed(account.permissions, operation, { recipient: witness });
	}

	const presented: Presented = {
		gate: (item as Pick<Presented, 'gate'>).gate,
		draft: draftOn(item),
	};
	const id = presented.gate?.approvalId;
	const decision = typeof id === 'string' ? await findDecision(store, id) : null;
	const run = await onMailboxOf(named, decision?.message);
	const refuse = (why: Obstacle): Promise<SendResult> =>
		store.transaction(actor, (tx) => turnDown(tx, run, { decision, settings }, why));

	const unfit = approvalObstacle(run, presented, decision, operation);
	if (unfit || !decision?.text) return await refuse(unfit ?? obstacle('unknownApproval'));
	const { reply } = decision.text;
	if (mode === 'dryRun') return await dryRun(run, decision, reply, settings);
	if (mode === 'draft') return await draft(run, decision, reply);

	const { message } = decision;
	if (!message || decision.test || actor.manual) return await refuse(obstacle('testItem'));
	const claimant = turn.id && `${decision.id} ${turn.id}`;
	return await sendLive(run, { decision, message, reply, settings, claimant }, turn.batch);
}

async function dryRun(
	run: MailboxRun,
	decision: Decision,
	reply: Reply,
	settings: SendSettings,
): Promise<SendResult> {
	const { store, actor, account } = run;
	await proveAccess(account, 'sendReply.dryRun');
	const origin = {
		from: account.from,
		id: newId(),
		date: new Date(store.now),
		automatic: true,
		byPerson: decision.author === 'person',
	};
	const { raw } = await composeMessage(reply, origin, await findFiles(store, reply.files));
	const blocked =
		decision.message && (await liveObstacle(store, decision.message, reply.to, settings, decision));
	const details = { bodyBytes: Buffer.byteLength(reply.body) };
	const about = aboutDecision(run.mailbox, decision);
	const hindrances = [(await trySmtpLogin(account))?.message, blocked?.detail].filter(Boolean);
	await store.audit(actor, { event: 'send', outcome: 'dryRun', details, about });
	return {
		status: 'dryRun',
		mode: 'dryRun',
		reason: 'dryRun',
		detail: hindrances.length
			? `Dry run: nothing was sent, and a live run would not send it either. ${hindrances.join(' ')}`
			: 'Dry run: nothing was sent. Set Mode to Live to send it.',
		raw: raw.toString(),
	};
}

async function draft(run: MailboxRun, decision: Decision, reply: Reply): Promise<SendResult> {
	const about = aboutDecision(run.mailbox, decision);
	const { status, reason, detail } = await fileDraft(run, { reply, about, decision });
	return status === 'filed'
		? { status: 'drafted', mode: 'draft', reason: 'drafted', detail }
		: { status: 'refused', mode: 'draft', reason, detail };
}

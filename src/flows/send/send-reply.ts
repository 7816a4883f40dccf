import { assertAllowed } from '../../guard/grants';
import { assertPlainAddress, type Reply } from '../../mail/compose';
import { composeMessage } from '../../smtp/mime';
import { newId } from '../../store/cipher';
import { openSealed } from '../../store/correspondents';
import { type Decision, findDecision } from '../../store/decisions';
import { repliesTo, type SentText } from '../../store/replies';
import { proveAccess } from '../access';
import { draftOn } from '../approve';
import { fileDraft } from '../mailbox/file-draft';
import type { MailboxRun } from '../run';
import { sendLive } from './live';
import {
	approvalObstacle,
	liveObstacle,
	obstacle,
	type Presented,
	standingObstacle,
} from './obstacles';
import { type Approved, CONNECTION_LOST } from './record';
import {
	aboutDecision,
	type Obstacle,
	type SendResult,
	type SendSettings,
	type Turn,
} from './result';
import { turnDown } from './turn-down';

/** Sends the stored approval that the item names, and nothing from the item itself. */
export async function sendReply(
	run: MailboxRun,
	item: object,
	settings: SendSettings,
	turn: Turn = { outages: [] },
): Promise<SendResult> {
	const { store, actor, account } = run;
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
	const refuse = (why: Obstacle): Promise<SendResult> =>
		store.transaction(actor, (tx) => turnDown(tx, run, { mode, decision }, why));

	const unfit = approvalObstacle(run, presented, decision, operation);
	if (unfit || !decision?.text) return await refuse(unfit ?? obstacle('unknownApproval'));
	const { reply } = decision.text;
	if (mode === 'dryRun') return await dryRun(run, decision, reply, settings);
	if (mode === 'draft') return await draft(run, decision, reply);

	const { message } = decision;
	if (!message) return await refuse(obstacle('testItem'));
	const approved = { decision, message, reply, claimant: turn.id && `${decision.id} ${turn.id}` };
	// Checked again with the claim; this spares a connection for a reply that cannot go.
	const blocked = await standingObstacle(store, message, settings);
	if (blocked) return (await earlierResult(run, approved)) ?? (await refuse(blocked));
	return await sendLive(run, approved, settings, turn.outages);
}

/** Retry On Fail throws away what the node had put out, so an item that it had sent says so again. */
async function earlierResult(
	{ store, mailbox }: MailboxRun,
	{ message, claimant }: Approved,
): Promise<SendResult | null> {
	const rows = await repliesTo(store.sql, mailbox, [message.fingerprint]);
	const [text] = await openSealed<SentText>(store, rows);
	if (!claimant || text?.claimant !== claimant) return null;
	const [{ id, state, witness }] = rows;
	const known = { mode: 'live', replyId: id, messageId: text.messageIds[0] } as const;
	return state === 'sent'
		? { status: 'sent', ...known, witnessed: witness === 1 }
		: { status: 'uncertain', ...known, ...CONNECTION_LOST };
}

async function dryRun(
	run: MailboxRun,
	decision: Decision,
	reply: Reply,
	settings: SendSettings,
): Promise<SendResult> {
	const { store, actor, account } = run;
	await proveAccess(account, 'sendReply.dryRun');
	const origin = { from: account.from, id: newId(), date: new Date(store.now), automatic: true };
	const { raw } = await composeMessage(reply, origin);
	const blocked =
		decision.message && (await liveObstacle(store, decision.message, reply.to, settings));
	const details = { bodyBytes: Buffer.byteLength(reply.body) };
	const about = aboutDecision(run, decision);
	await store.audit(actor, { event: 'send', outcome: 'dryRun', details, about });
	return {
		status: 'dryRun',
		mode: 'dryRun',
		reason: 'dryRun',
		detail: blocked
			? `Dry run: nothing was sent, and a live run would not send it either. ${blocked.detail}`
			: 'Dry run: nothing was sent. Set Mode to Live to send it.',
		raw: raw.toString(),
	};
}

async function draft(run: MailboxRun, decision: Decision, reply: Reply): Promise<SendResult> {
	const { status, reason, detail } = await fileDraft(run, {
		reply,
		fingerprint: decision.message?.fingerprint ?? null,
		about: aboutDecision(run, decision),
	});
	return status === 'filed'
		? { status: 'drafted', mode: 'draft', reason: 'drafted', detail }
		: { status: 'refused', mode: 'draft', reason, detail };
}

import { MINUTE, SECOND } from '../../duration';
import type { Decision } from '../../store/decisions';
import { changeMessage, comeAgain, findMessage } from '../../store/messages';
import type { Transaction } from '../../store/store';
import type { MailboxRun } from '../run';
import { aboutDecision, type Obstacle, type SendMode, type SendResult } from './result';

/** Each new attempt may cost a model call, and a cap does not lift in seconds. */
function leastWait({ reason }: Obstacle): number {
	return reason.endsWith('Cap') || reason === 'paused' ? 10 * MINUTE : 30 * SECOND;
}

/** Records that a reply did not go. After a temporary obstacle its message comes again. */
export async function turnDown(
	tx: Transaction,
	run: MailboxRun,
	{ mode, decision, smtpCode }: { mode: SendMode; decision: Decision | null; smtpCode?: number },
	obstacle: Obstacle,
): Promise<SendResult> {
	const { reason, detail, temporary } = obstacle;
	const about = aboutDecision(run, decision);
	const message = about.message ? await findMessage(tx.sql, about.message) : null;
	const status = temporary ? 'deferred' : 'refused';
	tx.audit({ event: 'send', outcome: status, details: { reason, smtpCode }, about });
	if (!temporary) {
		if (message) await changeMessage(tx.sql, message.id, { outcome: 'refused', reason });
		return { status, mode, reason, detail };
	}
	const due = message && (await comeAgain(tx, message, reason, leastWait(obstacle)));
	return { status, mode, reason, detail, retryAt: due ? new Date(due).toISOString() : null };
}

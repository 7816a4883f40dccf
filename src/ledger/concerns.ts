import { HOUR, MINUTE } from '../duration';
import { count, one } from '../store/database';
import type { Reader } from '../store/store';
import { watermarksOf } from './watermarks';
import { type Cause, CAUSES } from './causes';
import { DEFERRALS, isDeferral, type MessageState, type Reason, REFUSALS } from './lifecycle';
import { mailboxState } from './mailboxes';
import { UNSETTLED } from './messages';
import { OVERDUE } from './rows';
import { hasMissedSweeps, replaces } from './triggers';
import { countWaiting } from './waiting';
import { conditionsOf } from './conditions';

/** Something that needs the owner. It is worked out from the state, and so ends with its cause. */
export interface Concern {
	cause: Cause;
	/** Null where there is nothing to count. */
	count: number | null;
	finding: string;
	/** What failed, or how many wait. It holds nothing of a mail. */
	detail?: string;
	nextStep: string;
}

/** `true` is a cause with no number. */
type Found = Partial<Record<Cause, number | boolean>>;

/** By this attempt a message has failed for some minutes. */
const REPEATED_ATTEMPT = 4;

const PAUSES = {
	person: 'paused',
	readback: 'pausedByReadback',
	server: 'pausedByServer',
} as const;

const UNCLAIMED = `NOT EXISTS (SELECT 1 FROM replies r
	WHERE r.mailbox = messages.mailbox AND r.fingerprint = messages.fingerprint
	AND r.route = 'answer')`;

/** By then the node after Review Reply would have sent it. */
const SENDING_TIME = 5 * MINUTE;

/** These refusals are no fault, or have an alarm of their own. */
const EXPECTED = ['colleagueInThread', 'laterForPerson', 'correspondentCap', 'rejectedBefore'];
const UNEXPECTED = Object.entries(REFUSALS)
	.filter(([reason, waitsFor]) => waitsFor === 'person' && !EXPECTED.includes(reason))
	.map(([reason]) => `'${reason}'`);

/** What has happened and needs no mending, such as a rejection, counts only from `since` on. */
export async function concernsOf(
	reader: Reader,
	mailbox: string,
	since: number,
	maxWait?: number,
): Promise<Concern[]> {
	const state = await mailboxState(reader.sql, mailbox);
	const conditions = await conditionsOf(reader, mailbox);
	const found: Found = {
		...Object.fromEntries(conditions.map(({ cause }) => [cause, true])),
		mailboxChanged: state.asked_at !== null,
		[PAUSES[state.paused_by ?? 'person']]: state.paused_at !== null,
		sentCopyFailed: state.copy_failed_at !== null && state.copy_failed_at >= since,
		waitingLong:
			maxWait !== undefined &&
			(await countWaiting(reader.sql, mailbox, 'forPerson', reader.now - maxWait)).count,
		...(await ofTriggers(reader, mailbox)),
		...(await ofOpenMessages(reader, mailbox)),
		...(await ofSettledMessages(reader, mailbox, since)),
		...(await ofReplies(reader, mailbox, since)),
	};
	const concerns: Concern[] = [];
	for (const cause of Object.keys(CAUSES) as Cause[]) {
		const [value, { finding, nextStep }] = [found[cause], CAUSES[cause]];
		if (!value) continue;
		const noted = conditions.find((it) => it.cause === cause)?.detail;
		const detail = noted ?? (await detailOf(reader, mailbox, cause));
		const count = value === true ? null : value;
		concerns.push({ cause, count, finding, ...(detail && { detail }), nextStep });
	}
	return concerns;
}

export function findingOf({ finding, count, detail }: Concern): string {
	if (detail) return `${finding}${count === null ? '' : `: ${count}`}. ${detail}`;
	return count === null ? `${finding}.` : `${finding}: ${count}`;
}

export function countPaused({ sql }: Reader, mailbox: string): Promise<number> {
	const waiting = `messages WHERE mailbox = ? AND ${UNSETTLED} AND state IN ('pending', 'deferred')`;
	return count(sql, `${waiting} AND reason IN ('paused', 'smtpSender')`, [mailbox]);
}

async function detailOf(reader: Reader, mailbox: string, cause: Cause): Promise<string | null> {
	if (cause.startsWith('paused'))
		return `Replies that wait: ${await countPaused(reader, mailbox)}.`;
	if (cause !== 'executionsFailing' && cause !== 'failed') return null;
	const latest = await one<{ fault: string }>(
		reader.sql,
		`SELECT fault FROM messages WHERE mailbox = ? AND ${UNSETTLED} AND fault IS NOT NULL
		AND state IN (${cause === 'failed' ? `'failed'` : `'running', 'pending'`})
		ORDER BY fault_at DESC LIMIT 1`,
		[mailbox],
	);
	return latest?.fault ?? null;
}

async function ofTriggers(reader: Reader, mailbox: string): Promise<Found> {
	const all = await watermarksOf(reader.sql, mailbox);
	const silent = all.filter((watermark) => hasMissedSweeps(reader, watermark));
	const missed = silent.filter((it) => !it.retired && !all.some((heir) => replaces(heir, it)));
	const behind = all.filter(
		(it) => !silent.includes(it) && it.seen_at - it.swept_at > Math.max(HOUR, 3 * it.sweep_every),
	);
	return { triggerStopped: missed.length, backlog: behind.length };
}

interface Group {
	state: MessageState;
	reason: Reason | null;
	messages: number;
	overdue: number;
	repeated: number;
}

async function ofOpenMessages({ sql, now }: Reader, mailbox: string): Promise<Found> {
	const groups = await sql.all<Group>(
		`SELECT state, reason, count(DISTINCT coalesce(fingerprint, id)) AS messages,
		count(*) FILTER (WHERE due_at < ?) AS overdue,
		count(*) FILTER (WHERE attempt >= ${REPEATED_ATTEMPT}) AS repeated
		FROM messages WHERE mailbox = ? AND ${UNSETTLED}
		AND state IN ('running', 'pending', 'deferred', 'failed') AND ${UNCLAIMED}
		GROUP BY state, reason`,
		[now - OVERDUE, mailbox],
	);
	const found: Partial<Record<Cause, number>> = {};
	const add = (cause: Cause, messages: number): void => {
		found[cause] = (found[cause] ?? 0) + messages;
	};
	for (const { state, reason, messages, overdue, repeated } of groups) {
		add('overdue', overdue);
		if (state === 'failed') add('failed', messages);
		else if (!isDeferral(reason)) add('executionsFailing', repeated);
		else if (reason === 'overallCap' || reason === 'smtpQuota') add(reason, messages);
		else if (DEFERRALS[reason] === 'attempt') add('sendsFailing', messages);
	}
	return found;
}

async function ofSettledMessages(
	{ sql, now }: Reader,
	mailbox: string,
	since: number,
): Promise<Found> {
	const forgotten = await count(
		sql,
		`messages WHERE mailbox = ? AND approval IS NOT NULL AND waiting_since IS NOT NULL
		AND approved_at < ? AND author = 'person' AND outcome = 'approved'
		AND state IN ('settled', 'failed') AND ${UNCLAIMED}`,
		[mailbox, now - SENDING_TIME],
	);
	const refused = await count(
		sql,
		`messages WHERE mailbox = ? AND waiting_since IS NOT NULL AND reason IS NOT NULL
		AND state = 'settled' AND outcome IN ('refused', 'drafted') AND reason IN (${UNEXPECTED.join(', ')})`,
		[mailbox],
	);
	return {
		unsent: forgotten + refused,
		migrated: await count(
			sql,
			`messages WHERE mailbox = ? AND hold = 'migrated' AND waiting_since IS NOT NULL`,
			[mailbox],
		),
		correspondentCap: await count(
			sql,
			`messages WHERE mailbox = ? AND reason = 'correspondentCap' AND waiting_since >= ?`,
			[mailbox, since],
		),
	};
}

async function ofReplies({ sql }: Reader, mailbox: string, since: number): Promise<Found> {
	// The last condition is spelled as in the index `replies_troubled`.
	const [found] = await sql.all<Found>(
		`SELECT count(*) FILTER (WHERE state = 'uncertain') AS uncertain,
		count(*) FILTER (WHERE state = 'rejected' AND claimed_at >= ?) AS rejected,
		count(*) FILTER (WHERE verdict = 'differs' AND claimed_at >= ?) AS differs
		FROM replies WHERE mailbox = ? AND dismissed = 0 AND author <> 'acknowledgement'
		AND (state IN ('uncertain', 'rejected') OR verdict = 'differs')`,
		[since, since, mailbox],
	);
	return found;
}

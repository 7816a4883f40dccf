import { HOUR } from '../../duration';
import { type Concern, concernsOf, findingOf } from '../../ledger/concerns';
import { mailboxState } from '../../ledger/mailboxes';
import { ledgerPages, type LedgerRow, type LedgerState } from '../../ledger/rows';
import { countWaiting } from '../../ledger/waiting';
import { type Activity, digestHtml } from '../../report/digest-html';
import { matchingRows, trailHead } from '../../store/trail';
import type { MailboxRun } from '../run';
import { ActivityCounts, type Contribution, contributionOf } from './activity';
import { type Counts, digestText, type Tally, waitingLines, type Wording } from './digest-text';
import { noteHandAnswers, viewed } from './views';

export type Digest = Tally & Wording & Activity & { html: string };

const COUNTED = ['outcomes', 'notices', 'routes', 'assurances', 'readback'] as const;

type Counted = (typeof COUNTED)[number];

type Keys = Record<Counted, string | null> & { outcomes: LedgerState; activity: Contribution };

/** How much a state says, where several workflows have read one message. Any other is 2. */
const WEIGHTS: Partial<Record<LedgerState, number>> = { handedOver: 0, handled: 1, failed: 3 };

function keysOf(row: LedgerRow): Keys {
	const { state, notice, route, assurance, verdict, unverifiable } = row;
	const isSent = state === 'sent';
	return {
		outcomes: state,
		notices: state === 'notice' ? notice : null,
		routes: route,
		assurances: isSent ? assurance : null,
		readback: isSent ? (verdict ?? (unverifiable ? 'unverifiable' : 'unverified')) : null,
		activity: contributionOf(row),
	};
}

async function messageCounts(
	{ store, mailbox }: MailboxRun,
	since: number,
	activity: ActivityCounts,
): Promise<Pick<Tally, 'received' | Counted>> {
	const counts: Record<Counted, Counts> = {
		outcomes: {},
		notices: {},
		routes: {},
		assurances: {},
		readback: {},
	};
	const count = (keys: Keys, step: number): void => {
		activity.count(keys.activity, step);
		for (const name of COUNTED) {
			const key = keys[name];
			if (key === null) continue;
			counts[name][key] = (counts[name][key] ?? 0) + step;
			if (!counts[name][key]) delete counts[name][key];
		}
	};
	const weight = ({ outcomes, routes }: Keys): number =>
		(WEIGHTS[outcomes] ?? 2) + (routes ? 0.5 : 0);
	const counted = new Map<string, Keys>();
	for await (const page of ledgerPages(store, mailbox, 'all', since)) {
		for (const row of page) {
			const [keys, earlier] = [keysOf(row), counted.get(row.fingerprint ?? row.id)];
			if (earlier && weight(earlier) >= weight(keys)) continue;
			if (earlier) count(earlier, -1);
			count(keys, 1);
			counted.set(row.fingerprint ?? row.id, keys);
		}
	}
	return { received: counted.size, ...counts };
}

async function ruleCounts({ store, mailbox }: MailboxRun, since: number): Promise<Counts> {
	const counts: Counts = {};
	const lastSeq = (await trailHead(store.sql))?.seq ?? 0;
	for await (const page of matchingRows(store.sql, { mailbox, since, events: ['gate'] }, lastSeq)) {
		for (const { details } of page) {
			const { rules = [], test } = JSON.parse(details) as { rules?: string[]; test?: boolean };
			for (const rule of test ? [] : rules) counts[rule] = (counts[rule] ?? 0) + 1;
		}
	}
	return counts;
}

async function waitingCounts({ store, mailbox }: MailboxRun): Promise<Tally['waiting']> {
	const { count, since } = await countWaiting(store.sql, mailbox, 'forPerson', store.now);
	const drafts = await countWaiting(store.sql, mailbox, 'approvedDrafts', store.now);
	return {
		forPerson: count,
		oldestHours: since && Math.floor((store.now - since) / HOUR),
		approvedDrafts: drafts.count,
	};
}

export function digest(
	run: MailboxRun,
	hours: number,
	timeZone: string = 'UTC',
	maxWaitHours: number = 24,
): Promise<Digest> {
	const { store, mailbox } = run;
	return viewed(run, 'replyLedger.digest', async () => {
		const since = store.now - hours * HOUR;
		await noteHandAnswers(run);
		const attention = await concernsOf(store, mailbox, since, maxWaitHours * HOUR);
		const open = (wanted: Concern['cause']): number =>
			attention.find(({ cause }) => cause === wanted)?.count ?? 0;
		const counts = new ActivityCounts(timeZone);
		const tally: Tally = {
			hours,
			...(await messageCounts(run, since, counts)),
			rules: await ruleCounts(run, since),
			open: { uncertain: open('uncertain'), failed: open('failed') },
			waiting: await waitingCounts(run),
			paused: (await mailboxState(store.sql, mailbox)).paused_at !== null,
			attention,
		};
		const activity = await counts.result(run);
		const findings = attention.map((it) => ({ finding: findingOf(it), nextStep: it.nextStep }));
		const html = digestHtml({
			...tally,
			...activity,
			attention: findings,
			waiting: waitingLines(tally.waiting),
		});
		return { ...tally, ...activity, ...digestText(tally), html };
	});
}

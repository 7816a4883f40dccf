import { HOUR } from '../../duration';
import { type Concern, concernsOf } from '../../ledger/concerns';
import { mailboxState } from '../../ledger/mailboxes';
import { ledgerPages, type LedgerRow, type LedgerState } from '../../ledger/rows';
import { matchingRows, trailHead } from '../../store/trail';
import type { MailboxRun } from '../run';
import { type Counts, digestText, type Tally, type Wording } from './digest-text';
import { viewed } from './views';

export type Digest = Tally & Wording;

const COUNTED = ['outcomes', 'notices', 'routes', 'assurances', 'readback'] as const;

type Keys = Record<(typeof COUNTED)[number], string | null> & { outcomes: LedgerState };

/** How much a state says, where several workflows have read one message. Any other is 2. */
const WEIGHTS: Partial<Record<LedgerState, number>> = { handedOver: 0, handled: 1, failed: 3 };

function keysOf({ state, notice, route, assurance, verdict, unverifiable }: LedgerRow): Keys {
	const isSent = state === 'sent';
	return {
		outcomes: state,
		notices: state === 'notice' ? notice : null,
		routes: route,
		assurances: isSent ? assurance : null,
		readback: isSent ? (verdict ?? (unverifiable ? 'unverifiable' : 'unverified')) : null,
	};
}

async function messageCounts(
	{ store, mailbox }: MailboxRun,
	since: number,
): Promise<Pick<Tally, 'received' | keyof Keys>> {
	const counts: Record<keyof Keys, Counts> = {
		outcomes: {},
		notices: {},
		routes: {},
		assurances: {},
		readback: {},
	};
	const count = (keys: Keys, step: number): void => {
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

export function digest(run: MailboxRun, hours: number): Promise<Digest> {
	const { store, mailbox } = run;
	return viewed(run, 'replyLedger.digest', async () => {
		const since = store.now - hours * HOUR;
		const attention = await concernsOf(store, mailbox, since);
		const open = (wanted: Concern['cause']): number =>
			attention.find(({ cause }) => cause === wanted)?.count ?? 0;
		const tally: Tally = {
			hours,
			...(await messageCounts(run, since)),
			rules: await ruleCounts(run, since),
			open: { uncertain: open('uncertain'), failed: open('failed') },
			paused: (await mailboxState(store.sql, mailbox)).paused_at !== null,
			attention,
		};
		return { ...tally, ...digestText(tally) };
	});
}

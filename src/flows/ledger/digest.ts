import { Denial } from '../../account/grants';
import { HOUR } from '../../duration';
import { type Concern, concernsOf, findingOf } from '../../ledger/concerns';
import { codesIn } from '../../ledger/decisions';
import { OWNER_SUBJECT, waitingMails, withoutOwnerMail } from '../../ledger/lists';
import { mailboxState } from '../../ledger/mailboxes';
import { ledgerPages, type LedgerRow, type LedgerState } from '../../ledger/rows';
import { usageSince } from '../../ledger/usage';
import { Problem } from '../../problem';
import { type Activity, digestHtml, failureHtml } from '../../report/digest-html';
import { proveAccess } from '../access';
import { findDesk } from '../desk-address';
import { auditFailure, type MailboxRun } from '../run';
import { ActivityCounts, type Contribution, contributionOf } from './activity';
import {
	type Counts,
	digestText,
	type Tally,
	usageLine,
	waitingLines,
	type Wording,
} from './digest-text';
import { noteHandAnswers, viewed } from './views';

export type Digest = Tally & Wording & Activity & { html: string };

/** It has nothing from the store, which only a login may see. */
export interface NoDigest extends Wording {
	html: string;
	attention: (Omit<Concern, 'cause'> & { cause: 'loginFailed' })[];
}

const OPERATION = 'replyLedger.digest';
const COUNTED = ['outcomes', 'notices', 'routes', 'rules', 'assurances', 'readback'] as const;

type Counted = (typeof COUNTED)[number];

/** The keys under which a message counts, with spaces between them. */
type Keys = Record<Counted, string | null> & { outcomes: LedgerState; activity: Contribution };

/** How much a state says, where several workflows have read one message. Any other is 2. */
const WEIGHTS: Partial<Record<LedgerState, number>> = { handedOver: 0, handled: 1, failed: 3 };

function keysOf(row: LedgerRow, waits: boolean): Keys {
	const { state, notice, route, reasons, assurance, verdict, unverifiable } = row;
	const isSent = state === 'sent';
	return {
		outcomes: state,
		notices: state === 'notice' ? notice : null,
		routes: route,
		rules: reasons,
		assurances: isSent ? assurance : null,
		readback: isSent ? (verdict ?? (unverifiable ? 'unverifiable' : 'unverified')) : null,
		activity: contributionOf(row, waits),
	};
}

/** The numbers of the digest and of the Desk. Each mail counts once, as it stands now. */
export async function figuresSince(
	run: MailboxRun,
	since: number,
	timeZone: string,
): Promise<Pick<Tally, 'received' | 'waiting' | 'usage' | Counted> & Activity> {
	const { store, mailbox } = run;
	const activity = new ActivityCounts(timeZone);
	const counts = Object.fromEntries(COUNTED.map((name) => [name, {}])) as Record<Counted, Counts>;
	const count = (keys: Keys, step: number): void => {
		activity.count(keys.activity, step);
		for (const name of COUNTED) {
			for (const key of codesIn(keys[name])) {
				counts[name][key] = (counts[name][key] ?? 0) + step;
				if (!counts[name][key]) delete counts[name][key];
			}
		}
	};
	const weight = ({ outcomes, routes }: Keys): number =>
		(WEIGHTS[outcomes] ?? 2) + (routes ? 0.5 : 0);

	const mails = await waitingMails(store.sql, mailbox);
	const waiting = new Set(mails.map(({ fingerprint }) => fingerprint));
	const counted = new Map<string, Keys>();
	for await (const page of ledgerPages(store, mailbox, 'all', since)) {
		for (const row of await withoutOwnerMail(store, page)) {
			const mail = row.fingerprint ?? row.id;
			const [keys, earlier] = [keysOf(row, waiting.has(mail)), counted.get(mail)];
			if (earlier && weight(earlier) >= weight(keys)) continue;
			if (earlier) count(earlier, -1);
			count(keys, 1);
			counted.set(mail, keys);
		}
	}
	const forPerson = mails.filter(({ isDraft }) => !isDraft);
	const oldest = forPerson.reduce((first, it) => Math.min(first, it.waiting_since), store.now);
	return {
		received: counted.size,
		...counts,
		...(await activity.result(run)),
		waiting: {
			forPerson: forPerson.length,
			oldestHours: forPerson.length ? Math.floor((store.now - oldest) / HOUR) : null,
			approvedDrafts: mails.length - forPerson.length,
			earlier: mails.filter(({ fingerprint }) => !counted.has(fingerprint)).length,
		},
		usage: await usageSince(store.sql, mailbox, since),
	};
}

function withoutLogin({ message: nextStep }: Problem): NoDigest {
	const finding = 'The mailbox cannot be opened, so no mail may be arriving';
	return {
		needsAttention: true,
		attention: [{ cause: 'loginFailed', count: null, finding, nextStep }],
		subject: `${OWNER_SUBJECT}: the mailbox cannot be opened, needs attention`,
		text: `${finding}.\n\n${nextStep}`,
		html: failureHtml(finding, nextStep),
	};
}

export async function digest(
	run: MailboxRun,
	hours: number,
	timeZone: string = 'UTC',
	maxWaitHours: number = 24,
): Promise<Digest | NoDigest> {
	const { store, mailbox } = run;
	try {
		await proveAccess(run.account, OPERATION);
	} catch (error) {
		if (!(error instanceof Problem) || error instanceof Denial) throw error;
		await auditFailure(run, OPERATION, error);
		return withoutLogin(error);
	}
	return await viewed(run, OPERATION, async () => {
		const since = store.now - hours * HOUR;
		await noteHandAnswers(run);
		const attention = await concernsOf(store, mailbox, since, maxWaitHours * HOUR);
		const open = (wanted: Concern['cause']): number =>
			attention.find(({ cause }) => cause === wanted)?.count ?? 0;
		const tally: Tally & Activity = {
			hours,
			...(await figuresSince(run, since, timeZone)),
			open: { uncertain: open('uncertain'), failed: open('failed') },
			paused: (await mailboxState(store.sql, mailbox)).paused_at !== null,
			attention,
			link: (await findDesk(store, mailbox))?.url ?? null,
		};
		const html = digestHtml({
			...tally,
			attention: attention.map((it) => ({ finding: findingOf(it), nextStep: it.nextStep })),
			waiting: waitingLines(tally.waiting),
			usage: tally.usage.calls ? usageLine(tally.usage) : null,
		});
		return { ...tally, ...digestText(tally), html };
	});
}

// Fact Sheet's work, and how later nodes get at what it loaded.
import { dayOf } from '../../facts/dates';
import type { FactSheet } from '../../facts/fact';
import { type Records, recordsOwnedBy, recordWarnings } from '../../facts/records';
import { aboutMessage } from '../../ledger/messages';
import { Problem } from '../../problem';
import { checkMail } from '../../reply/check-mail';
import { correspondentsFor } from '../../store/correspondents';
import { findSheet, keepSheet } from '../../store/fact-sheets';
import { approvedSheet } from '../../store/facts';
import { findSetting } from '../../store/mailbox-settings';
import { keepRecords } from '../../store/records';
import type { Reader } from '../../store/store';
import { withListedForms } from '../allow-lists';
import { findChain } from '../chain';
import type { ReceivedMail } from '../receive/inbox';
import { type Run, scopeOf } from '../run';
import { type KnownMail, knownMail } from './known-mail';
import { watchSource } from './watch-source';

export interface FactsRequest {
	source: FactSheet | { approvedFor: string } | 'unconfirmed';
	/** It comes from outside the workflow, and so can change with nobody meaning it to. */
	isFetched?: boolean;
	mail?: ReceivedMail;
	records?: Records;
	/** The gate's. */
	replyToSenders?: string[];
	today?: string;
}

/** What a Fact Sheet puts on its item. It holds no fact and no record. */
export interface FactsResult {
	/** Later nodes fetch the facts from the store by this. */
	sheetId: string;
	title: string | null;
	count: number;
	withheld: number;
	warnings: string[];
	/** How many rows belong to the address that the reply goes to. */
	records?: number;
	recordsId?: string;
}

export const UNCONFIRMED = 'unconfirmed';
const APPROVED = 'approved:';
const NO_FACTS: FactSheet = { title: null, digest: '', facts: [], withheld: [], warnings: [] };

const NO_RECIPIENT =
	"A mail got no records, since it has no address that may be answered. If it comes from your web form, list that under the gate's Answer at Reply-To For.";

export const shortDigest = ({ digest }: FactSheet): string | undefined =>
	digest.slice(0, 16) || undefined;

/** The mailbox, where the id stands for its approved facts. */
export function approvedFor(sheetId: string): string | null {
	return sheetId.startsWith(APPROVED) ? sheetId.slice(APPROVED.length) : null;
}

export async function sheetFor(
	{ store }: Pick<Run, 'store'>,
	sheetId: string,
	today: string = dayOf(new Date(store.now), 'UTC'),
): Promise<FactSheet> {
	if (sheetId === UNCONFIRMED) return NO_FACTS;
	const mailbox = approvedFor(sheetId);
	if (mailbox) return await approvedSheet(store, mailbox, today);
	const sheet = await findSheet(store, sheetId);
	if (sheet) return sheet;
	throw new Problem(
		'unknownSheet',
		'The store does not have the facts that the Fact Sheet loaded. Run the Fact Sheet node again, and unpin its data if it is pinned.',
	);
}

/** The facts that the mailbox's mail is answered from: the approved ones, or the source as it was last read. */
export async function currentSheet(
	reader: Reader,
	mailbox: string,
	today: string,
): Promise<FactSheet> {
	if ((await findChain(reader, mailbox))?.usesApproved ?? true)
		return await approvedSheet(reader, mailbox, today);
	const last = await findSetting<{ sheetId: string }>(reader, mailbox, 'sheet');
	return (last && (await findSheet(reader, last.sheetId))) ?? NO_FACTS;
}

export async function prepareFacts(run: Run, request: FactsRequest): Promise<FactsResult> {
	const { store, actor } = run;
	const { source, mail, records } = request;
	const known = mail && (await knownMail(run, mail));
	const message = known?.message;
	const named =
		source === UNCONFIRMED ? source : 'approvedFor' in source && APPROVED + source.approvedFor;
	const sheet = named ? await sheetFor(run, named, request.today) : (source as FactSheet);
	const owned = known && records && (await ownedRecords(run, known, request));

	return await store.transaction(actor, async (tx) => {
		const sheetId = named || (await keepSheet(tx, sheet));
		if (message && !named)
			await watchSource(tx, run, message.mailbox, sheetId, sheet, request.isFetched === true);
		const result: FactsResult = {
			sheetId,
			title: sheet.title,
			count: sheet.facts.length,
			withheld: sheet.withheld.length,
			warnings: [...sheet.warnings, ...(owned?.warnings ?? [])],
			...(owned && { records: owned.records.rows.length }),
		};
		if (mail && owned?.records.rows.length) {
			const [correspondent] = await correspondentsFor(tx, message?.mailbox ?? scopeOf(run), [mail]);
			result.recordsId = await keepRecords(tx, actor.workflow, correspondent, owned.records);
		}
		tx.audit({
			event: 'facts',
			outcome: source === UNCONFIRMED ? 'unconfirmed' : 'loaded',
			details: { digest: shortDigest(sheet), facts: result.count, records: result.records },
			about: message ? aboutMessage(message) : undefined,
		});
		return result;
	});
}

/** Only the rows of the one address that a reply could go to. */
async function ownedRecords(
	{ store }: Run,
	{ mail }: KnownMail,
	{ records, replyToSenders }: FactsRequest,
): Promise<{ records: Records; warnings: string[] }> {
	const settings = await withListedForms({ store, mailbox: mail.mailbox }, { replyToSenders });
	const { recipient } = checkMail(mail, settings);
	const owned = recordsOwnedBy(records as Records, recipient ?? '');
	const warnings = recordWarnings(records as Records, owned);
	return { records: owned, warnings: recipient ? warnings : [...warnings, NO_RECIPIENT] };
}

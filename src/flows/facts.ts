import { prepareSheet } from '../drafting/prepare';
import { readingOf } from '../facts/citations';
import { dayOf } from '../facts/dates';
import {
	type Fact,
	type FactSheet,
	readFacts,
	readFactsAgain,
	type Source,
} from '../facts/fact-sheet';
import {
	type OfferedRecord,
	offeredRecords,
	type Records,
	recordsOwnedBy,
	recordWarnings,
} from '../facts/records';
import { brief, type BriefingOptions, type Question } from '../gate/briefing';
import { checkMail } from '../gate/check-mail';
import type { Draft } from '../gate/draft';
import { nearestFact, quoteDraft } from '../gate/quote-draft';
import { Problem } from '../problem';
import { correspondentsFor } from '../store/correspondents';
import { type FactSource, findFactSource, keepFactSource } from '../store/fact-sheets';
import { aboutMessage, findMessage } from '../ledger/messages';
import { findRecords, keepRecords, shortenRecords } from '../store/records';
import type { ReceivedMail } from './receive/inbox';
import { knownMail } from './reply/decision';
import { type Run, scopeOf } from './run';

/** A sheet, and what the store keeps to read it again. */
export interface LoadedFacts {
	sheet: FactSheet;
	source: FactSource;
}

export interface RecordsRequest {
	records: Records;
	mail: ReceivedMail;
	replyToSenders: string[];
}

export interface FactsSettings {
	/** Also make a prompt for a model that writes its own words. */
	briefing?: BriefingOptions;
	/** Also draft a reply with no model, by quoting. */
	quote: boolean;
	records?: RecordsRequest;
}

/** What a Fact Sheet puts on its item. It holds nothing that is internal, and no record. */
export interface FactsResult extends Pick<FactSheet, 'title' | 'digest' | 'withheld' | 'warnings'> {
	/** The gate fetches the file from the store by this. */
	sheetId: string;
	/** How many facts are quotable; `quotable` has only the best matches of a large file. */
	count: number;
	quotable?: FactSheet['facts'];
	prompt?: string;
	schema?: object;
	/** Null when the drafter declined. */
	draft?: Draft | null;
	/** Only when the drafter declined: the fact that came nearest, if any. */
	nearest?: Fact | null;
	/** How many rows belong to the address that the reply goes to. */
	records?: number;
	recordsId?: string;
	recordWarnings?: string[];
}

const NO_RECIPIENT =
	'A mail got no records, since it has no address that may be answered. If it comes from your web form, add that sender to Reply-To Senders, here and in the gate.';

export async function loadSources(
	sources: Source[],
	sections: string[],
	timeZone?: string,
): Promise<LoadedFacts> {
	const today = dayOf(new Date(), timeZone);
	const sheet = await readFacts(sources, { sections, today, timeZone });
	const [text, ...more] = readingOf(sheet).texts.filter((it) => it.trim());
	return { sheet, source: { text, more, sections, today } };
}

export async function prepareFacts(
	run: Run,
	facts: LoadedFacts | FactSource,
	mail: (Question & { id?: string | null }) | undefined,
	settings: FactsSettings,
): Promise<FactsResult> {
	const { store, actor } = run;
	const { sheet, source } =
		'sheet' in facts ? facts : { sheet: await sheetOf(facts), source: facts };
	const { title, digest, withheld, warnings } = await prepareSheet(sheet);
	const count = sheet.facts.length;
	// The same text has other facts once a day has passed that retires one.
	const retired = withheld.filter(({ reason }) => /expired|valid|date/.test(reason));
	const sheetId = store.keys.keyFor(
		'sheet',
		digest,
		source.sections,
		...retired.map(({ line }) => line),
	);
	const result: FactsResult = { sheetId, title, digest, count, withheld, warnings };
	if (settings.briefing) {
		const { facts: quotable, prompt, schema } = brief(sheet, mail, settings.briefing);
		Object.assign(result, { quotable, prompt, schema });
	}
	if (settings.quote) {
		if (!mail) {
			throw new Problem(
				'noQuestion',
				'There is no question to draft a reply to. Put an Inbox Trigger before this node, or set the option Question.',
			);
		}
		result.draft = quoteDraft(sheet, mail, { signature: settings.briefing?.signature });
		if (!result.draft) result.nearest = nearestFact(sheet, mail);
	}
	if (settings.records) Object.assign(result, await storeRecords(run, settings.records));
	await store.transaction(actor, async (tx) => {
		await keepFactSource(tx, actor.workflow, sheetId, source);
		const message = mail?.id ? await findMessage(tx.sql, mail.id) : null;
		tx.audit({
			event: 'facts',
			outcome: !settings.quote ? 'loaded' : result.draft ? 'quoted' : 'declined',
			details: { digest: shortDigest(sheet), facts: count, records: result.records },
			about: message ? aboutMessage(message) : undefined,
		});
	});
	return result;
}

/** Keeps only the rows of the one address that a reply could go to. */
async function storeRecords(
	run: Run,
	{ records, mail, replyToSenders }: RecordsRequest,
): Promise<Pick<FactsResult, 'records' | 'recordsId' | 'recordWarnings'>> {
	const { message } = await knownMail(run, mail);
	const { recipient } = checkMail(mail, { replyToSenders });
	const owned = recordsOwnedBy(records, recipient ?? '');
	const warnings = [...recordWarnings(records, owned), ...(recipient ? [] : [NO_RECIPIENT])];
	const found = { records: owned.rows.length, recordWarnings: warnings };
	if (!owned.rows.length) return found;
	const recordsId = await run.store.transaction(run.actor, async (tx) => {
		const [correspondent] = await correspondentsFor(tx, message?.mailbox ?? scopeOf(run), [mail]);
		return await keepRecords(tx, run.actor.workflow, correspondent, owned);
	});
	return { ...found, recordsId };
}

export function shortDigest({ digest }: FactSheet): string {
	return digest.slice(0, 16);
}

function sheetOf({ text, more = [], sections, today }: FactSource): Promise<FactSheet> {
	return today ? readFactsAgain([text, ...more], sections, today) : readFacts(text, { sections });
}

export async function sheetFor(
	{ store, actor }: Run,
	from: FactSource | { sheetId: string },
): Promise<FactSheet> {
	const source = 'text' in from ? from : await findFactSource(store, actor.workflow, from.sheetId);
	if (source) return await prepareSheet(await sheetOf(source));
	throw new Problem(
		'unknownSheet',
		'The store does not have the facts that the Fact Sheet loaded. Run the Fact Sheet node again, and unpin its data if it is pinned.',
	);
}

/**
 * What the rows that a Fact Sheet stored let a reply say to `recipient`. The gate gives
 * `validFor`, the milliseconds that its approval lasts, so that the rows do not outlast it.
 */
export async function recordsFor(
	{ store, actor }: Run,
	recordsId: string | undefined,
	recipient: string,
	locale: string,
	validFor?: number,
): Promise<OfferedRecord[]> {
	if (!recordsId) return [];
	const records = await findRecords(store, actor.workflow, recordsId);
	if (!records) {
		throw new Problem(
			'recordsExpired',
			"The store no longer has this customer's records: they expired, or the customer was erased. Run the Fact Sheet node again, and unpin its data if it is pinned.",
		);
	}
	if (validFor !== undefined) {
		await store.transaction(actor, (tx) => shortenRecords(tx, actor.workflow, recordsId, validFor));
	}
	return offeredRecords(records, recipient, locale);
}

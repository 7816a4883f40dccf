import { brief, type BriefingOptions, type Question } from '../gate/briefing';
import type { Draft } from '../gate/draft';
import { type FactSheet, loadFacts } from '../facts/fact-sheet';
import { type OfferedRecord, offeredRecords } from '../facts/records';
import { quoteDraft } from '../gate/quote-draft';
import { Problem } from '../problem';
import { type FactSource, findFactSource, keepFactSource } from '../store/fact-sheets';
import { aboutMessage, findMessage } from '../store/messages';
import { findRecords, shortenRecords } from '../store/records';
import type { Run } from './run';

export interface FactsSettings {
	briefing: BriefingOptions;
	/** Also draft a reply with no model, by quoting. */
	quote: boolean;
}

/** The `facts` of a Fact Sheet's item. It holds nothing that is internal. */
export interface FactsResult extends Pick<FactSheet, 'title' | 'digest' | 'withheld' | 'warnings'> {
	/** The gate fetches the file from the store by this. */
	sheetId: string;
	/** How many facts are quotable; `quotable` has only the best matches of a large file. */
	count: number;
	quotable: FactSheet['facts'];
	prompt: string;
	schema: object;
	/** Null when the drafter declined. */
	draft?: Draft | null;
}

const sheetOf = ({ text, sections }: FactSource): FactSheet =>
	loadFacts(text, { sections: sections.length ? sections : undefined });

export async function prepareFacts(
	{ store, actor }: Run,
	source: FactSource,
	mail: (Question & { id?: string | null }) | undefined,
	settings: FactsSettings,
): Promise<FactsResult> {
	const sheet = sheetOf(source);
	const { title, digest, withheld, warnings } = sheet;
	const { facts: quotable, prompt, schema } = brief(sheet, mail, settings.briefing);
	const sheetId = store.keys.keyFor('sheet', digest, source.sections);
	const count = sheet.facts.length;
	const result: FactsResult = {
		sheetId,
		title,
		digest,
		count,
		quotable,
		withheld,
		warnings,
		prompt,
		schema,
	};
	if (settings.quote) {
		if (!mail) {
			throw new Problem(
				'noQuestion',
				'There is no question to draft a reply to. Put an Inbox Trigger before this node, or set the option Question.',
			);
		}
		result.draft = quoteDraft(sheet, mail, { signature: settings.briefing.signature });
	}
	await store.transaction(actor, async (tx) => {
		await keepFactSource(tx, actor.workflow, sheetId, source);
		const message = mail?.id ? await findMessage(tx.sql, mail.id) : null;
		tx.audit({
			event: 'facts',
			outcome: !settings.quote ? 'loaded' : result.draft ? 'quoted' : 'declined',
			details: { digest: shortDigest(sheet), facts: count },
			about: message ? aboutMessage(message) : undefined,
		});
	});
	return result;
}

export function shortDigest({ digest }: FactSheet): string {
	return digest.slice(0, 16);
}

export async function sheetFor(
	{ store, actor }: Run,
	from: FactSource | { sheetId: string },
): Promise<FactSheet> {
	const source = 'text' in from ? from : await findFactSource(store, actor.workflow, from.sheetId);
	if (source) return sheetOf(source);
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

import type { IExecuteFunctions } from 'n8n-workflow';
import { dayOf } from '../../src/facts/dates';
import type { FactSheet } from '../../src/facts/fact';
import type { Records } from '../../src/facts/records';
import { findChain } from '../../src/flows/chain';
import type { Period } from '../../src/flows/rehearsal/folder';
import { currentSheet, sheetFor, UNCONFIRMED } from '../../src/flows/reply/facts';
import type { MailboxRun } from '../../src/flows/run';
import { CAUSES } from '../../src/ledger/causes';
import { Problem } from '../../src/problem';
import { timeIn } from '../../src/time';
import { recordsAt } from '../FactSheet/sources';
import { badParameter, wholeNumberIn } from '../shared/parameters';
import { factsFinder } from '../shared/upstream';
import { MAX_MAILS } from './properties';

/** Those of a Fact Sheet before this node, or else the ones that the mailbox's mail is answered from. */
export async function sheetOf(context: IExecuteFunctions, run: MailboxRun): Promise<FactSheet> {
	const today = dayOf(new Date(run.store.now), context.getTimezone());
	const sheetId = hasFactSheet(context) && factsFinder(context)(0).sheetId;
	if (sheetId === UNCONFIRMED)
		throw new Problem(
			'unconfirmed',
			`The facts are not confirmed as public. ${CAUSES.unconfirmed.nextStep}`,
		);
	const sheet = sheetId
		? await sheetFor(run, sheetId, today)
		: await currentSheet(run.store, run.mailbox, today);
	if (sheet.facts.length) return sheet;
	throw new Problem(
		'noFacts',
		'There are no facts to rehearse with. Approve some on the Desk, or put a Fact Sheet with your source before this node.',
	);
}

export async function recordsOf(
	context: IExecuteFunctions,
	{ store, mailbox }: MailboxRun,
): Promise<Records | undefined> {
	if (context.getNodeParameter('useRecords', 0) !== true) return undefined;
	const settings = (await findChain(store, mailbox))?.records;
	if (settings) return recordsAt(context, 1, settings);
	throw new Problem(
		'noRecordSettings',
		"Rehearsal reads records as the answering workflow does, and this mailbox has none that uses records. Set Owner Field and Record Templates in that workflow's Fact Sheet, and publish it.",
	);
}

function hasFactSheet(context: IExecuteFunctions): boolean {
	const parents = context.getParentNodes(context.getNode().name);
	return parents.some(({ type, disabled }) => type.endsWith('.factSheet') && !disabled);
}

export function periodSettings(context: IExecuteFunctions): Period & { limit: number } {
	const parameter = (name: string): unknown => context.getNodeParameter(name, 0, '');
	const since = timeIn(parameter('since'), 'Since', context.getTimezone());
	const before = timeIn(parameter('before'), 'Before', context.getTimezone());
	if (since !== undefined && before !== undefined && before <= since)
		throw badParameter('Before', 'later than Since');
	return { since, before, limit: wholeNumberIn(parameter('maxMails'), 'Max Mails', 1, MAX_MAILS) };
}

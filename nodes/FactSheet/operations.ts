import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { dayOf } from '../../src/facts/dates';
import { NO_TITLE } from '../../src/facts/fact-sheet';
import { previewOf } from '../../src/facts/preview';
import { recordWarnings } from '../../src/facts/records';
import { proveAccess } from '../../src/flows/access';
import { type FactsRequest, prepareFacts, UNCONFIRMED } from '../../src/flows/reply/facts';
import { openMailbox, type Run } from '../../src/flows/run';
import { Problem } from '../../src/problem';
import { mailDigest } from '../../src/reply/mail-digest';
import { CAUSES } from '../../src/ledger/causes';
import { escapeHtml } from '../../src/text/escape-html';
import { mailboxAccount } from '../shared/account';
import { laterGate } from '../shared/chain';
import { executeAudited, routeItems, withKey } from '../shared/execution';
import { isReport } from '../shared/inquiry';
import { isManualRun } from '../shared/manual-run';
import { assertNotRetired } from '../shared/retired';
import { leftOnPreview, mailFinder } from '../shared/upstream';
import { factsLoader, recordsLoader } from './sources';

/** More would push the node's output off the screen. */
const MAX_HINTS = 5;

export async function load(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const sheetOf = factsLoader(context);
	const recordsOf = recordsLoader(context);
	const mailOf = mailFinder(context);
	const { replyToSenders } = laterGate(context);
	const { factSource, factsText, factsFile } = context.getNode().parameters;
	// Typed text changes on purpose, and a path that is an expression names another file for each mail.
	const isFetched =
		factSource === 'text' ? /^=/.test(String(factsText)) : !/^=/.test(String(factsFile));
	const hints = new Set<string>();

	const output = await executeAudited(
		context,
		{ operation: 'factSheet.load' },
		async (run, index) => {
			assertNotRetired(context.getNode());
			const mail = mailOf(index);
			const hasMail = mail !== undefined || isReport(context, index);
			const records = recordsOf();
			if (records && !hasMail) {
				throw new Problem(
					'recordsWithoutMail',
					'Customer records need mail from an Inbox Trigger, whose sender says whose rows they are. Put one before this node, or switch off Use Customer Records.',
				);
			}
			const sourceOf = async (): Promise<FactsRequest['source']> => {
				if (factSource !== 'approved')
					return context.getNodeParameter('confirmed', index) === true
						? await sheetOf(index)
						: UNCONFIRMED;
				return { approvedFor: hasMail ? (mail?.mailbox ?? '') : await ownMailbox(context, run) };
			};
			const source = await sourceOf();
			const today = dayOf(new Date(run.store.now), context.getTimezone());
			const prepared = await prepareFacts(run, {
				source,
				isFetched,
				mail,
				records,
				replyToSenders,
				today,
			});

			const warnings = prepared.warnings.filter((it) => it !== NO_TITLE);
			if (source === UNCONFIRMED)
				hints.add(`${CAUSES.unconfirmed.finding}. ${CAUSES.unconfirmed.nextStep}`);
			for (const warning of warnings) hints.add(warning);
			const facts = {
				...prepared,
				warnings: warnings.length,
				...(mail && { madeFor: mailDigest(mail) }),
			};
			return withKey(context, index, { ...(mail && { mail }), facts });
		},
	);
	showHints(context, [...hints]);
	return output;
}

/** With no Inbox Trigger before it, only a credential can say whose approved facts are meant. */
async function ownMailbox(context: IExecuteFunctions, run: Run): Promise<string> {
	if (!Object.keys(context.getNode().credentials ?? {}).length) {
		throw new Problem(
			'noMailbox',
			'Approved facts belong to a mailbox, and no Inbox Trigger comes before this node. Choose the mailbox credential here.',
		);
	}
	const { account, mailbox } = await openMailbox(run, await mailboxAccount(context));
	await proveAccess(account, 'factSheet.approved');
	return mailbox;
}

export function preview(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	return routeItems(context, { once: true }, async (index) => {
		// One item stands for the whole batch here, so live mail would be dropped.
		if (mailFinder(context)(index)?.id && !isManualRun(context)) throw leftOnPreview();
		if (context.getNodeParameter('factSource', index) === 'approved') {
			throw new Problem(
				'nothingToPreview',
				'Preview shows how a source is read. Approved facts are on the Desk, under Facts. Set Operation to Load.',
			);
		}
		const sheet = await factsLoader(context)(index);
		const records = recordsLoader(context)();
		const warnings = sheet.warnings.filter((it) => it !== NO_TITLE);
		showHints(context, [...warnings, ...(records ? recordWarnings(records) : [])]);
		return previewOf(sheet).map((json) => ({ json }));
	});
}

function showHints(context: IExecuteFunctions, warnings: string[]): void {
	const more =
		warnings.length > MAX_HINTS ? [`And ${warnings.length - MAX_HINTS} more warnings.`] : [];
	for (const warning of [...warnings.slice(0, MAX_HINTS), ...more]) {
		// The editor renders a hint as HTML, and a warning may quote a heading.
		context.addExecutionHints({
			message: escapeHtml(warning),
			type: 'warning',
			location: 'outputPane',
		});
	}
}

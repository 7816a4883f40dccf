import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { languageWarnings } from '../../src/drafting/language-warnings';
import { mailDigest } from '../../src/drafting/mail-digest';
import { translationWarnings } from '../../src/drafting/translations';
import { entriesOf } from '../../src/entries';
import { NO_TITLE } from '../../src/facts/fact-sheet';
import { previewOf } from '../../src/facts/preview';
import { recordWarnings } from '../../src/facts/records';
import { type LoadedFacts, prepareFacts, type RecordsRequest } from '../../src/flows/facts';
import { MODES } from '../../src/gate/draft';
import { executeAudited, routeItems, withKey } from '../shared/execution';
import { choiceOf, textOf, wholeNumberIn } from '../shared/parameters';
import { mailFinder } from '../shared/upstream';
import { factsLoader, recordsLoader } from './sources';

/** More would push the node's output off the screen. */
const MAX_HINTS = 5;

export async function load(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const isFirstVersion = context.getNode().typeVersion < 2;
	const factsOf = factsLoader(context);
	const recordsOf = recordsLoader(context);
	const mailOf = mailFinder(context);
	const hints = new Set<string>();

	const output = await executeAudited(
		context,
		{ operation: 'factSheet.load' },
		async (run, index) => {
			const options = context.getNodeParameter('options', index, {});
			const drafter = context.getNodeParameter('drafter', index);
			const loaded = await factsOf(index);
			const mail = mailOf(index);
			const text = textOf(options.question);
			const question = text ? { from: { address: '' }, subject: '', ...mail, text } : mail;
			const records = recordsOf(index);
			const replyToSenders = entriesOf(options.replyToSenders);
			const request: RecordsRequest | undefined = records &&
				mail && { records, mail, replyToSenders };
			const prepared = await prepareFacts(run, loaded, question, {
				quote: drafter === 'quote',
				records: request,
				briefing:
					isFirstVersion || drafter === 'model'
						? {
								maxFacts: wholeNumberIn(options.maxFacts ?? 60, 'Max Facts', 1, 5000),
								mode: choiceOf(options.mode ?? 'grounded', 'Gate Mode', MODES),
								instructions: textOf(options.instructions),
								categories: entriesOf(options.categories),
								signature: textOf(options.signOff) || undefined,
							}
						: undefined,
			});
			const madeFor = mail && { madeFor: mailDigest(mail) };
			const warnings = [...warningsOf(loaded, isFirstVersion), ...(prepared.recordWarnings ?? [])];
			if (records && !mail)
				warnings.push('Records are offered only for mail from an Inbox Trigger.');
			for (const warning of warnings) hints.add(warning);
			if (isFirstVersion) return withKey(context, index, { facts: { ...prepared, ...madeFor } });

			const { digest, quotable, recordWarnings, withheld, ...rest } = prepared;
			const facts = { ...rest, withheld: withheld.length, warnings: warnings.length, ...madeFor };
			return withKey(context, index, { ...(mail && { mail }), facts });
		},
	);
	showHints(context, [...hints]);
	return output;
}

export function preview(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	return routeItems(context, { once: true }, async (index) => {
		const loaded = await factsLoader(context)(index);
		const records = recordsLoader(context)(index);
		const showsWithheld = context.getNodeParameter('options.showWithheld', index, false) === true;
		showHints(context, [...warningsOf(loaded, false), ...(records ? recordWarnings(records) : [])]);
		return previewOf(loaded.sheet, showsWithheld).map((json) => ({ json }));
	});
}

/** From version 2 on, the gate has the sign-off. */
function warningsOf({ sheet }: LoadedFacts, isFirstVersion: boolean): string[] {
	const own = sheet.warnings.filter((warning) => isFirstVersion || warning !== NO_TITLE);
	return [...own, ...languageWarnings(sheet), ...translationWarnings(sheet)];
}

function showHints(context: IExecuteFunctions, warnings: string[]): void {
	const more =
		warnings.length > MAX_HINTS
			? ['There are more warnings. The Preview operation shows each beside its line.']
			: [];
	for (const warning of [...warnings.slice(0, MAX_HINTS), ...more]) {
		// The editor renders a hint as HTML, and a warning may quote a heading.
		const message = warning.replace(/&/g, '&amp;').replace(/</g, '&lt;');
		context.addExecutionHints({ message, type: 'warning', location: 'outputPane' });
	}
}

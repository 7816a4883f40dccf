import type { IExecuteFunctions } from 'n8n-workflow';
import { countMail, rehearse, type Scope } from '../../src/flows/rehearsal/rehearse';
import type { MailboxRun } from '../../src/flows/run';
import { folderName } from '../../src/account/grants';
import { counted } from '../../src/report/html';
import { headline, rehearsalHtml } from '../../src/report/rehearsal-html';
import type { Routed } from '../shared/execution';
import { textOf, wholeNumberIn } from '../shared/parameters';
import { periodSettings, recordsOf, sheetOf } from './settings';
import { watchedModel } from './watched-model';

/** The report has the rest. */
const MAX_LISTED = 30;

function scopeOf(context: IExecuteFunctions): Scope {
	const folder = folderName(textOf(context.getNodeParameter('folder', 0, '')) || 'INBOX');
	return { folder, ...periodSettings(context) };
}

export const HANDLERS = {
	async count(context: IExecuteFunctions, run: MailboxRun): Promise<Routed> {
		const count = await countMail(run, scopeOf(context));
		const summary = count.mails
			? `A rehearsal takes ${count.mails} of ${counted(count.found, 'mail')}, in about ${counted(count.modelCalls, 'model call')}. To start it, set Operation to Rehearse.`
			: 'The folder has no mail of that period.';
		return { json: { rehearsal: { summary, ...count } } };
	},

	async run(context: IExecuteFunctions, run: MailboxRun): Promise<Routed> {
		const parallel = context.getNodeParameter('options.parallel', 0, 5);
		const sheet = await sheetOf(context, run);
		const { report, complete, learnFrom } = await rehearse(run, scopeOf(context), {
			sheet,
			records: await recordsOf(context, run),
			parallel: wholeNumberIn(parallel, 'Parallel Calls', 1, 50),
			isMasked: context.getNodeParameter('mask', 0) === true,
			timeZone: context.getTimezone(),
			...(await watchedModel(context)),
		});
		const { findings, topics, modelCalls, cautions } = report;
		const { mails, notices, routes, reasons, answeredByPerson } = findings;
		const rehearsal = {
			summary: [`${headline(findings)}.`, ...cautions].join(' '),
			complete,
			...{ mails, notices, routes, reasons, answeredByPerson, modelCalls },
			missing: topics.slice(0, MAX_LISTED),
			stale: findings.stale.slice(0, MAX_LISTED),
			learnFrom: learnFrom && { ...learnFrom, uids: learnFrom.uids.join(',') },
		};
		const html = Buffer.from(rehearsalHtml(report));
		const data = await context.helpers.prepareBinaryData(html, 'rehearsal.html', 'text/html');
		return { json: { rehearsal }, binary: { data } };
	},
};

import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { Ask } from '../../src/drafting/ask-for-list';
import { FRAME_LANGUAGES } from '../../src/drafting/frames';
import { linesOf } from '../../src/entries';
import { learnFromSent } from '../../src/flows/proposals/learn-from-sent';
import { auditDone } from '../../src/flows/rehearsal/audit';
import type { Selection } from '../../src/flows/rehearsal/folder';
import type { MailboxRun, Run } from '../../src/flows/run';
import type { Operation } from '../../src/account/grants';
import { Problem } from '../../src/problem';
import { asRow, type Proposals } from '../../src/proposals/proposal';
import { suggestTemplates } from '../../src/proposals/templates';
import { tidy } from '../../src/proposals/tidy';
import { translate } from '../../src/proposals/translate';
import { rowsAt } from '../FactSheet/sources';
import { hasFactSheet, periodSettings, sheetOf } from '../Rehearsal/settings';
import { chatModel } from '../shared/chat-model';
import { executeAudited, executeOnMailbox, handlerFor, type Routed } from '../shared/execution';
import { choiceOf, textOf, wholeNumberIn } from '../shared/parameters';
import { outputFinder } from '../shared/upstream';

const [FILE, ROWS] = [0, 1];

interface Request {
	context: IExecuteFunctions;
	run: Run;
	model: Ask;
	instructions: string;
}

const HANDLERS: Record<string, (request: Request) => Promise<Proposals & { fileName: string }>> = {
	async tidy({ context, run, model, instructions }) {
		const sheet = await sheetOf(context, run);
		const rows = context.getNodeParameter('suggestTemplates', 0) ? rowsAt(context, 1) : null;
		if (rows?.length === 0) {
			throw new Problem(
				'noRows',
				'No rows reached the input Records. Wire a node that fetches a few, or turn off Suggest Record Templates.',
			);
		}
		const keptHeadings = linesOf(context.getNodeParameter('keptHeadings', 0));
		const { proposals, file } = await tidy(sheet, model, { instructions, keptHeadings });
		const templates = rows ? await suggestTemplates(sheet, rows, model, instructions) : [];
		return { proposals: [...proposals, ...templates], file, fileName: 'facts.md' };
	},

	async translate({ context, run, model, instructions }) {
		const language = choiceOf(context.getNodeParameter('language', 0), 'Into', FRAME_LANGUAGES);
		const proposals = await translate(await sheetOf(context, run), language, model, instructions);
		return { ...proposals, fileName: `facts.${language}.md` };
	},

	async learn({ context, run, model, instructions }) {
		const { limit, ...period } = periodSettings(context);
		const least = context.getNodeParameter('minCustomers', 0);
		const proposals = await learnFromSent(run as MailboxRun, rehearsed(context) ?? period, model, {
			sheet: hasFactSheet(context) ? await sheetOf(context, run) : null,
			leastCustomers: wholeNumberIn(least, 'Min Customers', 1, 1000),
			limit,
			instructions,
		});
		return { ...proposals, fileName: 'learnt-facts.md' };
	},
};

/** The replies to the mail that an earlier Rehearsal could not answer. */
function rehearsed(context: IExecuteFunctions): Selection | undefined {
	type Output = { learnFrom?: Omit<Selection, 'uids'> & { uids: string } };
	const rehearsal = outputFinder<Output>(context, 'rehearsal', 'rehearsal')(0);
	if (!rehearsal) return undefined;
	if (rehearsal.learnFrom) {
		const uids = rehearsal.learnFrom.uids.match(/\d+/g) ?? [];
		return { ...rehearsal.learnFrom, uids: uids.map(Number) };
	}
	throw new Problem(
		'notRehearsed',
		'The Rehearsal before this node has read no replies. Set its Operation to Rehearse, and check that its credential may read the Sent folder.',
	);
}

export function propose(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const name = context.getNodeParameter('operation', 0);
	const operation = `proposeFacts.${name}` as Operation;
	const execute = name === 'learn' ? executeOnMailbox : executeAudited;

	return execute(context, { operation, outputs: 2, once: true }, async (run): Promise<Routed[]> => {
		const handler = await handlerFor(HANDLERS, name);
		const instructions = textOf(context.getNodeParameter('options.instructions', 0, ''));
		const model = await chatModel(context, 0);
		const { proposals, file, fileName } = await handler({ context, run, model, instructions });
		const sound = proposals.filter(({ status }) => status === 'proposed');
		await auditDone(run, operation, sound.length);

		const templates = sound.filter(({ kind }) => kind === 'template').map((it) => it.new);
		const summary = {
			proposed: sound.length,
			rejected: proposals.length - sound.length,
			text: file,
			...(templates.length > 0 && { templates: templates.join('\n') }),
		};
		const data = await context.helpers.prepareBinaryData(
			Buffer.from(file),
			fileName,
			'text/markdown',
		);
		return [
			{ output: FILE, json: { proposals: summary }, binary: { data } },
			...proposals.map((row) => ({ output: ROWS, json: asRow(row) })),
		];
	});
}

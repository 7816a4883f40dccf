import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { Operation } from '../../src/account/grants';
import { asCell } from '../../src/authoring/facts-csv';
import { MINUTE } from '../../src/duration';
import { continueImport, startImport } from '../../src/flows/facts/import';
import { learnFromSent } from '../../src/flows/facts/learn';
import { rewordFacts } from '../../src/flows/facts/reword';
import { listProposals, listSources } from '../../src/flows/facts/views';
import { auditDone } from '../../src/flows/rehearsal/audit';
import type { Selection } from '../../src/flows/rehearsal/folder';
import type { MailboxRun } from '../../src/flows/run';
import type { Model } from '../../src/model/model';
import { Problem } from '../../src/problem';
import { periodSettings } from '../Rehearsal/settings';
import { chatModel } from '../shared/chat-model';
import { executeOnMailbox, handlerFor, type Routed, routeItems } from '../shared/execution';
import { textOf, wholeNumberIn } from '../shared/parameters';
import { outputFinder } from '../shared/upstream';
import { sourcesOf } from './sources';

const [SUMMARY, ROWS] = [0, 1];
/** An answer here is many times as long as a reply. */
const DEADLINE = 10 * MINUTE;

interface Request {
	context: IExecuteFunctions;
	run: MailboxRun;
	model: Model;
	instructions: string;
}

/** Each resolves to the sources that it worked on. */
const HANDLERS: Record<
	string,
	(request: Request) => Promise<{ source: string; dropped?: number }[]>
> = {
	async import({ context, run, model, instructions }) {
		const sources: string[] = [];
		// All are started first, so that no changed fact stays in use while the model works or fails.
		for (const source of await sourcesOf(context))
			sources.push((await startImport(run, source)).id);
		let failure: Problem | undefined;
		for (const source of sources) {
			const { done, parts, problem } = await continueImport(run, source, model, { instructions });
			const rest = `${done} of ${parts} parts are done and kept. Run it again to go on.`;
			if (problem) failure ??= new Problem('importUnfinished', `${problem} ${rest}`);
		}
		if (failure) throw failure;
		return sources.map((source) => ({ source }));
	},

	async tidy({ run, model, instructions }) {
		return [{ source: await rewordFacts(run, model, { instructions }) }];
	},

	async translate({ context, run, model, instructions }) {
		const into = textOf(context.getNodeParameter('language', 0));
		return [{ source: await rewordFacts(run, model, { into, instructions }) }];
	},

	async learn({ context, run, model, instructions }) {
		const { limit, ...period } = periodSettings(context);
		const least = context.getNodeParameter('minCustomers', 0);
		const settings = {
			limit,
			instructions,
			leastCustomers: wholeNumberIn(least, 'Min Customers', 1, 1000),
		};
		return [await learnFromSent(run, rehearsed(context) ?? period, model, settings)];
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

function noCredential(): Promise<never> {
	const message =
		"Propose Facts now works on a mailbox's approved facts, and gives no file. Choose the mailbox credential in this node, run its operation Import on your facts, and approve them on the Desk. Tidy and Translate then need no Fact Sheet.";
	return Promise.reject(new Problem('noCredential', message));
}

export function propose(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const name = context.getNodeParameter('operation', 0);
	const job = { operation: `proposeFacts.${name}` as Operation, outputs: 2, once: true };
	if (!Object.keys(context.getNode().credentials ?? {}).length)
		return routeItems(context, job, noCredential);

	return executeOnMailbox(context, job, async (run): Promise<Routed[]> => {
		const handler = await handlerFor(HANDLERS, name);
		const instructions = textOf(context.getNodeParameter('options.instructions', 0, ''));
		// n8n would keep each prompt, and with it every private remark, in the execution.
		const model = await chatModel(context, 0, { traced: name !== 'import', deadline: DEADLINE });
		const worked = await handler({ context, run, model, instructions });

		const sources = new Map((await listSources(run)).map((it) => [it.id, it]));
		const summaries = worked.map(({ source, dropped }): Routed => {
			const { name: label = '', counts, leftOut = 0 } = sources.get(source) ?? {};
			const { proposed = 0, rejected = 0, stale = 0 } = counts ?? {};
			const proposals = { source: label, proposed, rejected, stale, leftOut: dropped ?? leftOut };
			return { output: SUMMARY, json: { proposals } };
		});
		const { items } = await listProposals(run, { limit: Infinity });
		const own = new Set(worked.map(({ source }) => source));
		const rows = items
			.filter(({ source, status }) => own.has(source) && status !== 'stale')
			.map(({ status, topic, old, original = '', text, problem = '' }): Routed => {
				const [section, before, after] = [topic, old?.text ?? original, text].map(asCell);
				return { output: ROWS, json: { status, section, old: before, new: after, problem } };
			});
		await auditDone(run, job.operation, rows.length);
		return [...summaries, ...rows];
	});
}

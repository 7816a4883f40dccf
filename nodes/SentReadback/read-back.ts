import type { IDataObject, IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { Account } from '../../src/account/account';
import { readBackMessages, type SentElsewhere } from '../../src/flows/readback/messages';
import { readBackReplies, readBackUnverified } from '../../src/flows/readback/replies';
import type { ReadbackResult, ReadbackSettings } from '../../src/flows/readback/result';
import type { MailboxRun } from '../../src/flows/run';
import { Problem } from '../../src/problem';
import { accountOf } from '../shared/account';
import { executeOnMailbox, handlerFor, withKey } from '../shared/execution';
import { WITNESS_CREDENTIAL } from '../shared/properties';
import { choiceOf } from '../shared/parameters';
import { readbackSettings } from './settings';

type Handler = (
	context: IExecuteFunctions,
	run: MailboxRun,
	settings: ReadbackSettings,
) => Promise<ReadbackResult[]>;

const OUTPUTS = { match: 0, differs: 1, unverified: 2 };

const HANDLERS: Record<string, Handler> = {
	reply: (context, run, settings) => {
		const ids = context.getInputData().map(({ json }) => (json.send as IDataObject)?.replyId);
		return readBackReplies(run, ids, settings);
	},
	unverified: (_context, run, settings) => readBackUnverified(run, settings),
	message: (context, run, settings) => {
		const messages = context.getInputData().map((_, index) => sentElsewhere(context, index));
		return readBackMessages(run, messages, settings);
	},
};

export function readBack(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const operation = context.getNodeParameter('operation', 0);
	const once = operation === 'unverified';
	const job = { operation: `sentReadback.${operation}`, outputs: 3, once };
	const fromWitness = context.getNodeParameter('source', 0) === 'witness';
	const fails = context.getNodeParameter('onDifference', 0) === 'fail';

	// The whole batch is looked for together, so that it waits once.
	let batch: Promise<ReadbackResult[]> | undefined;
	const inspectAll = async (run: MailboxRun): Promise<ReadbackResult[]> => {
		const handler = await handlerFor(HANDLERS, operation);
		const reader = fromWitness ? await accountOf(context, WITNESS_CREDENTIAL) : run.account;
		return await handler(context, run, settingsOf(context, reader));
	};
	return executeOnMailbox(context, job, async (run, index) => {
		const all = await (batch ??= inspectAll(run));
		const results = once ? all : [all[index]];
		if (fails) results.forEach(assertNoDifference);
		return results.map((readback) =>
			withKey(context, index, { readback }, OUTPUTS[readback.verdict]),
		);
	});
}

function assertNoDifference({
	verdict,
	differences = [],
	addedBytes,
	removedBytes,
}: ReadbackResult): void {
	if (verdict !== 'differs') return;
	const kinds = [...new Set(differences.map(({ kind }) => kind))].join(', ');
	const bytes =
		addedBytes === undefined ? '' : `; ${addedBytes} bytes added, ${removedBytes} removed`;
	throw new Problem(
		'differs',
		`The message landed changed (${kinds}${bytes}). Set On Difference to Route It to see the diff, or add a known footer under Allowed Footers.`,
	);
}

function settingsOf(context: IExecuteFunctions, reader: Account): ReadbackSettings {
	const [source, onDifference] = ['source', 'onDifference'].map((name) =>
		context.getNodeParameter(name, 0),
	);
	const options = context.getNodeParameter('options', 0, {});
	return { ...readbackSettings({ source, onDifference, options } as IDataObject), reader };
}

function sentElsewhere(context: IExecuteFunctions, index: number): SentElsewhere {
	const parameter = (name: string): string =>
		String(context.getNodeParameter(name, index, '') ?? '');
	const format = choiceOf(parameter('format'), 'Format', ['text', 'html', 'both']);
	return {
		messageId: parameter('messageId'),
		format: format === 'html' ? 'html' : 'text',
		body: parameter(format === 'html' ? 'expectedHtml' : 'expectedText'),
		html: format === 'both' ? parameter('expectedHtml') : undefined,
		to: parameter('options.expectedTo'),
		subject: parameter('options.expectedSubject'),
	};
}

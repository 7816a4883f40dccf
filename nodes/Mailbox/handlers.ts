import type { IDataObject, IExecuteFunctions } from 'n8n-workflow';
import type { GateFields } from '../../src/flows/reply/decided';
import {
	FLAG_CHANGES,
	type FlagChange,
	flagMessage,
	moveMessage,
} from '../../src/flows/mailbox/organize';
import { getAttachment, readMessage } from '../../src/flows/mailbox/read';
import { saveGateDraft, saveTextDraft } from '../../src/flows/mailbox/save-draft';
import { type Filters, findMessages } from '../../src/flows/mailbox/search';
import type { MailboxRun } from '../../src/flows/run';
import { Denial, folderName } from '../../src/account/grants';
import { type Place, placeOf } from '../../src/imap/handle';
import { REVIEW_FOLDER } from '../../src/outgoing/review-note';
import { decodeText } from '../../src/text/decode';
import { timeIn } from '../../src/time';
import { type Routed, withKey } from '../shared/execution';
import { badParameter, choiceOf, numberIn, textOf, wholeNumberIn } from '../shared/parameters';

type Handler = (
	context: IExecuteFunctions,
	run: MailboxRun,
	index: number,
) => Promise<Routed | Routed[]>;

const MEGABYTE = 1024 * 1024;
/** An agent cannot see binary data, so a short text file is given as text too. */
const MAX_INLINE_TEXT = 64 * 1024;

function place(context: IExecuteFunctions, index: number): Place {
	return placeOf(textOf(context.getNodeParameter('handle', index, '')));
}

function isTool(context: IExecuteFunctions): boolean {
	return context.getNode().type.endsWith('Tool');
}

/** An agent reads mail from strangers, who could have it hide other mail. */
function assertNoTool(context: IExecuteFunctions): void {
	if (!isTool(context)) return;
	throw new Denial(
		'notForAgents',
		'An agent may not move or flag mail. Use a Mailbox node as a step of the workflow.',
	);
}

async function find(
	context: IExecuteFunctions,
	run: MailboxRun,
	index: number,
	filters?: Filters,
): Promise<Routed[]> {
	const { messages, ...paging } = await findMessages(run, {
		folder: folderName(textOf(context.getNodeParameter('folder', index, '')) || 'INBOX'),
		filters,
		page: wholeNumberIn(context.getNodeParameter('page', index), 'Page', 1, 1_000_000),
		pageSize: wholeNumberIn(context.getNodeParameter('pageSize', index), 'Page Size', 1, 1_000_000),
	});
	// A workflow goes on with no items, but an agent needs words to act on.
	if (!messages.length && isTool(context)) {
		const note = paging.total ? 'This page is past the last one.' : 'No message was found.';
		return [{ json: { paging: { ...paging, note } } }];
	}
	return messages.map((mail) => ({ json: { mail, paging } }));
}

/** The day as it is written, whatever time and offset follow it. */
function dayIn(value: unknown, label: string): number | undefined {
	const time = timeIn(value, label, 'UTC');
	return time === undefined || value instanceof Date
		? time
		: Date.parse(textOf(value).slice(0, 10));
}

export const HANDLERS: Record<string, Handler> = {
	list: (context, run, index) => find(context, run, index),

	search(context, run, index) {
		const filters = context.getNodeParameter('filters', index, {}) as IDataObject;
		return find(context, run, index, {
			from: textOf(filters.from),
			to: textOf(filters.to),
			subject: textOf(filters.subject),
			text: textOf(filters.text),
			since: dayIn(filters.since, 'Since'),
			before: dayIn(filters.before, 'Before'),
		});
	},

	async read(context, run, index) {
		return { json: { mail: await readMessage(run, place(context, index)) } };
	},

	async getAttachment(context, run, index) {
		const which = textOf(context.getNodeParameter('attachment', index, ''));
		const megabytes = numberIn(context.getNodeParameter('maxMegabytes', index), 'Max Size', 0, 100);
		const maxBytes = Math.floor(megabytes * MEGABYTE);
		const { content, ...attachment } = await getAttachment(
			run,
			place(context, index),
			which,
			maxBytes,
		);
		const isText = attachment.contentType.startsWith('text/') && content.length <= MAX_INLINE_TEXT;
		const data = await context.helpers.prepareBinaryData(
			content,
			attachment.name,
			attachment.contentType,
		);
		const text = isText ? decodeText(content, attachment.charset) : null;
		return { json: { attachment: { ...attachment, text } }, binary: { data } };
	},

	async flag(context, run, index) {
		assertNoTool(context);
		const change = choiceOf(
			context.getNodeParameter('flag', index),
			'Mark As',
			Object.keys(FLAG_CHANGES) as FlagChange[],
		);
		return withKey(context, index, {
			organized: await flagMessage(run, place(context, index), change),
		});
	},

	async move(context, run, index) {
		assertNoTool(context);
		const folder = folderName(textOf(context.getNodeParameter('toFolder', index, '')));
		if (!folder) throw badParameter('To Folder', 'set');
		return withKey(context, index, {
			organized: await moveMessage(run, place(context, index), folder),
		});
	},

	async saveDraft(context, run, index) {
		const options = context.getNodeParameter('options', index, {});
		const settings = {
			flagOriginal: options.flagOriginal === true,
			reviewFolder: textOf(options.reviewFolder) || REVIEW_FOLDER,
		};
		if (context.getNodeParameter('draftSource', index) === 'text') {
			const text = textOf(context.getNodeParameter('text', index, ''));
			return {
				json: { savedDraft: await saveTextDraft(run, place(context, index), text, settings) },
			};
		}
		const gate = context.getInputData()[index].json.gate as Partial<GateFields> | undefined;
		return withKey(context, index, { savedDraft: await saveGateDraft(run, gate, settings) });
	},
};

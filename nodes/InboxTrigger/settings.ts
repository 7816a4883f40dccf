import type { IDataObject, ITriggerFunctions } from 'n8n-workflow';
import { SECOND } from '../../src/duration';
import { entriesOf } from '../../src/entries';
import type { InboxSettings, Organize, StartFrom } from '../../src/flows/receive/inbox';
import { folderName } from '../../src/guard/grants';
import { OPTIONAL_NOTICE_REASONS } from '../../src/mail/notice-reasons';
import { timeIn } from '../../src/time';
import { badParameter, choiceOf, numberIn, textOf, wholeNumberIn } from '../shared/parameters';

const MAX_UID = 2 ** 32 - 1;

export function inboxSettings(context: ITriggerFunctions, options: IDataObject): InboxSettings {
	const ignored = entriesOf(options.ignoredNotices);
	return {
		folder: folderName(textOf(context.getNodeParameter('folder', '')) || 'INBOX'),
		startFrom: startFrom(context),
		batchSize: wholeNumberIn(context.getNodeParameter('batchSize'), 'Batch Size', 1, 1000),
		parallel: wholeNumberIn(options.parallel ?? 4, 'Parallel Executions', 1, 100),
		sweepEvery: numberIn(options.sweepSeconds ?? 60, 'Sweep Interval', 1, 86_400) * SECOND,
		attachments: options.attachments === true,
		organize: organize(context),
		reading: {
			people: entriesOf(options.people),
			ignoredNotices: OPTIONAL_NOTICE_REASONS.filter((reason) => ignored.includes(reason)),
			trustedAuthServers: entriesOf(options.trustedAuthServers),
		},
	};
}

function startFrom(context: ITriggerFunctions): StartFrom {
	const kinds = ['new', 'everything', 'date', 'uid'] as const;
	const kind = choiceOf(context.getNodeParameter('startFrom'), 'Start From', kinds);
	if (kind === 'uid') {
		return {
			kind,
			uid: wholeNumberIn(context.getNodeParameter('startUid'), 'Start UID', 1, MAX_UID),
		};
	}
	if (kind !== 'date') return { kind };
	const date = timeIn(
		context.getNodeParameter('startDate', ''),
		'Start Date',
		context.getTimezone(),
	);
	if (date === undefined) throw badParameter('Start Date', 'set');
	return { kind, date };
}

function organize(context: ITriggerFunctions): Organize | null {
	const actions = ['nothing', 'markRead', 'flag', 'move'] as const;
	const action = choiceOf(context.getNodeParameter('afterwards'), 'Afterwards', actions);
	if (action === 'nothing') return null;
	const when = choiceOf(context.getNodeParameter('applyTo'), 'Apply To', ['answered', 'handled']);
	return action === 'move'
		? { action, when, folder: textOf(context.getNodeParameter('moveTo', '')) }
		: { action, when };
}

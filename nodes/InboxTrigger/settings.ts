import type { IDataObject } from 'n8n-workflow';
import { MINUTE, SECOND } from '../../src/duration';
import { entriesOf } from '../../src/entries';
import type { InboxSettings, Organize, StartFrom } from '../../src/flows/receive/inbox';
import { folderName } from '../../src/account/grants';
import { OPTIONAL_NOTICE_REASONS } from '../../src/mail/notice-reasons';
import { timeIn } from '../../src/time';
import { badParameter, choiceOf, numberIn, textOf, wholeNumberIn } from '../shared/parameters';
import type { ReadOptions } from '../../src/mail/message';

const MAX_UID = 2 ** 32 - 1;

/** Reads a parameter. n8n's own method takes other arguments in a trigger than in an execution. */
export type Parameter = (name: string, fallback?: unknown) => unknown;

export function inboxSettings(parameter: Parameter, timeZone: string): InboxSettings {
	const options = parameter('options', {}) as IDataObject;
	const minutes = numberIn(options.maxExecutionMinutes ?? 60, 'Max Execution Time', 0.1, 10_080);
	return {
		folder: folderName(textOf(parameter('folder', '')) || 'INBOX'),
		startFrom: startFrom(parameter, timeZone),
		batchSize: wholeNumberIn(parameter('batchSize'), 'Batch Size', 0, 1000),
		parallel: wholeNumberIn(options.parallel ?? 4, 'Parallel Executions', 1, 100),
		sweepEvery: numberIn(options.sweepSeconds ?? 60, 'Sweep Interval', 1, 86_400) * SECOND,
		longestExecution: minutes * MINUTE,
		attachments: options.attachments === true,
		organize: organize(parameter),
		joinsThreads: options.joinsThreads === true,
		changedMailbox: choiceOf(options.changedMailbox ?? 'ask', 'Changed Mailbox', [
			'ask',
			'same',
			'other',
		] as const),
		reading: readingOf(options),
	};
}

export function readingOf(options: IDataObject): ReadOptions {
	const ignored = entriesOf(options.ignoredNotices);
	return {
		people: entriesOf(options.people),
		ignoredNotices: OPTIONAL_NOTICE_REASONS.filter((reason) => ignored.includes(reason)),
		trustedAuthServers: entriesOf(options.trustedAuthServers),
	};
}

function startFrom(parameter: Parameter, timeZone: string): StartFrom {
	const kinds = ['new', 'everything', 'date', 'uid'] as const;
	const kind = choiceOf(parameter('startFrom'), 'Start From', kinds);
	if (kind === 'uid') {
		return {
			kind,
			uid: wholeNumberIn(parameter('startUid'), 'Start UID', 1, MAX_UID),
		};
	}
	if (kind !== 'date') return { kind };
	const date = timeIn(parameter('startDate', ''), 'Start Date', timeZone);
	if (date === undefined) throw badParameter('Start Date', 'set');
	return { kind, date };
}

function organize(parameter: Parameter): Organize | null {
	const actions = ['nothing', 'markRead', 'flag', 'move'] as const;
	const action = choiceOf(parameter('afterwards'), 'Afterwards', actions);
	if (action === 'nothing') return null;
	const when = choiceOf(parameter('applyTo'), 'Apply To', ['answered', 'handled']);
	return action === 'move'
		? { action, when, folder: textOf(parameter('moveTo', '')) }
		: { action, when };
}

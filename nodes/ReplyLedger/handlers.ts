import { digest } from '../../src/flows/ledger/digest';
import { keepRecordsFor, pauseSending, resumeSending } from '../../src/flows/ledger/pause';
import { allowFooter, dismiss, replay, resolveUncertain } from '../../src/flows/ledger/corrections';
import { listMessages } from '../../src/flows/ledger/views';
import { listWatermarks, resetWatermark } from '../../src/flows/ledger/watermarks';
import type { MailboxRun } from '../../src/flows/run';
import { choiceOf, numberIn, textOf, wholeNumberIn } from '../shared/parameters';
import { STATES } from './properties';

type Handler = (
	run: MailboxRun,
	parameter: (name: string) => unknown,
	timeZone: string,
) => Promise<object | object[]>;

/** The others run once, however many items come in. */
export const PER_ITEM = ['replay', 'resolve', 'dismiss', 'allowFooter', 'resetWatermark'];

export const HANDLERS: Record<string, Handler> = {
	list: (run, parameter) =>
		listMessages(
			run,
			choiceOf(
				parameter('state'),
				'State',
				STATES.map(({ value }) => value),
			),
			wholeNumberIn(parameter('limit'), 'Limit', 1, 5000),
		),
	digest: (run, parameter, timeZone) =>
		digest(
			run,
			numberIn(parameter('hours'), 'Hours', 1, 8784),
			timeZone,
			numberIn(parameter('maxWaitHours'), 'Max Wait', 0, 8784),
		),
	watermarks: listWatermarks,
	resetWatermark: (run, parameter) =>
		resetWatermark(
			run,
			textOf(parameter('watermarkId')),
			wholeNumberIn(parameter('fromUid'), 'From UID', 1, 2 ** 32 - 1),
		),
	replay: (run, parameter) => replay(run, textOf(parameter('messageId'))),
	resolve: (run, parameter) =>
		resolveUncertain(
			run,
			textOf(parameter('messageId')),
			choiceOf(parameter('outcome'), 'The Reply Was', ['sent', 'notSent']),
		),
	dismiss: (run, parameter) => dismiss(run, textOf(parameter('messageId'))),
	allowFooter: (run, parameter) => allowFooter(run, textOf(parameter('messageId'))),
	setRetention(run, parameter) {
		const days = parameter('retentionDays');
		return keepRecordsFor(run, days === 0 ? 0 : wholeNumberIn(days, 'Keep For', 30, 36_500));
	},
	pause: pauseSending,
	resume: resumeSending,
};

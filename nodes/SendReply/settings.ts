import type { IDataObject } from 'n8n-workflow';
import { DAY } from '../../src/duration';
import type { SendSettings } from '../../src/flows/send/result';
import { choiceOf, numberIn, textOf, wholeNumberIn } from '../shared/parameters';

const MOST_REPLIES = 1_000_000;

export function sendSettings(mode: unknown, options: IDataObject): SendSettings {
	const cap = (value: unknown, label: string): number =>
		wholeNumberIn(value, label, 1, MOST_REPLIES);
	return {
		mode: choiceOf(mode, 'Mode', ['dryRun', 'draft', 'live']),
		witness: textOf(options.witness) || undefined,
		sentCopy: choiceOf(options.sentCopy ?? 'auto', 'Sent Copy', ['auto', 'always', 'never']),
		caps: {
			perCorrespondent: cap(options.maxPerCorrespondent ?? 5, 'Max Replies per Correspondent'),
			overall: cap(options.maxPerDay ?? 200, 'Max Replies per Day'),
		},
		maxAge: numberIn(options.maxAgeDays ?? 7, 'Max Message Age', 0, 36_500) * DAY,
	};
}

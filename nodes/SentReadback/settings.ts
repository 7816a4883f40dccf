import type { IDataObject } from 'n8n-workflow';
import type { Account } from '../../src/account/account';
import { SECOND } from '../../src/duration';
import type { ReadbackSettings } from '../../src/flows/readback/result';
import { choiceOf, numberIn, textOf } from '../shared/parameters';

export function readbackSettings(
	{
		source,
		onDifference,
		options,
	}: { source: unknown; onDifference: unknown; options: IDataObject },
	reader: Account,
): ReadbackSettings {
	const footers = ((options.allowedFooters as IDataObject | undefined)?.footer ??
		[]) as IDataObject[];
	return {
		source: choiceOf(source, 'Look In', ['sent', 'witness']),
		reader,
		folder: textOf(options.folder ?? options.witnessFolder),
		wait: numberIn(options.waitSeconds ?? 30, 'Wait', 0, 600) * SECOND,
		allowedFooters: footers.map(({ text }) => String(text ?? '')).filter(Boolean),
		pauseOnDifference: onDifference === 'pause',
	};
}

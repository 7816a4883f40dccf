import type { IDataObject } from 'n8n-workflow';
import { SECOND } from '../../src/duration';
import type { ReadbackSettings } from '../../src/flows/readback/result';
import { choiceOf, numberIn, textOf } from '../shared/parameters';

export function readbackSettings(parameters: IDataObject): Omit<ReadbackSettings, 'reader'> {
	const { source, onDifference } = parameters;
	const options = (parameters.options ?? {}) as IDataObject;
	const footers = ((options.allowedFooters as IDataObject | undefined)?.footer ??
		[]) as IDataObject[];
	return {
		source: choiceOf(source, 'Look In', ['sent', 'witness']),
		folder: textOf(options.folder ?? options.witnessFolder),
		wait: numberIn(options.waitSeconds ?? 30, 'Wait', 0, 600) * SECOND,
		allowedFooters: footers.map(({ text }) => String(text ?? '')).filter(Boolean),
		pauseOnDifference: onDifference === 'pause',
	};
}

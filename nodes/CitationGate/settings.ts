import { type IDataObject, type IExecuteFunctions } from 'n8n-workflow';
import { HOUR } from '../../src/duration';
import { entriesOf, linesOf } from '../../src/entries';
import type { GateSettings } from '../../src/flows/approve';
import { MODES } from '../../src/gate/draft';
import { badParameter, choiceOf, numberIn, textOf } from '../shared/parameters';

export function gateSettings(
	context: IExecuteFunctions,
	index: number,
	options: IDataObject,
): GateSettings {
	const signOffs = linesOf(options.signOffs);
	return {
		rules: {
			mode: choiceOf(context.getNodeParameter('mode', index), 'Mode', MODES),
			signatures: signOffs.length ? signOffs : undefined,
			categories: entriesOf(options.categories),
			minConfidence: numberIn(options.minConfidence ?? 0, 'Min Confidence', 0, 1),
			requireAuthentication: options.requireAuthentication === true,
			replyToSenders: entriesOf(options.replyToSenders),
			synonyms: linesOf(options.synonyms).map((line) => entriesOf(line)),
			courtesies: linesOf(options.courtesies),
			languages: languagePacks(options.languagePacks),
		},
		approveRepair: context.getNodeParameter('onHold', index) === 'repair',
		additions: {
			signature: textOf(options.signature),
			aiNote: textOf(options.aiNote),
			attribution: options.attribution === true,
		},
		validFor: numberIn(options.validHours ?? 24, 'Approval Valid For', 0, 720) * HOUR,
	};
}

/** The gate itself checks what is in them. */
function languagePacks(value: unknown): GateSettings['rules']['languages'] {
	if (!value) return undefined;
	try {
		return [typeof value === 'string' ? JSON.parse(value) : value].flat();
	} catch {
		throw badParameter('Language Packs', 'valid JSON');
	}
}

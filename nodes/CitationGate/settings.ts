import { type IDataObject, type IExecuteFunctions } from 'n8n-workflow';
import { FRAME_LANGUAGES } from '../../src/drafting/frames';
import { HOUR } from '../../src/duration';
import { entriesOf, linesOf } from '../../src/entries';
import type { FactSheet } from '../../src/facts/fact';
import type { GateSettings } from '../../src/flows/reply/approve';
import type { DecideSettings } from '../../src/flows/reply/decide';
import type { MailOptions } from '../../src/gate/check-mail';
import { MODES } from '../../src/gate/draft';
import { signatureIn } from '../../src/outgoing/signature';
import { badParameter, choiceOf, fixedText, numberIn } from '../shared/parameters';
import { FRAME_OPTIONS } from './quoted-properties';

export function gateSettings(
	context: IExecuteFunctions,
	index: number,
	options: IDataObject,
	sheet: FactSheet,
): GateSettings {
	const signOffs = linesOf(options.signOffs);
	return {
		rules: {
			mode: choiceOf(context.getNodeParameter('mode', index), 'Mode', MODES),
			signatures: signOffs.length ? signOffs : undefined,
			categories: entriesOf(options.categories),
			minConfidence: numberIn(options.minConfidence ?? 0, 'Min Confidence', 0, 1),
			...mailOptions(options),
			synonyms: linesOf(options.synonyms).map((line) => entriesOf(line)),
			courtesies: linesOf(options.courtesies),
			languages: languagePacks(options.languagePacks),
		},
		approveRepair: context.getNodeParameter('onHold', index) === 'repair',
		additions: { signature: signatureOf(options, sheet), ...additionsOf(options) },
		validFor: validFor(options),
	};
}

export function quotedSettings(options: IDataObject, sheet: FactSheet): DecideSettings {
	const lines = FRAME_OPTIONS.filter((name) => name in options);
	return {
		...mailOptions(options),
		language: options.language
			? choiceOf(options.language, 'Language', FRAME_LANGUAGES)
			: undefined,
		frame: Object.fromEntries(
			lines.map((name) => [name, fixedText(options[name], 'A fixed line')]),
		),
		signature: signatureOf(options, sheet),
		personWords: entriesOf(options.personWords),
		holdPartial: options.partial === 'person',
		acknowledgement: fixedText(options.acknowledgement, 'Acknowledgement'),
		additions: additionsOf(options),
		validFor: validFor(options),
	};
}

function signatureOf(options: IDataObject, sheet: FactSheet): string {
	const heading = fixedText(options.signatureHeading, 'Signature From Heading');
	return heading ? signatureIn(sheet, heading) : fixedText(options.signature, 'Signature');
}

function mailOptions(options: IDataObject): MailOptions {
	return {
		requireAuthentication: options.requireAuthentication === true,
		replyToSenders: entriesOf(options.replyToSenders),
	};
}

function additionsOf(options: IDataObject): DecideSettings['additions'] {
	return {
		aiNote: fixedText(options.aiNote, 'AI Note'),
		attribution: options.attribution === true,
	};
}

function validFor(options: IDataObject): number {
	return numberIn(options.validHours ?? 24, 'Approval Valid For', 0, 720) * HOUR;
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

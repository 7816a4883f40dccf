import type { IDataObject } from 'n8n-workflow';
import { entriesOf, linesOf } from '../../src/entries';
import type { Additions } from '../../src/outgoing/reply';
import { FRAME_LANGUAGES } from '../../src/reply/frames';
import type { GateSettings } from '../../src/reply/inquiry';
import { choiceOf, fixedText, numberIn } from '../shared/parameters';
import { FRAME_OPTIONS } from './quoted-properties';

export function gateSettings(options: IDataObject): GateSettings {
	const lines = FRAME_OPTIONS.filter((name) => name in options);
	return {
		requireAuthentication: options.requireAuthentication === true,
		replyToSenders: entriesOf(fixedText(options.replyToSenders, 'Answer at Reply-To For')),
		language: options.language
			? choiceOf(options.language, 'Language', FRAME_LANGUAGES)
			: undefined,
		frame: Object.fromEntries(
			lines.map((name) => [name, fixedText(options[name], 'A fixed line')]),
		),
		signature: fixedText(options.signature, 'Signature'),
		signatureHeading: fixedText(options.signatureHeading, 'Signature From Heading'),
		personWords: entriesOf(options.personWords),
		holdPartial: options.partial === 'person',
		signatures: linesOf(options.signOffs),
		courtesies: linesOf(options.courtesies),
		categories: entriesOf(options.categories),
		minConfidence: numberIn(options.minConfidence ?? 0, 'Min Confidence', 0, 1),
	};
}

export function additionsOf(options: IDataObject): Omit<Additions, 'signature'> {
	return {
		aiNote: fixedText(options.aiNote, 'AI Note'),
		attribution: options.attribution === true,
	};
}

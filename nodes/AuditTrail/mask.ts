import type { IExecuteFunctions } from 'n8n-workflow';
import { type MaskField, maskItem } from '../../src/audit/masking/mask-item';
import { presetFields } from '../../src/audit/masking/presets';
import { textOf } from '../shared/parameters';

export function masked(context: IExecuteFunctions, index: number): Record<string, unknown> {
	const preset = context.getNodeParameter('preset', index) as string;
	const subject = context.getNodeParameter('keepSubject', index, true) === true;
	const own = context.getNodeParameter('fields.field', index, []) as MaskField[];
	const fields = [...own, ...(preset === 'none' ? [] : presetFields(preset, { subject }))];
	const pseudonymKey = textOf(context.getNodeParameter('options.pseudonymKey', index, ''));
	return maskItem(context.getInputData()[index].json, fields, { pseudonymKey });
}

import type { IExecuteFunctions } from 'n8n-workflow';
import { droppedFields, type MaskField, maskItem } from '../../src/audit/masking/mask-item';
import { presetFields } from '../../src/audit/masking/presets';
import { textOf } from '../shared/parameters';

interface Masked {
	fields: Record<string, unknown>;
	/** What the node outputs. */
	item: Record<string, unknown>;
}

const NOTHING_KEPT =
	'Nothing was kept. Set Item Comes From to the node that made the item, or add its fields under Fields.';

export function masked(context: IExecuteFunctions, index: number): Masked {
	const preset = context.getNodeParameter('preset', index) as string;
	const subject = context.getNodeParameter('keepSubject', index, false) === true;
	const own = context.getNodeParameter('fields.field', index, []) as MaskField[];
	const listed = [...own, ...(preset === 'none' ? [] : presetFields(preset, { subject }))];
	const pseudonymKey = textOf(context.getNodeParameter('options.pseudonymKey', index, ''));
	const { json } = context.getInputData()[index];
	const fields = maskItem(json, listed, { pseudonymKey });

	// Always there, so that a table that is fed with the items sees the same columns each time.
	const maskWarnings = droppedFields(json, own, { pseudonymKey });
	if (!Object.keys(fields).length) maskWarnings.push(NOTHING_KEPT);
	return { fields, item: { ...fields, maskWarnings } };
}

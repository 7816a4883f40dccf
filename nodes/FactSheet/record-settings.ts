import type { IDataObject } from 'n8n-workflow';
import { entriesOf, linesOf } from '../../src/entries';
import type { RecordSettings } from '../../src/flows/chain';
import { badParameter, textOf } from '../shared/parameters';

/** Of a Fact Sheet's parameters. These take no expression, so they are the same for each item. */
export function recordSettings(parameters: IDataObject): RecordSettings | undefined {
	if (parameters.useRecords !== true) return undefined;
	const ownerField = textOf(parameters.ownerField);
	const templates = linesOf(parameters.recordTemplates);
	const fields = entriesOf(parameters.recordFields);
	if (!ownerField) throw badParameter('Owner Field', "the field with the customer's address");
	if (templates.length || fields.length) return { ownerField, templates, fields };
	throw badParameter(
		'Record Fields',
		'the fields that a customer may read, unless there are Record Templates',
	);
}

import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { linesOf } from '../../src/entries';
import { executeAudited, withKey } from '../shared/execution';
import { factFileReader } from '../shared/fact-file';
import { mailFinder, sheetFinder } from '../shared/upstream';
import { properties } from './properties';
import { gateSettings } from './settings';

export class CitationGate implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Citation Gate',
		name: 'citationGate',
		icon: { light: 'file:citationGate.svg', dark: 'file:citationGate.dark.svg' },
		group: ['transform'],
		version: 1,
		subtitle: '={{ $parameter.mode + ($parameter.onHold === "repair" ? ", repairs" : "") }}',
		description: 'Holds any reply that says something that is not in your fact file',
		defaults: { name: 'Citation Gate' },
		inputs: [NodeConnectionTypes.Main],
		outputs: [NodeConnectionTypes.Main, NodeConnectionTypes.Main],
		outputNames: ['Approved', 'Held'],
		properties,
	};

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { approve } = await import('../../src/flows/approve');
		const { sheetFor } = await import('../../src/flows/facts');
		const factFile = factFileReader(this);
		const mailOf = mailFinder(this);
		const sheetIdOf = sheetFinder(this);

		const job = { operation: 'citationGate.check', outputs: 2 };
		return await executeAudited(this, job, async (run, index) => {
			const options = this.getNodeParameter('options', index, {});
			const source =
				this.getNodeParameter('factSource', index) === 'factSheet'
					? { sheetId: sheetIdOf(index) }
					: { text: await factFile(index), sections: linesOf(options.sections) };
			const request = {
				sheet: await sheetFor(run, source),
				item: this.getInputData()[index].json,
				draft: 'draft' in options ? (options.draft ?? '') : undefined,
				mail: mailOf(index),
			};
			const gate = await approve(run, request, gateSettings(this, index, options));
			return withKey(this, index, { gate }, gate.verdict === 'approved' ? 0 : 1);
		});
	}
}

import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { INPUTS, properties } from './properties';

export class FactSheet implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Fact Sheet',
		name: 'factSheet',
		icon: { light: 'file:factSheet.svg', dark: 'file:factSheet.dark.svg' },
		group: ['transform'],
		version: [1, 2],
		defaultVersion: 2,
		subtitle:
			'={{ $parameter.operation === "preview" ? "preview" : $parameter.drafter === "quote" ? "drafts by quoting" : $parameter.drafter === "model" ? "facts and prompt" : $parameter.useRecords ? "facts and records" : "facts" }}',
		description: "Loads the facts that a reply may state, and the customer's own records",
		defaults: { name: 'Fact Sheet' },
		inputs: INPUTS,
		outputs: [NodeConnectionTypes.Main],
		properties,
	};

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { load, preview } = await import('./operations');
		const isPreview = this.getNodeParameter('operation', 0, 'load') === 'preview';
		return await (isPreview ? preview(this) : load(this));
	}
}

import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { INPUTS, properties } from './properties';
import { testMailbox } from '../shared/methods';
import { mailboxCredentials } from '../shared/properties';

export class FactSheet implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Fact Sheet',
		name: 'factSheet',
		icon: { light: 'file:factSheet.svg', dark: 'file:factSheet.dark.svg' },
		group: ['transform'],
		version: [1, 2, 3],
		defaultVersion: 3,
		subtitle:
			'={{ $parameter.operation === "preview" ? "preview" : ($parameter.factSource === "approved" ? "approved facts" : $parameter.confirmed ? "confirmed source" : "NOT CONFIRMED") + ($parameter.useRecords ? ", records" : "") }}',
		description: "Loads the facts that a reply may state, and the customer's own records",
		defaults: { name: 'Fact Sheet' },
		inputs: INPUTS,
		outputs: [NodeConnectionTypes.Main],
		credentials: mailboxCredentials({ factSource: ['approved'] }).map((it) => ({
			...it,
			required: false,
		})),
		properties,
	};

	methods = { credentialTest: { testMailbox } };

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { load, preview } = await import('./operations');
		const isPreview = this.getNodeParameter('operation', 0, 'load') === 'preview';
		return await (isPreview ? preview(this) : load(this));
	}
}

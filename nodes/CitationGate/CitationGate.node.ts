import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { properties } from './properties';

export class CitationGate implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Citation Gate',
		name: 'citationGate',
		icon: { light: 'file:citationGate.svg', dark: 'file:citationGate.dark.svg' },
		group: ['transform'],
		version: [1, 2],
		defaultVersion: 2,
		subtitle: '={{ $parameter.onHold === "repair" ? "checks and repairs" : "checks" }}',
		description: 'Approves only a reply that comes from your facts, and hands the rest to a person',
		defaults: { name: 'Citation Gate' },
		inputs: [
			NodeConnectionTypes.Main,
			{ type: NodeConnectionTypes.AiLanguageModel, displayName: 'Reviewer', maxConnections: 1 },
		],
		// In version 1 the third output is n8n's own, for errors, and mail would be lost if it moved.
		outputs: '={{ $nodeVersion < 2 ? ["main", "main"] : ["main", "main", "main"] }}',
		outputNames: ['Approved', 'For a Person', 'No Reply'],
		properties,
	};

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { checkItems } = await import('./check-items');
		return await checkItems(this);
	}
}

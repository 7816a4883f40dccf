import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { properties } from './properties';

const outputs = (...names: string[]): string =>
	JSON.stringify(names.map((displayName) => ({ type: NodeConnectionTypes.Main, displayName })));

export class CitationGate implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Citation Gate',
		name: 'citationGate',
		icon: { light: 'file:citationGate.svg', dark: 'file:citationGate.dark.svg' },
		group: ['transform'],
		version: [1, 2],
		defaultVersion: 2,
		subtitle:
			'={{ $parameter.mode === "quoted" ? $parameter.wording : $parameter.mode + ($parameter.onHold === "repair" ? ", repairs" : "") }}',
		description: 'Approves only a reply that comes from your facts, and hands the rest to a person',
		defaults: { name: 'Citation Gate' },
		inputs: `={{ $parameter.wording === "natural" ? ["main", { type: "${NodeConnectionTypes.AiLanguageModel}", displayName: "Reviewer", required: true, maxConnections: 1 }] : ["main"] }}`,
		outputs: `={{ $nodeVersion < 2 ? ${outputs('Approved', 'Held')} : ${outputs('Approved', 'For a Person', 'No Reply Needed')} }}`,
		properties,
	};

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { checkItems } = await import('./check-items');
		return await checkItems(this);
	}
}

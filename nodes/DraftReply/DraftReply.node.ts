import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { properties } from './properties';

export class DraftReply implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Draft Reply',
		name: 'draftReply',
		icon: { light: 'file:draftReply.svg', dark: 'file:draftReply.dark.svg' },
		group: ['transform'],
		version: [1, 2],
		defaultVersion: 2,
		subtitle: '={{ $parameter.wording === "natural" ? "writes the reply" : "picks facts" }}',
		description: 'Has a model answer each question of an email from your facts',
		defaults: { name: 'Draft Reply' },
		inputs: `={{ $parameter.planFrom === "otherNode" ? ["main"] : ["main", { type: "${NodeConnectionTypes.AiLanguageModel}", displayName: "Chat Model", required: true, maxConnections: 1 }] }}`,
		outputs: [NodeConnectionTypes.Main],
		properties,
	};

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { draftItems } = await import('./draft-items');
		return await draftItems(this);
	}
}

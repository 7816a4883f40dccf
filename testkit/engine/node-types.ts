import type { IExecuteFunctions, INodeType, INodeTypes, IVersionedNodeType } from 'n8n-workflow';
import { NodeHelpers } from 'n8n-workflow';
import type { Json } from '../execution';
import { PACKAGE } from '../workflow';

export type NodeClass = new () => INodeType | IVersionedNodeType;

/** Maps each item to a new one, as a model node does. To fail the node, throw. */
export type StandIn = (
	json: Json,
	index: number,
	context: IExecuteFunctions,
) => Json | Promise<Json>;

/** Answers a prompt, in place of a Chat Model sub-node. */
export type ChatModel = (prompt: string) => string | object[] | Promise<string>;

export const standInType = (key: string): string => `standIn.${key}`;

const PASS_THROUGH = ['n8n-nodes-base.manualTrigger', 'n8n-nodes-base.noOp'];

export class NodeTypes implements INodeTypes {
	private readonly types = new Map<string, INodeType | IVersionedNodeType>();

	constructor(
		classes: NodeClass[],
		standIns: Record<string, StandIn>,
		models: Record<string, ChatModel>,
	) {
		for (const name of PASS_THROUGH)
			this.types.set(
				name,
				standInNode((json) => json),
			);
		for (const type of classes.map((Class) => new Class())) {
			this.types.set(`${PACKAGE}.${type.description.name}`, type);
		}
		for (const [key, standIn] of Object.entries(standIns)) {
			this.types.set(standInType(key), standInNode(standIn));
		}
		for (const [key, model] of Object.entries(models)) {
			this.types.set(standInType(key), modelNode(model));
		}
	}

	has(name: string): boolean {
		return this.types.has(name);
	}

	getByName(name: string): INodeType | IVersionedNodeType {
		const type = this.types.get(name);
		if (!type)
			throw new Error(`The engine has no node type ${name}. Pass its class or a stand-in.`);
		return type;
	}

	getByNameAndVersion(name: string, version?: number): INodeType {
		return NodeHelpers.getVersionedNodeType(this.getByName(name), version);
	}

	getKnownTypes(): Json {
		return {};
	}
}

function standInNode(standIn: StandIn): INodeType {
	return {
		description: {
			displayName: 'Stand-In',
			name: 'standIn',
			description: 'A function in place of a node',
			group: ['transform'],
			version: 1,
			defaults: {},
			inputs: ['main'],
			outputs: ['main'],
			properties: [],
		},
		async execute() {
			const results = [];
			for (const [item, { json }] of this.getInputData().entries()) {
				results.push({ json: await standIn(json, item, this), pairedItem: { item } });
			}
			return [results];
		},
	};
}

function modelNode(model: ChatModel): INodeType {
	const { description } = standInNode((json) => json);
	const invoke = async (prompt: string) => ({ content: await model(prompt) });
	return {
		description: { ...description, inputs: [], outputs: ['ai_languageModel'] },
		supplyData: async () => ({ response: { invoke } }),
	};
}

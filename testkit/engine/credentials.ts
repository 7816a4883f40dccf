import type { ICredentialType, INodeCredentialsDetails, INodeProperties } from 'n8n-workflow';
import { NodeHelpers } from 'n8n-workflow';
import type { Json } from '../execution';

export type CredentialClass = new () => ICredentialType;

/** The part of n8n's credentials helper that nodes reach, over plain data. */
export class PlainCredentials {
	private readonly types: ICredentialType[];

	constructor(
		classes: CredentialClass[],
		private readonly data: Record<string, Json>,
	) {
		this.types = classes.map((Class) => new Class());
	}

	has(nameOrType: string): boolean {
		return nameOrType in this.data;
	}

	getParentTypes(type: string): string[] {
		const parents = this.types.find(({ name }) => name === type)?.extends ?? [];
		return parents.flatMap((parent) => [parent, ...this.getParentTypes(parent)]);
	}

	getCredentialsProperties(type: string): INodeProperties[] {
		const properties: INodeProperties[] = [];
		for (const each of [type, ...this.getParentTypes(type)].reverse()) {
			const own = this.types.find(({ name }) => name === each)?.properties ?? [];
			NodeHelpers.mergeNodeProperties(properties, own);
		}
		return properties;
	}

	isCredentialUsableByNode(): boolean {
		return true;
	}

	/** As in n8n, defaults are filled in, and fields that are undeclared or not shown are dropped. */
	async getDecrypted(
		_context: unknown,
		{ name }: INodeCredentialsDetails,
		type: string,
	): Promise<Json> {
		const data = this.data[name] ?? this.data[type];
		if (!data) throw new Error(`The engine has no data for the credential "${name}" (${type}).`);
		const properties = this.getCredentialsProperties(type);
		if (properties.length === 0) throw new Error(`Pass the engine the class of ${type}.`);
		const filled = NodeHelpers.getNodeParameters(properties, data, true, false, null, null);
		return { ...filled, ...(data.oauthTokenData && { oauthTokenData: data.oauthTokenData }) };
	}
}

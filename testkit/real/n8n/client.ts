import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import type { Json } from '../../execution';
import { completeNodes, type NodeJson, type WorkflowJson } from '../../workflow';
import { RemoteWorkflow } from './remote-workflow';

/** The owner's login, for a browser. */
export const OWNER = { email: 'owner@example.org', password: 'Safe-reply-1' };

export interface N8nAddress {
	url: string;
	/** N8N_USER_FOLDER. n8n's own files are in `.n8n` below it. */
	home: string;
	logFile: string;
	/** `name=value`. n8n allows five logins a minute, so the session is shared and outlives restarts. */
	cookie: string;
}

/** The value for a node's `credentials`. */
export type CredentialRef = Record<string, { id: string; name: string }>;

/** Drives n8n through the REST API that its editor uses. */
export class N8nClient {
	private types?: Json[];

	constructor(readonly address: N8nAddress) {}

	get url(): string {
		return this.address.url;
	}

	get home(): string {
		return this.address.home;
	}

	log(): string {
		return fs.readFileSync(this.address.logFile, 'utf8');
	}

	/** Calls `/rest` + `route` and returns the answer's `data`. */
	async rest<T = Json>(method: string, route: string, body?: object): Promise<T> {
		return (await this.request(method, `/rest${route}`, body)).data;
	}

	/** Every node type that the editor is offered, tools included. */
	async nodeTypes(): Promise<Json[]> {
		// They are many megabytes, and each new workflow needs them.
		return (this.types ??= (await this.request('GET', '/types/nodes.json')) as Json[]);
	}

	async createCredential(
		type: string,
		data: Json,
		name = `${type} ${randomUUID()}`,
	): Promise<CredentialRef> {
		const { id } = await this.rest('POST', '/credentials', { name, type, data });
		return { [type]: { id, name } };
	}

	/** Saves the data, and presses the credential's test button. */
	async testCredential(
		type: string,
		data: Json,
	): Promise<{ status: 'OK' | 'Error'; message: string }> {
		const saved = (await this.createCredential(type, data))[type];
		return this.rest('POST', '/credentials/test', { credentials: { ...saved, type, data } });
	}

	/** A node that takes one of `credentials` and names none gets it. */
	async nodesOf(json: WorkflowJson, credentials?: CredentialRef): Promise<NodeJson[]> {
		const nodes = completeNodes(json);
		const types = credentials ? await this.nodeTypes() : [];
		for (const node of nodes) {
			const taken = types
				.filter(({ name }) => name === node.type)
				.flatMap((type) => type.credentials ?? []);
			const fitting = Object.entries(credentials ?? {}).filter(([type]) =>
				taken.some(({ name }) => name === type),
			);
			if (fitting.length) node.credentials ??= Object.fromEntries(fitting);
		}
		return nodes;
	}

	/** Saves it, inactive. */
	async createWorkflow(
		json: WorkflowJson,
		credentials?: CredentialRef,
		rest: { id?: string } = {},
	): Promise<RemoteWorkflow> {
		const { id } = await this.rest('POST', '/workflows', {
			...rest,
			name: json.name ?? `Test ${randomUUID()}`,
			nodes: await this.nodesOf(json, credentials),
			connections: json.connections,
			// Without it, Execute step fails in the editor.
			pinData: {},
			settings: { executionOrder: 'v1', ...json.settings },
		});
		return new RemoteWorkflow(this, id);
	}

	/** Creates the owner on a new instance, and logs in on any other. */
	async logIn(): Promise<void> {
		const { userManagement } = await this.rest('GET', '/settings');
		if (userManagement.showSetupOnFirstLoad) {
			await this.rest('POST', '/owner/setup', {
				...OWNER,
				firstName: 'Mailbox',
				lastName: 'Owner',
			});
		} else {
			await this.rest('POST', '/login', {
				emailOrLdapLoginId: OWNER.email,
				password: OWNER.password,
			});
		}
	}

	private async request(method: string, route: string, body?: object): Promise<Json> {
		const response = await fetch(this.url + route, {
			method,
			headers: {
				'content-type': 'application/json',
				cookie: this.address.cookie,
				// After a stall, n8n's keep-alive timer closes a socket that has just been reused.
				connection: 'close',
			},
			body: JSON.stringify(body),
		});
		const text = await response.text();
		if (!response.ok)
			throw new Error(`${method} ${route}: ${response.status} ${text.slice(0, 1000)}`);
		const session = response.headers.getSetCookie().find((each) => each.startsWith('n8n-auth='));
		if (session) this.address.cookie = session.split(';')[0];
		return JSON.parse(text);
	}
}

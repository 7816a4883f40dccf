import { parse } from 'flatted';
import { Execution, type Json } from '../../execution';
import { until } from '../../until';
import type { WorkflowJson } from '../../workflow';
import type { CredentialRef, N8nClient } from './client';

const PATIENCE = { timeoutMs: 120_000, everyMs: 200 };
const isOver = ({ status }: Json): boolean => status !== 'new' && status !== 'running';

/** A workflow saved in a real n8n. */
export class RemoteWorkflow {
	constructor(
		private readonly n8n: N8nClient,
		readonly id: string,
	) {}

	/** Publishes it and waits until its triggers run. Rejects with the message that the builder is shown. */
	async activate(): Promise<void> {
		const { versionId } = await this.call('GET');
		await this.call('POST', '/activate', { versionId });
		const error = await this.activationError();
		if (error) throw new Error(error);
	}

	/** Waits until n8n is done with starting or stopping the triggers, and says what went wrong. */
	async activationError(): Promise<string | undefined> {
		const { triggers } = await until(async () => {
			const publication = await this.call('GET', '/publication-status');
			return publication.status !== 'in_progress' && publication;
		}, PATIENCE);
		return triggers.find(({ status }: Json) => status === 'failed')?.errorMessage;
	}

	async deactivate(): Promise<void> {
		await this.call('POST', '/deactivate', {});
		await this.activationError();
	}

	/** Saves other nodes and wires. They are live after the next `activate()`. */
	async save(json: WorkflowJson, credentials?: CredentialRef): Promise<void> {
		const { versionId } = await this.call('GET');
		const nodes = await this.n8n.nodesOf(json, credentials);
		await this.call('PATCH', '', { nodes, connections: json.connections, versionId });
	}

	/** Pins these items as the outputs of the named nodes, and unpins all others. */
	async pin(pinData: Record<string, Json[]>): Promise<void> {
		const { versionId } = await this.call('GET');
		await this.call('PATCH', '', { pinData, versionId });
	}

	/** "Execute workflow" in the editor, from the first trigger unless one is named. */
	async run(trigger?: string): Promise<Execution> {
		const { nodes } = await this.call('GET');
		const name =
			trigger ?? (nodes.find(({ type }: Json) => /trigger$/i.test(type)) ?? nodes[0]).name;
		const { executionId } = await this.call('POST', '/run', { triggerToStartFrom: { name } });
		return until(async () => {
			const execution = await this.execution(executionId);
			return isOver(execution) && execution;
		}, PATIENCE);
	}

	/** Every saved execution, oldest first, without its data. */
	async summaries(): Promise<Json[]> {
		const query = new URLSearchParams({
			filter: JSON.stringify({ workflowId: this.id }),
			limit: '100',
		});
		const all: Json[] = [];
		for (;;) {
			const { results, nextCursor } = await this.n8n.rest('GET', `/executions?${query}`);
			all.push(...results);
			if (!nextCursor) return all.sort((a, b) => a.id - b.id);
			query.set('cursor', nextCursor);
		}
	}

	/** The saved executions that have ended or are waiting, oldest first. */
	async executions(): Promise<Execution[]> {
		const executions = [];
		for (const { id } of (await this.summaries()).filter(isOver)) {
			executions.push(await this.execution(id));
		}
		return executions;
	}

	/** Polls until there are `enough` executions: a count, or a condition on them. */
	waitForExecutions(
		enough: number | ((executions: Execution[]) => unknown),
		timeoutMs = 60_000,
	): Promise<Execution[]> {
		const check = async (): Promise<Execution[] | false> => {
			const all = await this.executions();
			return (typeof enough === 'number' ? all.length >= enough : enough(all)) ? all : false;
		};
		return until(check, { timeoutMs, everyMs: 300, what: `executions: ${enough}` });
	}

	private async execution(id: string): Promise<Execution> {
		const { status, data } = await this.n8n.rest('GET', `/executions/${id}`);
		return new Execution(id, status, { runData: {}, ...parse(data)?.resultData });
	}

	private call(method: string, route = '', body?: object): Promise<Json> {
		return this.n8n.rest(method, `/workflows/${this.id}${route}`, body);
	}
}

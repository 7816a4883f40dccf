import { TriggerContext } from 'n8n-core';
import type { INode, INodeExecutionData, IRun, ITriggerResponse } from 'n8n-workflow';
import type { Execution } from '../execution';
import type { LoadedWorkflow } from './loaded-workflow';

/** A workflow whose triggers are running. Each emit starts an execution, without waiting for others. */
export class Activation {
	/** Finished executions, in the order they ended. */
	readonly executions: Execution[] = [];
	/** What the triggers recorded with `saveFailedExecution`. */
	readonly failures: Error[] = [];
	/** What they gave to `emitError`, upon which n8n would deactivate the workflow. */
	readonly fatalErrors: Error[] = [];
	private readonly running = new Set<Promise<unknown>>();
	private readonly triggers: (ITriggerResponse | undefined)[] = [];

	constructor(private readonly loaded: LoadedWorkflow) {}

	async start(node: INode): Promise<void> {
		const { workflow } = this.loaded;
		const context = new TriggerContext(
			workflow,
			node,
			this.loaded.additionalData('trigger'),
			'trigger',
			'activate',
			(data, _response, done) => void this.execute(node, data).then(done?.resolve, done?.reject),
			(error) => this.fatalErrors.push(error),
			(error) => this.failures.push(error),
		);
		const type = workflow.nodeTypes.getByNameAndVersion(node.type, node.typeVersion);
		this.triggers.push(await type.trigger?.call(context));
	}

	/** Resolves once no execution is running. */
	async settled(): Promise<void> {
		while (this.running.size) await Promise.allSettled(this.running);
	}

	/** Closes the triggers. As in n8n, running executions go on: await `settled()` for them. */
	async deactivate(): Promise<void> {
		for (const trigger of this.triggers.splice(0)) await trigger?.closeFunction?.();
	}

	private async execute(node: INode, data: INodeExecutionData[][]): Promise<IRun> {
		const running = this.loaded.execute(node, data, 'trigger');
		this.running.add(running);
		try {
			const { run, execution } = await running;
			this.executions.push(execution);
			return run;
		} finally {
			this.running.delete(running);
		}
	}
}

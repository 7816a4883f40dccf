import type { INodeExecutionData, IRunExecutionData } from 'n8n-workflow';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Tests reach freely into items.
export type Json = Record<string, any>;

/** One execution's results, from the embedded engine or from a real n8n. */
export class Execution {
	constructor(
		readonly id: string,
		/** 'success', 'error', 'waiting' and so on. */
		readonly status: string,
		readonly data: IRunExecutionData['resultData'],
	) {}

	get error(): { message: string; description?: string | null } | undefined {
		return this.data.error;
	}

	ran(node: string): boolean {
		return node in this.data.runData;
	}

	/** What left this output, over all runs of the node. `output` may be a kind such as 'ai_tool'. */
	items(node: string, output: number | string = 0): INodeExecutionData[] {
		const [type, index] = typeof output === 'number' ? ['main', output] : [output, 0];
		return (this.data.runData[node] ?? []).flatMap((run) => run.data?.[type]?.[index] ?? []);
	}

	json(node: string, output: number | string = 0): Json[] {
		return this.items(node, output).map((item) => item.json);
	}
}

/** What left this output over all these executions. */
export function outputOf(executions: Execution[], node: string, output = 0): Json[] {
	return executions.flatMap((execution) => execution.json(node, output));
}

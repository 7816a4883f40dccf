import type { AuditRecord } from '../../../src/audit/export-format';
import type { WorkflowHarness } from '../../../testkit/workflow-harness';
import { chain, connect, type Json, node } from '../../../testkit/engine';
import { CALLS, type NodeOperation as Operation } from './calls';
import { ALL_OF_IT } from './canary';

export interface Visit {
	/** What left the node, by any output. */
	items: Json[];
	error?: string;
	rows: AuditRecord[];
}

export const kindOf = ({ event, outcome }: AuditRecord): string => `${event} ${outcome}`;

/** To any prompt. It repeats the canary wherever a model has words of its own. */
const ANSWER = JSON.stringify({
	route: 'person',
	reason: 'notCovered',
	asks: [{ ask: ALL_OF_IT }],
	topics: [{ topic: ALL_OF_IT, questions: [1] }],
	rows: [{ topic: ALL_OF_IT, text: ALL_OF_IT, lines: [1] }],
	facts: [{ id: 'F1', from: ['F1'], replies: [1], topic: ALL_OF_IT, text: ALL_OF_IT }],
});

/** Runs one node at a time, and keeps all that came out for the checks at the end. */
export class Visitor {
	readonly items: { type: string; json: Json }[] = [];
	readonly errors: string[] = [];
	readonly succeeded = new Set<Operation>();

	constructor(private readonly harness: WorkflowHarness) {}

	async call(operation: Operation, item: Json = {}, changes: object = {}): Promise<Visit> {
		const [type] = operation.split('.');
		const { good, afterFacts, hasModel, noMail } = CALLS[operation];
		const facts = afterFacts ? [node('Facts', 'factSheet', CALLS['factSheet.load'].good)] : [];
		const visited = node('Node', type, { ...good, ...changes });
		const json = { id: 'tour', ...chain(...facts, visited) };
		if (hasModel) connect(json, node('Model', 'test.model'), visited, 'ai_languageModel');
		const workflow = this.harness.load(json, { models: { Model: () => ANSWER } });
		const before = (await this.harness.audit()).length;

		const execution = await workflow.run({
			items: [noMail ? {} : item],
			mode: type === 'inboxTrigger' ? 'manual' : 'webhook',
		});

		const items = [0, 1, 2].flatMap((output) => execution.json('Node', output));
		this.items.push(...items.map((json) => ({ type, json })));
		const error = execution.error;
		if (error) this.errors.push(JSON.stringify({ ...error, node: null, text: error.message }));
		else this.succeeded.add(operation);
		const rows = (await this.harness.audit())
			.slice(before)
			.filter((row) => kindOf(row) !== 'operation started')
			.filter(({ event }) => !afterFacts || event !== 'facts');
		return { items, error: error?.message, rows };
	}

	/** The first item, of a call that must work and leave exactly these rows. */
	async leaves(rows: string[], ...call: Parameters<Visitor['call']>): Promise<Json> {
		const visit = await this.call(...call);
		expect({ error: visit.error, rows: visit.rows.map(kindOf) }).toEqual({ rows });
		return visit.items[0];
	}
}

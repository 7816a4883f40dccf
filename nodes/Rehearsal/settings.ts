import type { IDataObject, IExecuteFunctions } from 'n8n-workflow';
import { FACT_BUDGET } from '../../src/drafting/limits';
import type { FactSheet } from '../../src/facts/fact';
import { sheetFor } from '../../src/flows/facts';
import type { Period } from '../../src/flows/rehearsal/folder';
import type { ChainSettings } from '../../src/flows/rehearsal/rehearse';
import type { Run } from '../../src/flows/run';
import { Problem } from '../../src/problem';
import { timeIn } from '../../src/time';
import { quotedSettings } from '../CitationGate/settings';
import { inboxSettings } from '../InboxTrigger/settings';
import { badParameter, textOf, wholeNumberIn } from '../shared/parameters';
import { sheetFinder } from '../shared/upstream';
import { LIVE_NODES, MAX_MAILS } from './properties';

export function sheetOf(context: IExecuteFunctions, run: Run): Promise<FactSheet> {
	if (hasFactSheet(context)) return sheetFor(run, { sheetId: sheetFinder(context)(0) });
	throw new Problem('noFactSheet', 'There are no facts. Put a Fact Sheet before this node.');
}

export function hasFactSheet(context: IExecuteFunctions): boolean {
	const parents = context.getParentNodes(context.getNode().name);
	return parents.some(({ type, disabled }) => type.endsWith('.factSheet') && !disabled);
}

export function periodSettings(context: IExecuteFunctions): Period & { limit: number } {
	const parameter = (name: string): unknown => context.getNodeParameter(name, 0, '');
	const since = timeIn(parameter('since'), 'Since', context.getTimezone());
	const before = timeIn(parameter('before'), 'Before', context.getTimezone());
	if (since !== undefined && before !== undefined && before <= since)
		throw badParameter('Before', 'later than Since');
	return { since, before, limit: wholeNumberIn(parameter('maxMails'), 'Max Mails', 1, MAX_MAILS) };
}

/** Read from the live workflow's own nodes, so that nobody has to type them twice. */
export function chainSettings(context: IExecuteFunctions, sheet: FactSheet): ChainSettings {
	const chosen = context.getNodeParameter('options', 0, {});
	const from: string[] = [];
	const [trigger, draft, gate] = Object.entries(LIVE_NODES).map(([option, usual]) => {
		const name = textOf(chosen[option]) || usual;
		const parameters = parametersOf(context, name);
		if (parameters) from.push(name);
		else if (option in chosen)
			throw badParameter(`Name of the ${usual}`, 'the name of a node on this canvas');
		return parameters;
	});
	if (gate && gate.mode !== 'quoted') {
		throw badParameter(`The Mode of "${from.at(-1)}"`, 'Build From the Plan for a rehearsal');
	}
	const optionsOf = (parameters?: IDataObject): IDataObject =>
		Object.fromEntries(
			Object.entries(parameters?.options ?? {}).map(([name, value]) => [
				name,
				/^=/.test(value) ? context.evaluateExpression(value.slice(1), 0) : value,
			]),
		);
	const { instructions, factBudget = FACT_BUDGET } = optionsOf(draft);
	// Only the trigger's options bear on how a mail is read.
	const inbox = {
		options: optionsOf(trigger),
		startFrom: 'new',
		batchSize: 1,
		afterwards: 'nothing',
	};
	return {
		reading: inboxSettings((name) => inbox[name as 'options'], context.getTimezone()).reading,
		wording: draft?.wording === 'natural' && gate?.wording === 'natural' ? 'natural' : 'quoted',
		instructions: textOf(instructions),
		factBudget: wholeNumberIn(factBudget, 'Fact Budget', 1000, 2_000_000),
		gate: quotedSettings(optionsOf(gate), sheet),
		from,
	};
}

function parametersOf(context: IExecuteFunctions, name: string): IDataObject | undefined {
	try {
		return context.getWorkflowDataProxy(0).$(name).params;
	} catch {
		// n8n throws where there is no such node.
		return undefined;
	}
}

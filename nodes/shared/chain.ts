// Each setting has one home. A node that needs a later node's reads it from there.
import type { IDataObject, IExecuteFunctions, ITriggerFunctions } from 'n8n-workflow';
import type { Chain } from '../../src/flows/chain';
import type { ReadOptions } from '../../src/mail/message';
import { Problem } from '../../src/problem';
import type { GateSettings } from '../../src/reply/inquiry';
import { additionsOf, gateSettings } from '../CitationGate/settings';
import { draftSettings } from '../DraftReply/settings';
import { recordSettings } from '../FactSheet/record-settings';
import { sendSettings } from '../SendReply/settings';
import { readbackSettings } from '../SentReadback/settings';

type Context = IExecuteFunctions | ITriggerFunctions;

interface Parameters extends IDataObject {
	options: IDataObject;
}

/** The parameters of the enabled nodes of one of our types after this one. An expression counts as not set. */
export function laterNodes(context: Context, typeName: string): Parameters[] {
	const fixed = (all: unknown): IDataObject =>
		Object.fromEntries(Object.entries(all ?? {}).filter(([, value]) => !/^=/.test(String(value))));
	const { name, type } = context.getNode();
	const wanted = `${type.slice(0, type.lastIndexOf('.'))}.${typeName}`;
	return context
		.getChildNodes(name, { includeNodeParameters: true })
		.filter((node) => node.type === wanted && !node.disabled)
		.map(({ parameters }) => ({ ...fixed(parameters), options: fixed(parameters?.options) }));
}

/** A node with a bad setting says so itself, when it runs. */
function unlessBad<T>(read: () => T): T | undefined {
	try {
		return read();
	} catch (error) {
		if (error instanceof Problem) return undefined;
		throw error;
	}
}

/** Of several gates, only what none of them would answer is held ahead. */
export function laterGate(context: Context): GateSettings {
	const gates = laterNodes(context, 'citationGate').map(
		({ options }) => unlessBad(() => gateSettings(options)) ?? {},
	);
	if (gates.length === 1) return gates[0];
	return { replyToSenders: gates.flatMap(({ replyToSenders = [] }) => replyToSenders) };
}

/** Null where no gate follows the trigger, whose workflow then answers no mail. */
export function chainAfter(context: Context, reading: ReadOptions): Chain | null {
	const [gate] = laterNodes(context, 'citationGate');
	if (!gate) return null;
	const [sheet] = laterNodes(context, 'factSheet');
	const [draft] = laterNodes(context, 'draftReply');
	const [send] = laterNodes(context, 'sendReply');
	const readback = laterNodes(context, 'sentReadback').find(
		({ operation, source }) => operation === 'reply' && source === 'sent',
	);
	const { saveDataSuccessExecution, saveDataErrorExecution } = context.getWorkflowSettings();
	const keeps = (setting: unknown, fallback?: string): boolean =>
		(setting && setting !== 'DEFAULT' ? setting : fallback) !== 'none';
	return {
		reading,
		reply: {
			...unlessBad(() => gateSettings(gate.options)),
			...(draft && unlessBad(() => draftSettings(draft.wording, draft.options))),
		},
		additions: unlessBad(() => additionsOf(gate.options)) ?? {},
		usesApproved: sheet?.factSource === 'approved',
		records: sheet && unlessBad(() => recordSettings(sheet)),
		send: send && unlessBad(() => sendSettings(send.mode, send.options)),
		readback: readback && unlessBad(() => readbackSettings(readback)),
		timeZone: context.getTimezone(),
		keepsMail:
			keeps(saveDataSuccessExecution, process.env.EXECUTIONS_DATA_SAVE_ON_SUCCESS) ||
			keeps(saveDataErrorExecution, process.env.EXECUTIONS_DATA_SAVE_ON_ERROR),
	};
}

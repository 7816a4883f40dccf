import type { AuditRecord } from '../../src/audit/export-format';
import type { Verification } from '../../src/audit/verifier';
import { verifyStore } from '../../src/flows/audit/verify';
import type { ReadbackResult } from '../../src/flows/readback/result';
import type { ReceivedMail } from '../../src/flows/receive/inbox';
import type { Decided } from '../../src/flows/reply/decided';
import type { SendResult } from '../../src/flows/send/result';
import { sharedStore } from '../../src/store/shared';
import { addFooter, until } from '../../testkit';
import { WorkflowHarness } from '../../testkit/workflow-harness';
import type { Execution } from '../../testkit/engine';
import { example, LIVE, MAIN_EXAMPLE } from '../examples';
import type { Imported } from '../approve-notes';
import type { Input } from './input';
import { MODELS, openShop } from './shop';

const FOOTER = 'Scanned by Example Gateway. Get your free trial today!';
const PATIENCE_MS = 150_000;

/** All that the nodes said about one message. */
export interface Story extends Partial<Decided> {
	mail: ReceivedMail;
	send?: SendResult;
	readback?: ReadbackResult;
}

export interface Outcome {
	imported: Imported;
	stories: Story[];
	/** Counted at the servers, not by the nodes. */
	submitted: number;
	audit: AuditRecord[];
	verification: Verification;
}

export async function runDemo(input: Input): Promise<Outcome> {
	const harness = await WorkflowHarness.open();
	try {
		return await runAt(harness, input);
	} finally {
		await harness.close();
	}
}

async function runAt(harness: WorkflowHarness, input: Input): Promise<Outcome> {
	const { inbox, imported } = await openShop(harness, input);
	for (const { raw, arrived } of input.letters) await inbox.deliver(raw, { date: arrived });
	harness.smtp.onMessage = ({ raw }) => {
		const relayed = input.isSample && harness.smtp.messages.length === 1;
		return inbox.deliver(relayed ? addFooter(FOOTER)(raw) : raw, { folder: 'Sent' });
	};

	// One execution, so that the relay's footer pauses sending only once all replies have gone.
	const trigger = { parameters: { startFrom: 'everything', batchSize: input.letters.length } };
	const workflow = example(MAIN_EXAMPLE, { ...LIVE, 'Inbox Trigger': trigger });
	const activation = await harness.activate(harness.load(workflow, { models: MODELS }));
	const failure = (): unknown =>
		activation.executions.find(({ error }) => error)?.error ??
		activation.failures[0] ??
		activation.fatalErrors[0];
	await until(() => failure() || storiesOf(activation.executions).length >= input.letters.length, {
		timeoutMs: PATIENCE_MS,
		what: 'every message to pass the workflow',
	});
	if (failure()) throw failure();
	await activation.deactivate();

	return {
		imported,
		stories: storiesOf(activation.executions),
		submitted: harness.smtp.messages.length,
		audit: await harness.audit(),
		verification: await verifyStore(await sharedStore()),
	};
}

/** Each node adds one key to the item, so a message's items merge into its whole story. */
function storiesOf(executions: Execution[]): Story[] {
	const runs = executions.flatMap(({ data }) => Object.values(data.runData).flat());
	const items = runs.flatMap((run) => run.data?.main?.flat() ?? []);
	const byUid = new Map<number, Story>();
	for (const item of items) {
		const story = item?.json as unknown as Partial<Story> | undefined;
		const mail = story?.mail;
		if (mail?.uid) byUid.set(mail.uid, { ...byUid.get(mail.uid), ...story, mail });
	}
	return [...byUid.values()].sort((one, other) => one.mail.uid - other.mail.uid);
}

import { readMail } from '../../src/mail/read-mail';
import { WorkflowHarness } from '../../testkit/workflow-harness';
import { example, MAIN_EXAMPLE } from '../examples';
import type { Letter } from '../sample-mail';
import type { Input } from './input';
import { pastMail } from './past-mail';
import { MODELS, openShop } from './shop';

/** The shipped example on a mailbox of its own, in which nothing has been answered by us. */
export async function runRehearsal(input: Input): Promise<{ html: Buffer; summary: string }> {
	const { isSample } = input;
	const harness = await WorkflowHarness.open();
	try {
		const { inbox } = await openShop(harness, input);
		// A rehearsal takes its settings from the workflow that was published for the mailbox.
		const main = harness.load(example(MAIN_EXAMPLE), { models: MODELS });
		await (await harness.activate(main)).deactivate();
		const past = isSample ? pastMail() : { letters: [], replies: [] };
		const deliver = async (letters: Letter[], folder: string): Promise<void> => {
			for (const { raw, arrived } of letters) {
				// A saved file has only its Date header to say when it came.
				const dated = isSample ? null : (await readMail(raw)).date;
				await inbox.deliver(raw, { folder, date: dated ? new Date(dated) : arrived });
			}
		};
		await deliver([...past.letters, ...input.letters], 'INBOX');
		await deliver([...past.replies, ...input.replies], 'Sent');

		const workflow = example('rehearse', { Rehearsal: { parameters: { operation: 'run' } } });
		const execution = await harness.load(workflow, { models: MODELS }).run();
		if (execution.error) throw execution.error;
		const [{ json, binary }] = execution.items('Rehearsal');
		const { summary } = json.rehearsal as { summary: string };
		return { html: Buffer.from(binary?.data.data ?? '', 'base64'), summary };
	} finally {
		await harness.close();
	}
}

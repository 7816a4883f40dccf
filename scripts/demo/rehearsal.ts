import { readMail } from '../../src/mail/read-mail';
import { WorkflowHarness } from '../../testkit/workflow-harness';
import { example } from '../examples';
import { type Letter, SHOP_ADDRESS } from '../sample-mail';
import { scriptedPlan } from '../scripted-model';
import type { Input } from './input';
import { pastMail } from './past-mail';

/** The shipped example on a mailbox of its own, in which nothing has been answered by us. */
export async function runRehearsal(input: Input): Promise<{ html: Buffer; summary: string }> {
	const { factsText, sheet, isSample } = input;
	const harness = await WorkflowHarness.open();
	try {
		const inbox = harness.imap.account(SHOP_ADDRESS);
		Object.assign(harness.credential, { user: SHOP_ADDRESS, fromAddress: SHOP_ADDRESS });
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

		const workflow = example('rehearse', {
			'Fact Sheet': { parameters: { factsText } },
			Rehearsal: { parameters: { operation: 'run' } },
		});
		const model = (prompt: string): string =>
			prompt.includes('\n## Topics so far\n')
				? '{"topics":[]}'
				: scriptedPlan(prompt, sheet, isSample);
		const execution = await harness.load(workflow, { models: { 'Chat Model': model } }).run();
		if (execution.error) throw execution.error;
		const [{ json, binary }] = execution.items('Rehearsal');
		const { summary } = json.rehearsal as { summary: string };
		return { html: Buffer.from(binary?.data.data ?? '', 'base64'), summary };
	} finally {
		await harness.close();
	}
}

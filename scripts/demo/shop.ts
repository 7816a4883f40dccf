import { readMail } from '../../src/mail/read-mail';
import { sharedStore } from '../../src/store/shared';
import type { MockAccount } from '../../testkit';
import type { WorkflowHarness } from '../../testkit/workflow-harness';
import { approveNotes, type Imported, ownersRun } from '../approve-notes';
import { SHOP_ADDRESS, SHOP_NAME } from '../sample-mail';
import { scriptedAnswer } from '../scripted-model';
import type { Input } from './input';

export const MODELS = { 'Chat Model': scriptedAnswer };

/** Gives the harness a mailbox with the notes as its approved facts. */
export async function openShop(
	{ imap, credential }: WorkflowHarness,
	input: Input,
): Promise<{ inbox: MockAccount; imported: Imported }> {
	const address = await mostWrittenTo(input);
	const fromName = input.isSample ? SHOP_NAME : '';
	Object.assign(credential, { user: address, fromAddress: address, fromName });
	const imported = await approveNotes(
		await ownersRun(await sharedStore(), credential),
		input.notes,
	);
	return { inbox: imap.account(address), imported };
}

/** Only mail to the mailbox's own address is answered, and saved files do not say which that is. */
async function mostWrittenTo({ letters }: Input): Promise<string> {
	const mails = await Promise.all(letters.map(({ raw }) => readMail(raw)));
	const addresses = mails.flatMap(({ to }) => to.map(({ address }) => address.toLowerCase()));
	const groups = [...Map.groupBy(addresses.filter(Boolean), String).values()];
	return groups.sort((one, other) => other.length - one.length)[0]?.[0] ?? SHOP_ADDRESS;
}

// The settings of a mailbox's answering workflow, which its trigger keeps for the Desk and Rehearsal.
import type { Records } from '../facts/records';
import type { ReadOptions } from '../mail/message';
import type { Additions } from '../outgoing/reply';
import type { DraftSettings, GateSettings } from '../reply/inquiry';
import { findSetting, keepSetting } from '../store/mailbox-settings';
import type { Reader } from '../store/store';
import type { ReadbackSettings } from './readback/result';
import type { MailboxRun } from './run';
import type { SendSettings } from './send/result';

export type RecordSettings = Omit<Records, 'rows' | 'timeZone'>;

export interface Chain {
	reading: ReadOptions;
	reply: DraftSettings & GateSettings;
	additions: Omit<Additions, 'signature'>;
	/** Whether its facts are the approved ones, and no confirmed source. */
	usesApproved: boolean;
	records?: RecordSettings;
	send?: SendSettings;
	/** Only for a readback in the mailbox's own Sent folder. */
	readback?: Omit<ReadbackSettings, 'reader'>;
	timeZone: string;
	/** n8n saves its executions, and so the mail. */
	keepsMail: boolean;
}

export async function keepChain(
	{ store, actor, mailbox }: Omit<MailboxRun, 'account'>,
	chain: Chain,
): Promise<void> {
	const name = actor.manual ? 'testedChain' : 'chain';
	if (JSON.stringify(await findSetting(store, mailbox, name)) === JSON.stringify(chain)) return;
	await store.transaction(actor, (tx) => keepSetting(tx, mailbox, name, chain));
}

/** That of the published workflow, or else of the one that was last run in the editor. */
export async function findChain(reader: Reader, mailbox: string): Promise<Chain | null> {
	const published = await findSetting<Chain>(reader, mailbox, 'chain');
	return published ?? (await findSetting<Chain>(reader, mailbox, 'testedChain'));
}

// What the owner has allowed on the Desk, beside what the builder has typed into a node.
import type { MailOptions } from '../reply/check-mail';
import { findSetting, keepSetting } from '../store/mailbox-settings';
import type { Reader, Transaction } from '../store/store';

const EVENTS = { footers: 'footerAllowed', forms: 'formListed' } as const;

export type AllowList = keyof typeof EVENTS;

export async function allowed(reader: Reader, mailbox: string, list: AllowList): Promise<string[]> {
	return (await findSetting<string[]>(reader, mailbox, list)) ?? [];
}

export async function allow(
	tx: Transaction,
	mailbox: string,
	list: AllowList,
	entries: string[],
): Promise<void> {
	const all = new Set([...(await allowed(tx, mailbox, list)), ...entries]);
	await keepSetting(tx, mailbox, list, [...all]);
	tx.audit({ event: 'mailbox', outcome: EVENTS[list], about: { mailbox } });
}

/** The gate's settings, with the forms that were listed on the Desk. */
export async function withListedForms<Settings extends MailOptions>(
	{ store, mailbox }: { store: Reader; mailbox: string },
	settings: Settings,
): Promise<Settings> {
	const listed = await allowed(store, mailbox, 'forms');
	return { ...settings, replyToSenders: [...(settings.replyToSenders ?? []), ...listed] };
}

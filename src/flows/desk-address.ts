import type { Mail } from '../mail/message';
import { findSetting, keepSetting } from '../store/mailbox-settings';
import type { Reader, Transaction } from '../store/store';

/** Where a mailbox's Desk is, and who hears that something waits there. */
export interface DeskAddress {
	url: string;
	notify?: string;
}

export async function findDesk(reader: Reader, mailbox: string): Promise<DeskAddress | null> {
	const desk = await findSetting<Partial<DeskAddress>>(reader, mailbox, 'desk');
	return desk?.url ? (desk as DeskAddress) : null;
}

/** Null once the Desk is no longer published. */
export function keepDesk(
	tx: Transaction,
	mailbox: string,
	desk: DeskAddress | null,
): Promise<void> {
	return keepSetting(tx, mailbox, 'desk', desk ?? {});
}

/** It holds no secret: the Desk asks for a login. */
export function linkToMail({ url }: DeskAddress, message: string): string {
	return `${url}?mail=${message}`;
}

/** The Message-ID of each mail to the owner starts with this. */
export function ownerMailMark({ keys }: Reader, mailbox: string): string {
	return keys.keyFor('ownerMail', mailbox);
}

/** Whether it is a mail of ours to the owner, or follows one. */
export function isOwnersThread(reader: Reader, mailbox: string, mail: Mail): boolean {
	const start = `<${ownerMailMark(reader, mailbox)}`;
	return [mail.messageId ?? '', ...mail.references].some((id) => id.startsWith(start));
}

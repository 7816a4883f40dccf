import { findSetting, keepSetting } from '../store/mailbox-settings';
import type { Reader, Transaction } from '../store/store';

/** Where a mailbox's Desk is, and who hears that something waits there. */
export interface DeskAddress {
	url: string;
	notify?: string;
}

export function findDesk(reader: Reader, mailbox: string): Promise<DeskAddress | null> {
	return findSetting<DeskAddress>(reader, mailbox, 'desk');
}

export function keepDesk(tx: Transaction, mailbox: string, desk: DeskAddress): Promise<void> {
	return keepSetting(tx, mailbox, 'desk', desk);
}

/** It holds no secret: the Desk asks for a login. */
export function linkToMail({ url }: DeskAddress, message: string): string {
	return `${url}?mail=${message}`;
}

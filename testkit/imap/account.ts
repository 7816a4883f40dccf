import { type Delivery, type MailAccount, PASSWORD, type Raw } from '../mail-server';
import type { StoredMessage } from '../mail-server';
import { Folder, type Message } from './folder';
import { Refusal } from './syntax';

const canonical = (path: string): string => (path.toUpperCase() === 'INBOX' ? 'INBOX' : path);

export class MockAccount implements MailAccount {
	password = PASSWORD;
	/** The bearer token that XOAUTH2 accepts. */
	accessToken = 'access-token';
	readonly byPath = new Map(
		[new Folder('INBOX'), new Folder('Sent', '\\Sent'), new Folder('Drafts', '\\Drafts')].map(
			(folder) => [folder.path, folder],
		),
	);

	constructor(readonly user: string) {}

	/** The live folder, for a test that wants to set `uidValidity` or `uidNext` itself. */
	folder(path = 'INBOX', missingCode = 'NONEXISTENT'): Folder {
		const folder = this.byPath.get(canonical(path));
		if (!folder) throw new Refusal(`[${missingCode}] Mailbox doesn't exist`);
		return folder;
	}

	async deliver(raw: Raw, delivery: Delivery = {}): Promise<number> {
		return this.folder(delivery.folder).add([raw], delivery)[0];
	}

	async deliverMany(raws: Raw[], delivery: Delivery = {}): Promise<void> {
		this.folder(delivery.folder).add(raws, delivery);
	}

	async recreate(raws: Raw[] = [], delivery: Delivery = {}): Promise<void> {
		const old = this.folder(delivery.folder);
		const fresh = new Folder(old.path, old.specialUse);
		fresh.add(raws, delivery);
		this.byPath.set(old.path, fresh);
		old.emit('gone');
	}

	async expunge(uid: number, folder?: string): Promise<void> {
		this.folder(folder).remove([this.message(uid, folder)]);
	}

	async addFlags(uid: number, flags: string[], folder?: string): Promise<void> {
		const message = this.message(uid, folder);
		message.flags = [...new Set([...message.flags, ...flags])];
	}

	/** `specialUse` is a flag such as `\\Sent`. */
	async createFolder(path: string, specialUse?: string): Promise<void> {
		if (this.byPath.has(canonical(path))) throw new Refusal('[ALREADYEXISTS] Mailbox exists');
		this.byPath.set(canonical(path), new Folder(canonical(path), specialUse));
	}

	async deleteFolder(path: string): Promise<void> {
		const folder = this.folder(path);
		this.byPath.delete(folder.path);
		folder.emit('gone');
	}

	async folders(): Promise<string[]> {
		return [...this.byPath.keys()].sort();
	}

	async messages(folder?: string): Promise<StoredMessage[]> {
		return this.folder(folder).messages.map((each) => ({ ...each, flags: [...each.flags] }));
	}

	async status(folder?: string): ReturnType<MailAccount['status']> {
		const { uidValidity, uidNext, messages } = this.folder(folder);
		return { uidValidity, uidNext, messages: messages.length };
	}

	private message(uid: number, folder?: string): Message {
		const message = this.folder(folder).messages.find((each) => each.uid === uid);
		if (!message) throw new Error(`There is no message with UID ${uid}.`);
		return message;
	}
}

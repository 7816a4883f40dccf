import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { ImapFlow } from 'imapflow';
import { HOST } from '../../loopback';
import { type Delivery, type MailAccount, PASSWORD } from '../../mail-server';
import type { Raw, StoredMessage } from '../../mail-server';
import { removeFolder } from '../scratch';

export interface Backstage {
	port: number;
	/** The user's Maildirs. */
	home: string;
	/** Ends the user's sessions on the public server, and calls `meanwhile` before any can be back. */
	kick(meanwhile: () => void): Promise<void>;
}

export class DovecotAccount implements MailAccount {
	readonly password = PASSWORD;

	constructor(
		readonly user: string,
		private readonly backstage: Backstage,
	) {}

	deliver(raw: Raw, delivery: Delivery = {}): Promise<number> {
		return this.session((client) => append(client, raw, delivery));
	}

	deliverMany(raws: Raw[], delivery: Delivery = {}): Promise<void> {
		return this.session(async (client) => {
			for (const raw of raws) await append(client, raw, delivery);
		});
	}

	/** Writes straight into the Maildir of INBOX, which is far quicker for thousands. Order is not kept. */
	async fill(raws: Buffer[]): Promise<void> {
		const folder = path.join(this.backstage.home, 'INBOX', 'new');
		const stem = `${Math.floor(Date.now() / 1000)}.${randomUUID()}`;
		for (const [index, raw] of raws.entries()) {
			const name = `${stem}.${index},S=${raw.length},W=${raw.length}`;
			fs.writeFileSync(path.join(folder, name), raw, { mode: 0o644 });
		}
		// Dovecot indexes them now, and not for the first client.
		await this.session((client) => client.fetchAll('1:*', { internalDate: true }), 'INBOX');
	}

	/** IMAP cannot delete INBOX, so a new folder is filled and swapped in on disk, as by a restore. */
	async recreate(raws: Raw[] = [], delivery: Delivery = {}): Promise<void> {
		const { home, kick } = this.backstage;
		const fresh = randomUUID();
		await this.createFolder(fresh);
		await this.deliverMany(raws, { ...delivery, folder: fresh });
		const target = path.join(home, delivery.folder ?? 'INBOX');
		const old = `${home}.${fresh}`;
		await kick(() => {
			fs.renameSync(target, old);
			fs.renameSync(path.join(home, fresh), target);
		});
		removeFolder(old);
	}

	async expunge(uid: number, folder = 'INBOX'): Promise<void> {
		await this.session((client) => client.messageDelete([uid], { uid: true }), folder);
	}

	async addFlags(uid: number, flags: string[], folder = 'INBOX'): Promise<void> {
		await this.session((client) => client.messageFlagsAdd([uid], flags, { uid: true }), folder);
	}

	async createFolder(folder: string): Promise<void> {
		await this.session((client) => client.mailboxCreate(folder));
	}

	async deleteFolder(folder: string): Promise<void> {
		await this.session((client) => client.mailboxDelete(folder));
	}

	async folders(): Promise<string[]> {
		const listed = await this.session((client) => client.list());
		return listed.map((folder) => folder.path).sort();
	}

	async messages(folder = 'INBOX'): Promise<StoredMessage[]> {
		const query = { uid: true, flags: true, internalDate: true, source: true };
		const found = await this.session(
			(client) => client.fetchAll('1:*', query, { uid: true }),
			folder,
		);
		return found.map(({ uid, flags = [], internalDate = 0, source = '' }) => ({
			uid,
			flags: [...flags].filter((flag) => flag !== '\\Recent'),
			date: new Date(internalDate),
			raw: Buffer.from(source),
		}));
	}

	async status(folder = 'INBOX'): ReturnType<MailAccount['status']> {
		const opened = await this.session((client) => client.mailboxOpen(folder, { readOnly: true }));
		const { uidValidity, uidNext, exists } = opened;
		return { uidValidity: Number(uidValidity), uidNext, messages: exists };
	}

	private async session<T>(work: (client: ImapFlow) => Promise<T>, folder?: string): Promise<T> {
		const client = new ImapFlow({
			host: HOST,
			port: this.backstage.port,
			secure: false,
			auth: { user: this.user, pass: PASSWORD },
			logger: false,
		});
		// The pending command rejects with the same error.
		client.on('error', () => undefined);
		try {
			await client.connect();
			if (folder) await client.mailboxOpen(folder);
			const result = await work(client);
			await client.logout();
			return result;
		} finally {
			client.close();
		}
	}
}

async function append(client: ImapFlow, raw: Raw, delivery: Delivery): Promise<number> {
	const { folder = 'INBOX', flags, date } = delivery;
	const appended = await client.append(folder, raw, flags, date);
	if (!appended || !appended.uid) throw new Error(`Dovecot did not take a message for ${folder}.`);
	return appended.uid;
}

import { EventEmitter } from 'node:events';
import type { Delivery, Raw, StoredMessage } from '../mail-server';

export interface Message extends StoredMessage {
	/** Other sessions keep its sequence number until they have been told. */
	expunged?: boolean;
}

let lastUidValidity = 1_000;

/** Emits `change` when messages come or go, and `gone` when it is deleted or recreated. */
export class Folder extends EventEmitter {
	uidValidity = ++lastUidValidity;
	uidNext = 1;
	messages: Message[] = [];
	/** Lets a session skip the search for expunged messages when there are none. */
	expunges = 0;

	constructor(
		readonly path: string,
		readonly specialUse?: string,
	) {
		super();
		this.setMaxListeners(0);
	}

	add(raws: Raw[], { flags = [], date = new Date() }: Delivery = {}): number[] {
		const uids = raws.map((raw) => {
			const bytes = typeof raw === 'string' ? Buffer.from(raw) : raw;
			this.messages.push({ uid: this.uidNext, flags: [...flags], date, raw: bytes });
			return this.uidNext++;
		});
		this.emit('change');
		return uids;
	}

	remove(messages: Message[]): void {
		for (const message of messages) message.expunged = true;
		this.messages = this.messages.filter((message) => !message.expunged);
		this.expunges++;
		this.emit('change');
	}
}

/** The index of the first message whose UID is at least `uid`. */
export function indexFrom(messages: Message[], uid: number): number {
	let low = 0;
	let high = messages.length;
	while (low < high) {
		const middle = (low + high) >>> 1;
		if (messages[middle].uid < uid) low = middle + 1;
		else high = middle;
	}
	return low;
}

import { type Folder, indexFrom, type Message } from './folder';
import { ranges } from './syntax';

export interface Numbered {
	sequence: number;
	message: Message;
}

/** A selected folder as one session knows it. Sequence numbers change only when it is told. */
export class View {
	messages: Message[];
	private expunges: number;

	constructor(
		readonly folder: Folder,
		readonly readOnly: boolean,
		window = Infinity,
		/** Messages from this UID on stay unseen. */
		public frozenAt = Infinity,
	) {
		this.messages = folder.messages.slice(0, indexFrom(folder.messages, frozenAt)).slice(-window);
		this.expunges = folder.expunges;
	}

	get lastUid(): number {
		return this.messages.at(-1)?.uid ?? 0;
	}

	/** The untagged responses that bring the client up to date. */
	catchUp(mayExpunge: boolean): string {
		let responses = '';
		if (mayExpunge && this.expunges !== this.folder.expunges) {
			this.expunges = this.folder.expunges;
			const kept: Message[] = [];
			for (const message of this.messages) {
				if (message.expunged) responses += `* ${kept.length + 1} EXPUNGE\r\n`;
				else kept.push(message);
			}
			this.messages = kept;
		}
		const all = this.folder.messages;
		const added = all.slice(indexFrom(all, this.lastUid + 1), indexFrom(all, this.frozenAt));
		for (const message of added) this.messages.push(message);
		return added.length ? `${responses}* ${this.messages.length} EXISTS\r\n` : responses;
	}

	pick(set: string, byUid: boolean): Numbered[] {
		const indexes = new Set<number>();
		for (const [low, high] of ranges(set, byUid ? this.lastUid : this.messages.length)) {
			const start = byUid ? indexFrom(this.messages, low) : Math.max(low - 1, 0);
			const end = byUid ? indexFrom(this.messages, high + 1) : Math.min(high, this.messages.length);
			for (let index = start; index < end; index++) indexes.add(index);
		}
		return [...indexes]
			.sort((a, b) => a - b)
			.map((index) => ({ sequence: index + 1, message: this.messages[index] }))
			.filter(({ message }) => !message.expunged);
	}
}

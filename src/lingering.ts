import { SECOND } from './duration';
import { Turns } from './turns';

interface Connection {
	readonly usable: boolean;
	close(): Promise<void>;
}

interface Slot<C> {
	turns: Turns;
	users: number;
	connection?: C;
	timer?: NodeJS.Timeout;
}

const LINGER = 3 * SECOND;

/**
 * One connection for each key, used in turns and kept for a moment afterwards. Providers allow
 * few connections, and a login for each item of a batch would cost more than its work.
 */
export class Lingering<C extends Connection> {
	private readonly slots = new Map<string, Slot<C>>();

	async use<T>(key: string, open: () => Promise<C>, work: (it: C) => Promise<T>): Promise<T> {
		const slot = this.slots.get(key) ?? { turns: new Turns(), users: 0 };
		this.slots.set(key, slot);
		clearTimeout(slot.timer);
		slot.users++;
		try {
			return await slot.turns.take(async () => {
				if (!slot.connection?.usable) slot.connection = await open();
				return await work(slot.connection);
			});
		} finally {
			if (--slot.users === 0) slot.timer = setTimeout(() => void this.close(key), LINGER).unref();
		}
	}

	async closeAll(): Promise<void> {
		await Promise.all([...this.slots.keys()].map((key) => this.close(key)));
	}

	private async close(key: string): Promise<void> {
		const slot = this.slots.get(key);
		this.slots.delete(key);
		clearTimeout(slot?.timer);
		await slot?.connection?.close();
	}
}

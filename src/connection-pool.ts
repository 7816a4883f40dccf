import { SECOND } from './duration';
import { Mutex } from './mutex';

interface Connection {
	readonly usable: boolean;
	close(): Promise<void>;
}

interface Slot<C> {
	mutex: Mutex;
	users: number;
	connection?: C;
	timer?: NodeJS.Timeout;
}

const LINGER = 3 * SECOND;

/**
 * One connection for each key, used in turns and kept for a moment afterwards. Providers allow
 * few connections, and a login for each item of a batch would cost more than its work.
 */
export class ConnectionPool<C extends Connection> {
	private readonly slots = new Map<string, Slot<C>>();

	/** `work` can have a connection that proved dead replaced, with `reopen`. */
	async use<T>(
		key: string,
		open: () => Promise<C>,
		work: (connection: C, reopen: () => Promise<C>) => Promise<T>,
	): Promise<T> {
		const slot = this.slots.get(key) ?? { mutex: new Mutex(), users: 0 };
		this.slots.set(key, slot);
		clearTimeout(slot.timer);
		slot.users++;
		const reopen = async (): Promise<C> => (slot.connection = await open());
		try {
			return await slot.mutex.run(async () =>
				work(slot.connection?.usable ? slot.connection : await reopen(), reopen),
			);
		} finally {
			if (--slot.users === 0) {
				slot.timer = setTimeout(() => void this.close(key, slot), LINGER).unref();
			}
		}
	}

	async closeAll(): Promise<void> {
		await Promise.all([...this.slots].map(([key, slot]) => this.close(key, slot)));
	}

	private async close(key: string, slot: Slot<C>): Promise<void> {
		if (this.slots.get(key) === slot) this.slots.delete(key);
		clearTimeout(slot.timer);
		await slot.connection?.close();
	}
}

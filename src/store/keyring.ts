import { createHmac, scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import type { ChainKeys } from '../audit/chain';
import { decrypt, encrypt, newKey } from './cipher';
import { insert, type Sql, update } from './database';
import { StoreProblem } from './problems';

export interface WrappedKey {
	id: string;
	wrapped: string;
}

/** Slow on purpose, since SAFE_REPLY_SECRET may be a phrase that someone made up. */
export function rootKey(secret: string, storeId: string): Promise<Buffer> {
	return promisify<string, string, number, Buffer>(scrypt)(secret, `safe-reply ${storeId}`, 32);
}

function unwrap(root: Buffer, { wrapped }: WrappedKey): Buffer {
	try {
		return decrypt(root, wrapped);
	} catch {
		throw new StoreProblem(
			'wrongSecret',
			'The secret does not fit this Safe Reply store. Set SAFE_REPLY_SECRET, or put back the key file, as it was when the store was made; the store was not changed.',
		);
	}
}

export function chainKeysOf(root: Buffer, keys: WrappedKey[]): ChainKeys {
	const chain = keys.filter(({ id }) => id.startsWith('chain-'));
	return new Map(chain.map((key) => [Number(key.id.slice('chain-'.length)), unwrap(root, key)]));
}

export function wrappedKeys(sql: Sql): Promise<WrappedKey[]> {
	return sql.all<WrappedKey>('SELECT id, wrapped FROM keys ORDER BY id');
}

/** The store's keys. They are random, and the secret only wraps them, so it can be changed. */
export class Keyring {
	readonly chain: ChainKeys;
	/** The id of the key that signs new rows. */
	readonly chainId: number;
	/** Wraps the correspondents' keys, and seals what belongs to no correspondent. */
	readonly data: Buffer;
	private readonly index: Buffer;

	private constructor(
		private readonly root: Buffer,
		private readonly keys: WrappedKey[],
	) {
		const named = (name: string): Buffer =>
			unwrap(root, keys.find(({ id }) => id === name) ?? { id: name, wrapped: '' });
		this.data = named('data');
		this.index = named('index');
		this.chain = chainKeysOf(root, keys);
		this.chainId = Math.max(...this.chain.keys());
	}

	static async create(sql: Sql, root: Buffer): Promise<void> {
		const ids = ['data', 'index', 'chain-1'];
		const keys = ids.map((id) => ({ id, wrapped: encrypt(root, newKey()) }));
		await insert(sql, 'keys', keys);
	}

	static async load(sql: Sql, root: Buffer): Promise<Keyring> {
		return new Keyring(root, await wrappedKeys(sql));
	}

	reload(sql: Sql): Promise<Keyring> {
		return Keyring.load(sql, this.root);
	}

	/** Stands for the values in the store: equal for equal values, and useless without the key. */
	keyFor(...values: unknown[]): string {
		const hmac = createHmac('sha256', this.index).update(JSON.stringify(values));
		return hmac.digest('hex').slice(0, 32);
	}

	/** Adds a chain key, and wraps all keys under `root`, which may be the present one. */
	async rotate(sql: Sql, root: Buffer = this.root): Promise<Keyring> {
		for (const key of this.keys) {
			await update(sql, 'keys', key.id, { wrapped: encrypt(root, unwrap(this.root, key)) });
		}
		const next = { id: `chain-${this.chainId + 1}`, wrapped: encrypt(root, newKey()) };
		await insert(sql, 'keys', [next]);
		return await Keyring.load(sql, root);
	}
}

import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const POOL_BYTES = 4096;

let pool: Buffer = Buffer.alloc(0);

/** Drawn in bulk: a backlog needs several for each message, and each draw has a fixed cost. */
export function random(bytes: number): Buffer {
	if (pool.length < bytes) pool = randomBytes(POOL_BYTES);
	const drawn = pool.subarray(0, bytes);
	pool = pool.subarray(bytes);
	return drawn;
}

/** Unguessable, since holding an id is what lets a node use the record. */
export function newId(): string {
	return random(16).toString('hex');
}

export function newKey(): Buffer {
	return random(32);
}

export function encrypt(key: Buffer, plain: Buffer): string {
	const nonce = random(NONCE_BYTES);
	const cipher = createCipheriv('aes-256-gcm', key, nonce);
	const parts = [nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()];
	return Buffer.concat(parts).toString('base64url');
}

/** Throws when the key is wrong or the text was changed. */
export function decrypt(key: Buffer, sealed: string): Buffer {
	const bytes = Buffer.from(sealed, 'base64url');
	const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, NONCE_BYTES), {
		authTagLength: TAG_BYTES,
	});
	decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
	return Buffer.concat([
		decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)),
		decipher.final(),
	]);
}

export function seal(key: Buffer, value: object): string {
	return encrypt(key, Buffer.from(JSON.stringify(value)));
}

export function unseal<T>(key: Buffer, sealed: string): T {
	return JSON.parse(decrypt(key, sealed).toString()) as T;
}

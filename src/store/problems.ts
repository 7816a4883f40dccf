import { Problem } from '../problem';

/** The store cannot be used. While that lasts, nothing is sent and mail waits in its folder. */
export class StoreProblem extends Problem {}

export function storeFull(location: string): StoreProblem {
	return new StoreProblem(
		'storeFull',
		`The disk that holds the Safe Reply store (${location}) is full. Free some space; until then nothing is sent, and mail waits.`,
	);
}

export function storeUnavailable(location: string, cause: string): StoreProblem {
	return new StoreProblem(
		'storeUnavailable',
		`The Safe Reply store (${location}) cannot be used: ${cause}. Check that it is up and writable; until then nothing is sent, and mail waits.`,
	);
}

export function storeCertificate(location: string, cause: string): StoreProblem {
	return new StoreProblem(
		'storeUnavailable',
		`The certificate of the Safe Reply store (${location}) could not be verified: ${cause}. Here sslmode=require checks it in full, as verify-full does. In SAFE_REPLY_DATABASE_URL, use the host name that is on the certificate and add sslrootcert=/path/to/authority.pem, or set sslmode=no-verify to encrypt with no check. Until then nothing is sent, and mail waits.`,
	);
}

export function storeEncryption(location: string, cause: string): StoreProblem {
	return new StoreProblem(
		'storeUnavailable',
		`The Safe Reply store (${location}) cannot be used: ${cause}. Check sslmode in SAFE_REPLY_DATABASE_URL: verify-full encrypts, and disable does not. Until then nothing is sent, and mail waits.`,
	);
}

export function storeVanished(location: string): StoreProblem {
	return new StoreProblem(
		'storeVanished',
		`The Safe Reply store (${location}) was removed or replaced while in use. Put it back and restart n8n; until then nothing is sent, and mail waits.`,
	);
}

export function storeDamaged(location: string): StoreProblem {
	return new StoreProblem(
		'storeDamaged',
		`The Safe Reply store (${location}) is damaged. Stop n8n and restore it from a backup; until then nothing is sent, and mail waits.`,
	);
}

export function storeMoved(location: string, target: string): StoreProblem {
	return new StoreProblem(
		'storeMoved',
		`The Safe Reply store (${location}) was moved to ${target}. Set SAFE_REPLY_DATABASE_URL and SAFE_REPLY_SECRET, and restart n8n.`,
	);
}

export function fileProblem(location: string, error: unknown): StoreProblem {
	const { code, message } = error as NodeJS.ErrnoException;
	const full = code === 'ENOSPC' || code === 'EDQUOT';
	return full ? storeFull(location) : storeUnavailable(location, message);
}

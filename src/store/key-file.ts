import fs from 'node:fs';
import path from 'node:path';
import { newKey } from './cipher';
import { StoreProblem } from './problems';

const keyFile = (folder: string): string => path.join(folder, 'secret.key');

export function readKeyFile(folder: string): string {
	const file = keyFile(folder);
	if (fs.existsSync(file)) return fs.readFileSync(file, 'utf8').trim();
	throw new StoreProblem(
		'lostSecret',
		`The key file ${file} is missing, and the store cannot be read without it. Restore it from a backup, or set SAFE_REPLY_SECRET to what it held.`,
	);
}

/** Called within the transaction that makes the store, so no other process writes it meanwhile. */
export function ensureKeyFile(folder: string): string {
	const file = keyFile(folder);
	if (!fs.existsSync(file)) {
		// Renamed into place, so that a crash leaves no half-written key.
		fs.writeFileSync(`${file}.new`, `${newKey().toString('hex')}\n`, { mode: 0o600, flush: true });
		fs.renameSync(`${file}.new`, file);
	}
	return readKeyFile(folder);
}

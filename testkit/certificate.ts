import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export interface Certificate {
	key: string;
	/** Self-signed, so a client trusts it by passing it as `ca`. */
	cert: string;
}

let generated: Certificate | undefined;

/** A certificate for 127.0.0.1 and localhost, made by `openssl` once per process. */
export function loopbackCertificate(): Certificate {
	if (generated) return generated;
	const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-tls-'));
	const request =
		'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2' +
		' -subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1 -keyout key -out cert';
	try {
		execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'pipe' });
		const read = (name: string): string => fs.readFileSync(path.join(folder, name), 'utf8');
		generated = { key: read('key'), cert: read('cert') };
		return generated;
	} finally {
		fs.rmSync(folder, { recursive: true });
	}
}

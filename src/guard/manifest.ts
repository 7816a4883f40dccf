import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Manifest {
	name: string;
	n8n?: { nodes?: string[] };
}

/** This package's package.json, which is two folders up from the source and three from the build. */
export function readManifest(): Manifest {
	const root = dirname(dirname(__dirname));
	const beside = join(root, 'package.json');
	const file = existsSync(beside) ? beside : join(dirname(root), 'package.json');
	return JSON.parse(readFileSync(file, 'utf8')) as Manifest;
}

import { n8n } from '../package.json';
import type { CredentialClass, NodeClass } from './engine';

/** Loads the source of a class that the manifest names by its built file. */
function load<T>(built: string): T {
	const source = built.replace(/^dist/, '..').replace(/\.js$/, '.ts');
	return Object.values(require(source) as Record<string, T>)[0];
}

export const NODES = n8n.nodes.map((file) => load<NodeClass>(file));
export const CREDENTIALS = n8n.credentials.map((file) => load<CredentialClass>(file));

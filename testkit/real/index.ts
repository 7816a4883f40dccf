/** Real servers from scratch folders on loopback, for Jest and plain scripts. Each installs what it lacks. */
export * from '..';
export { Execution, type Json, outputOf } from '../execution';
export { chain, connect, node, type WorkflowJson } from '../workflow';
export { type Postgres, queueMode, type Redis, startPostgres, startRedis } from './databases';
export { type Dovecot, startDovecot } from './mail/dovecot';
export { type Postfix, startPostfix } from './mail/postfix';
export { chatModelNode, type ModelServer, startModelServer } from './model-server';
export { type CredentialRef, type N8nClient, OWNER } from './n8n/client';
export { installN8n, installTarball, N8N_VERSION, packTarball } from './n8n/install';
export type { RemoteWorkflow } from './n8n/remote-workflow';
export { type N8n, sharedN8n, startN8n, startWorker, type Worker } from './n8n/server';
export { program } from './programs';
export { freePort, removeFolder, scratchFolder } from './scratch';
export { startTokenServer, type TokenServer } from './token-server';

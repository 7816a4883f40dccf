import { SECOND } from '../../src/duration';
import { sleep, type Submitted, until, type Worker } from '../../testkit/real';
import type { Cluster } from './cluster';

export interface Scene extends Cluster {
	/** The reply that the SMTP server has taken, and has not confirmed yet. */
	reply: Submitted;
	/** Every message delivered so far. */
	letters: Buffer[];
}

export interface Fault {
	name: string;
	/** The server confirms the reply only after this, so a claim is open when the fault lands. */
	strike(scene: Scene): Promise<void>;
	mend?(cluster: Cluster): Promise<void>;
}

/** The audit trail names the execution that claimed the reply, and a worker's log names its own. */
async function senderOf({ observer, workers, reply }: Scene): Promise<Worker> {
	const claims = await observer.store.sql.all<{ id: string; execution: string }>(
		`SELECT r.id, a.execution FROM replies r JOIN audit a ON a.message = r.message
		WHERE r.state = 'claimed' AND a.outcome = 'claimed' ORDER BY a.seq DESC`,
	);
	const claim = claims.find(({ id }) => reply.raw.includes(id));
	if (!claim) throw new Error('A reply reached the SMTP server without a committed claim.');
	const started = `started execution ${claim.execution} `;
	return await until(() => workers.find((worker) => worker.log().includes(started)));
}

export const killWorker: Fault = {
	name: 'SIGKILL of the worker that is sending',
	strike: async (scene) => (await senderOf(scene)).kill(),
};

export const killMain: Fault = {
	name: 'SIGKILL of the main process',
	strike: ({ main }) => main.kill(),
};

export const killEveryProcess: Fault = {
	name: 'SIGKILL of the main process and both workers',
	async strike({ main, workers }) {
		await Promise.all([main, ...workers].map((process) => process.kill()));
	},
};

export const restartDovecot: Fault = {
	name: 'restart of Dovecot',
	strike: ({ dovecot }) => dovecot.stop(),
	async mend({ dovecot }) {
		await sleep(3 * SECOND);
		await dovecot.start();
	},
};

export const restartPostgres: Fault = {
	name: 'restart of PostgreSQL',
	strike: ({ postgres }) => postgres.stop(),
	async mend({ postgres }) {
		await sleep(3 * SECOND);
		await postgres.start();
	},
};

/** n8n gives the job up while it cannot record that, and then never tells the trigger. */
export const killWorkerInOutage: Fault = {
	name: 'SIGKILL of the sending worker, and PostgreSQL down until n8n has noticed',
	async strike(scene) {
		await killWorker.strike(scene);
		await scene.postgres.stop();
	},
	async mend({ postgres }) {
		await sleep(25 * SECOND);
		await postgres.start();
	},
};

export const recreateFolder: Fault = {
	name: 'INBOX recreated with a new UIDVALIDITY',
	strike: ({ dovecot, letters }) => dovecot.account().recreate(letters),
};

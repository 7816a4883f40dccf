import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { until } from '../until';

export interface DaemonSpec extends Pick<SpawnOptions, 'env' | 'cwd' | 'uid' | 'gid'> {
	command: string;
	args: string[];
	logFile: string;
	/** Polled after each start, with what has been logged since. */
	isReady(log: string): unknown;
	/** What asks it to shut down. Default SIGTERM. */
	stopSignal?: NodeJS.Signals;
}

const START_TIMEOUT_MS = 240_000;
const STOP_TIMEOUT_MS = 40_000;

/** A server in a process group of its own, which does not outlive this process. */
export class Daemon {
	private child?: ChildProcess;

	constructor(private readonly spec: DaemonSpec) {}

	get pid(): number | undefined {
		return this.child?.pid;
	}

	log(): string {
		return fs.readFileSync(this.spec.logFile, 'utf8');
	}

	async start(): Promise<void> {
		if (this.child) return;
		const { command, args, logFile, isReady, env, cwd, uid, gid } = this.spec;
		const output = fs.openSync(logFile, 'a');
		const earlier = this.log().length;
		const stdio: SpawnOptions['stdio'] = ['ignore', output, output];
		const child = spawn(command, args, { env, cwd, uid, gid, stdio, detached: true });
		fs.closeSync(output);
		await once(child, 'spawn');
		this.child = child;
		child.once('exit', () => (this.child = undefined));
		endWithThisProcess(child);

		const settled = async (): Promise<unknown> => !this.child || isReady(this.log().slice(earlier));
		await until(settled, { timeoutMs: START_TIMEOUT_MS, everyMs: 100 }).catch(() => this.kill());
		if (!this.child) {
			throw new Error(`${command} did not start. ${logFile} ends:\n${this.log().slice(-3000)}`);
		}
	}

	async stop(): Promise<void> {
		const { child } = this;
		if (!child) return;
		const overdue = setTimeout(() => void this.kill(), STOP_TIMEOUT_MS);
		child.kill(this.spec.stopSignal ?? 'SIGTERM');
		await once(child, 'exit');
		clearTimeout(overdue);
		killGroup(child);
	}

	/** SIGKILL for the whole group, as in a power cut. */
	async kill(): Promise<void> {
		const { child } = this;
		if (!child) return;
		killGroup(child);
		await once(child, 'exit');
	}
}

function killGroup({ pid }: ChildProcess): void {
	try {
		if (pid) process.kill(-pid, 'SIGKILL');
	} catch (error) {
		if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
	}
}

/** Exit handlers miss SIGKILL and never run inside Jest, but a pipe closes however we end. */
function endWithThisProcess(child: ChildProcess): void {
	const harness = spawn('sh', ['-c', 'read dismissed || kill -TERM "-$0"', String(child.pid)], {
		stdio: ['pipe', 'ignore', 'ignore'],
		detached: true,
	});
	harness.stdin.on('error', () => undefined);
	child.once('exit', () => harness.stdin.end('\n'));
}

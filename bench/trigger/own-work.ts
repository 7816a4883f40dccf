import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { type Dovecot, mailboxCredential } from '../../testkit/real';
import { BACKLOG, customerMail, LARGE_BACKLOG } from './backlog';

interface Figures {
	loadMs: number;
	workMs: number;
	stallMs: number;
	peakMiB: number;
	youngMiB: number;
}

type Drain = (mode: 'ours' | 'bare') => Promise<Figures>;

const RUNS = 3;

/** Fills a mailbox. The result takes it all in, each time in a new process. */
async function mailboxOf(imap: Dovecot, count: number): Promise<Drain> {
	const account = imap.account(`backlog${count}@example.org`);
	await account.fill(customerMail(1, count));
	const fields = mailboxCredential({ imap }, { user: account.user });
	return async (mode) => {
		const args = [path.join(__dirname, 'drain.js'), JSON.stringify({ mode, fields, count })];
		return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
	};
}

function medians(runs: Figures[]): Figures {
	const of = (name: keyof Figures): number =>
		runs.map((run) => run[name]).sort((one, other) => one - other)[Math.floor(runs.length / 2)];
	return {
		loadMs: of('loadMs'),
		workMs: of('workMs'),
		stallMs: of('stallMs'),
		peakMiB: of('peakMiB'),
		youngMiB: of('youngMiB'),
	};
}

export async function benchOwnWork(imap: Dovecot): Promise<string[]> {
	const drainSmall = await mailboxOf(imap, BACKLOG);
	const drainLarge = await mailboxOf(imap, LARGE_BACKLOG);
	const runs: Figures[][] = [[], [], []];
	for (let run = 0; run < RUNS; run++) {
		runs[0].push(await drainSmall('ours'));
		runs[1].push(await drainSmall('bare'));
		runs[2].push(await drainLarge('ours'));
	}
	const [ours, bare, large] = runs.map(medians);
	const pair = (name: keyof Figures, one: Figures, label: string, other: Figures): string => {
		const unit = name.endsWith('MiB') ? 'MiB' : 'ms';
		const times = (one[name] / other[name]).toFixed(2);
		return `${one[name].toFixed(0)} ${unit}; ${label} ${other[name].toFixed(0)} ${unit} (${times} times`;
	};
	const BARE = 'bare fetch-and-parse';
	return [
		`own work for ${BACKLOG} messages, without n8n: ${pair('workMs', ours, BARE, bare)}; median of ${RUNS}; target 1.5)`,
		`before that, loading and making the store: ${pair('loadMs', ours, BARE, bare)})`,
		`longest stall of the event loop by own work: ${pair('stallMs', ours, BARE, bare)}; target 100 ms)`,
		`own time for ${LARGE_BACKLOG} waiting messages: ${pair('workMs', large, `for ${BACKLOG}`, ours)}; target 11)`,
		`own peak memory for ${LARGE_BACKLOG} waiting messages: ${pair('peakMiB', large, `for ${BACKLOG}`, ours)}; target 1.3)`,
		`of that, V8's young generation, which grows with any long run up to a cap: ${pair('youngMiB', large, `for ${BACKLOG}`, ours)})`,
	];
}

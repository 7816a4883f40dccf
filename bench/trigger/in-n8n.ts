import fs from 'node:fs';
import type { ServerResponse } from 'node:http';
import path from 'node:path';
import { chain, type Dovecot, mailboxCredential, type N8n, node } from '../../testkit/real';
import { PASSWORD, removeFolder, scratchFolder, sleep, startN8n } from '../../testkit/real';
import { type RemoteWorkflow, until } from '../../testkit/real';
import { type HttpRequest, LoopbackHttp, sendJson } from '../../testkit/http-server';
import { BACKLOG, customerMail, LARGE_BACKLOG } from './backlog';

type Contender = 'ours' | 'builtIn';

interface Backlog {
	backlogMs: number;
	stallMs: number;
	peakMiB: number;
	growthMiB: number;
}

interface Figures {
	delayMs: number;
	backlogs: Backlog[];
}

const MIB = 2 ** 20;
const PATIENCE = { timeoutMs: 600_000 };
/** Between one message and the next, when the delay is measured. */
const GAP_MS = 1500;

/** The end of the workflow, which is told the subjects of each execution. */
class Sink extends LoopbackHttp {
	readonly subjects: string[] = [];
	private lastAt = 0;

	/** Resolves to the time at which the last of `count` messages came. */
	async reached(count: number): Promise<number> {
		await until(() => this.subjects.length >= count, PATIENCE);
		if (new Set(this.subjects).size !== count) throw new Error('A message came twice.');
		return this.lastAt;
	}

	protected handle({ body }: HttpRequest, response: ServerResponse): void {
		this.subjects.push(...JSON.parse(body).subjects);
		this.lastAt = performance.now();
		sendJson(response, 200, {});
	}
}

/** Both run at their defaults, but the built-in one in its Resolved format, which parses the whole message too. */
async function workflowFor(
	contender: Contender,
	{ n8n, imap, sink }: { n8n: N8n; imap: Dovecot; sink: Sink },
	user: string,
): Promise<RemoteWorkflow> {
	const ours = contender === 'ours';
	const subject = ours ? 'mail.subject' : 'subject';
	const post = {
		method: 'POST',
		url: sink.origin,
		sendBody: true,
		specifyBody: 'json',
		jsonBody: `={{ JSON.stringify({ subjects: $input.all().map((it) => it.json.${subject}) }) }}`,
	};
	const workflow = chain(
		ours
			? node('Mail', 'inboxTrigger')
			: node('Mail', 'n8n-nodes-base.emailReadImap', { format: 'resolved' }, { typeVersion: 2.2 }),
		node('Post', 'n8n-nodes-base.httpRequest', post, { typeVersion: 4.2, executeOnce: true }),
	);
	const stock = { user, password: PASSWORD, host: imap.host, port: imap.port, secure: false };
	const credential = ours
		? await n8n.createCredential('safeReplyMailboxApi', mailboxCredential({ imap }, { user }))
		: await n8n.createCredential('imap', stock);
	return await n8n.createWorkflow(workflow, credential);
}

/** Each has an n8n of its own, so that neither inherits the other's memory. */
async function measure(contender: Contender, imap: Dovecot, sizes: number[]): Promise<Figures> {
	const home = scratchFolder('bench');
	const probeFile = path.join(home, 'probe.json');
	const preload = `--require ${JSON.stringify(path.join(__dirname, 'probe.js'))}`;
	const sink = await new Sink().start();
	const n8n = await startN8n({ home, env: { NODE_OPTIONS: preload, BENCH_PROBE_FILE: probeFile } });
	const probe = (): Promise<{ stallMs: number; peak: number; now: number }> => {
		fs.rmSync(probeFile, { force: true });
		process.kill(n8n.pid as number, 'SIGUSR2');
		return until(() => JSON.parse(fs.readFileSync(probeFile, 'utf8')), PATIENCE);
	};
	try {
		const account = imap.account(`${contender}@example.org`);
		const workflow = await workflowFor(contender, { n8n, imap, sink }, account.user);
		await workflow.activate();

		// The first message only warms n8n up.
		const delays: number[] = [];
		for (const number of [1, 2, 3]) {
			await sleep(GAP_MS);
			await account.deliverMany(customerMail(number, 1));
			const arrived = performance.now();
			delays.push((await sink.reached(number)) - arrived);
		}
		await sleep(GAP_MS);

		const backlogs: Backlog[] = [];
		for (const size of sizes) {
			await workflow.deactivate();
			const earlier = sink.subjects.length;
			await account.fill(customerMail(earlier + 1, size));
			const before = await probe();
			const started = performance.now();
			await workflow.activate();
			const backlogMs = (await sink.reached(earlier + size)) - started;
			// Saving the last execution is part of the load.
			await sleep(GAP_MS);
			const { stallMs, peak } = await probe();
			backlogs.push({
				backlogMs,
				stallMs,
				peakMiB: peak / MIB,
				growthMiB: (peak - before.now) / MIB,
			});
		}
		return { delayMs: Math.max(...delays.slice(1)), backlogs };
	} finally {
		await Promise.all([n8n.close(), sink.close()]);
		removeFolder(home);
	}
}

export async function benchInN8n(imap: Dovecot): Promise<string[]> {
	const ours = await measure('ours', imap, [BACKLOG, LARGE_BACKLOG]);
	const builtIn = await measure('builtIn', imap, [BACKLOG]);
	const [[small, large], [stock]] = [ours.backlogs, builtIn.backlogs];
	const shown = (backlog: Backlog, name: keyof Backlog): string =>
		`${backlog[name].toFixed(0)} ${name.endsWith('MiB') ? 'MiB' : 'ms'}`;
	const both = (name: keyof Backlog): string =>
		`${shown(small, name)}; built-in trigger ${shown(stock, name)}`;
	const scaled = (name: keyof Backlog, target: number): string =>
		`${shown(large, name)}; for ${BACKLOG} ${shown(small, name)} (${(large[name] / small[name]).toFixed(2)} times; target ${target})`;
	const speedUp = (stock.backlogMs / small.backlogMs).toFixed(1);
	return [
		`in n8n, from publishing to the last of ${BACKLOG} waiting messages: ${both('backlogMs')} (${speedUp} times as fast; target 3, aim 5)`,
		`n8n's peak memory during that: ${both('peakMiB')}`,
		`its growth during that: ${both('growthMiB')}`,
		`longest stall of n8n's event loop during that, executions included: ${both('stallMs')} (target 100)`,
		`in n8n, from arrival to execution, ${GAP_MS} ms after other mail: ${ours.delayMs.toFixed(0)} ms; built-in trigger ${builtIn.delayMs.toFixed(0)} ms (worse of 2; target 1000)`,
		`in n8n, time for ${LARGE_BACKLOG} waiting messages: ${scaled('backlogMs', 11)}`,
		`n8n's peak memory for ${LARGE_BACKLOG} waiting messages: ${scaled('peakMiB', 1.3)}`,
	];
}

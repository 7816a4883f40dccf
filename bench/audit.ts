import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import v8 from 'node:v8';
import vm from 'node:vm';
import { verifyStore } from '../src/flows/audit/verify';
import { newId } from '../src/store/cipher';
import { correspondentsFor, labelFor } from '../src/store/correspondents';
import { openStore } from '../src/store/open';
import type { Store } from '../src/store/store';
import { type AuditEntry, allRows } from '../src/store/trail';

const ROWS = 1_000_000;
const SHORT_ROWS = 100_000;
const BATCH = 5000;
const APPENDS = 500;
const TARGET_RATE = 50_000;
const MAILBOX = 'm0123456789abcdef012';
const ACTOR = { workflow: 'Xq3bT9kLm2VwZr7a', node: 'Inbox Trigger', execution: '123456' };

const whole = (value: number): string => Math.round(value).toLocaleString('en');
const mebibytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MiB`;
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
	const start = performance.now();
	await work();
	return performance.now() - start;
}

/** The widest common kind of row: every column filled, with an encrypted subject. */
function sampleEntry(store: Store): Promise<AuditEntry> {
	const mail = { from: { address: 'ana@example.com' }, subject: 'When does my order arrive?' };
	return store.transaction(ACTOR, async (tx) => {
		const [sender] = await correspondentsFor(tx, MAILBOX, [mail]);
		const label = labelFor(sender, mail);
		return {
			event: 'received',
			outcome: 'mail',
			details: { bodyBytes: 1234, attempt: 1 },
			about: { mailbox: MAILBOX, message: newId(), correspondent: sender.id, label },
		};
	});
}

async function fill(store: Store, rows: number): Promise<void> {
	const entry = await sampleEntry(store);
	for (let written = 0; written < rows; written += BATCH) {
		await store.transaction(ACTOR, (tx) => {
			for (let index = 0; index < BATCH; index++) tx.audit(entry);
		});
	}
}

async function verify(store: Store, rows: number): Promise<void> {
	const result = await verifyStore(store);
	if (!result.ok || result.rows !== rows) throw new Error(result.summary);
}

async function readOnly(store: Store, rows: number): Promise<void> {
	let read = 0;
	for await (const page of allRows(store.sql, rows)) read += page.length;
	if (read !== rows) throw new Error(`Read ${read} of ${rows} rows.`);
}

/** Garbage is collected before each sample, so this run is not the timed one. */
async function peakMemory(work: () => Promise<void>): Promise<string> {
	v8.setFlagsFromString('--expose-gc');
	const collect = vm.runInNewContext('gc') as () => void;
	const peak = { heap: 0, resident: 0 };
	const sample = (): void => {
		collect();
		const { heapUsed, rss } = process.memoryUsage();
		peak.heap = Math.max(peak.heap, heapUsed);
		peak.resident = Math.max(peak.resident, rss);
	};
	const timer = setInterval(sample, 200);
	await work().finally(() => clearInterval(timer));
	return `${mebibytes(peak.heap)} live heap, ${mebibytes(peak.resident)} resident`;
}

/** In turns, so that a busy disk slows both alike. Each row is a durable transaction of its own. */
async function appendTimes(stores: Store[]): Promise<number[]> {
	const entries = await Promise.all(stores.map(sampleEntry));
	const times = stores.map((): number[] => []);
	for (let round = 0; round < APPENDS; round++) {
		for (const [index, store] of stores.entries()) {
			times[index].push(await milliseconds(() => store.audit(ACTOR, entries[index])));
		}
	}
	return times.map(median);
}

async function measure([empty, short, long]: Store[]): Promise<string[]> {
	await fill(short, SHORT_ROWS);
	await fill(long, ROWS);
	const rate = async (work: typeof verify): Promise<string> =>
		whole((ROWS * 1000) / (await milliseconds(() => work(long, ROWS))));
	const verifyRate = await rate(verify);
	const readRate = await rate(readOnly);
	const shortMemory = await peakMemory(() => verify(short, SHORT_ROWS));
	const longMemory = await peakMemory(() => verify(long, ROWS));
	const [onEmpty, onLong] = await appendTimes([empty, long]);
	const rowBytes = fs.statSync(long.database.location).size / ROWS;
	return [
		`verify ${whole(ROWS)} rows in SQLite: ${verifyRate} rows/s (target ${whole(TARGET_RATE)}); only reading them: ${readRate} rows/s`,
		`peak memory for ${whole(ROWS)} rows: ${longMemory}; for ${whole(SHORT_ROWS)} rows: ${shortMemory}`,
		`append one row, median of ${APPENDS}: ${onLong.toFixed(3)} ms after ${whole(ROWS)} rows; ${onEmpty.toFixed(3)} ms on an empty trail (${(onLong / onEmpty).toFixed(2)} times)`,
		`on disk: ${whole(rowBytes)} bytes a row`,
	];
}

export async function benchAudit(): Promise<string[]> {
	const root = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-bench-'));
	const stores: Store[] = [];
	try {
		for (const name of ['empty', 'short', 'long']) {
			stores.push(await openStore({ folder: path.join(root, name) }));
		}
		return await measure(stores);
	} finally {
		for (const store of stores) await store.close();
		fs.rmSync(root, { recursive: true, force: true });
	}
}

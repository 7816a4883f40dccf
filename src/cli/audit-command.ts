import fs from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { assertEventNames } from '../audit/events';
import type { Verification } from '../audit/verifier';
import { allScopes, erase } from '../flows/audit/erase';
import { exportText } from '../flows/audit/export';
import { verifyStore } from '../flows/audit/verify';
import { verifyExport } from '../flows/audit/verify-export';
import { Problem } from '../problem';
import { pseudonymsMeantBy } from '../store/correspondents';
import { secretOf } from '../store/open';
import { secretSetting } from '../store/settings';
import type { Store } from '../store/store';
import type { TrailFilter } from '../store/trail';
import { timeIn } from '../time';
import type { Command, Terminal } from './command';
import { fileLines } from './file-lines';
import { locate, STORE_HELP, STORE_OPTION, withStore } from './store-location';

const OPTIONS = {
	...STORE_OPTION,
	anchor: { type: 'string' },
	json: { type: 'boolean' },
	csv: { type: 'boolean' },
	out: { type: 'string' },
	since: { type: 'string' },
	until: { type: 'string' },
	event: { type: 'string', multiple: true },
	correspondent: { type: 'string' },
} as const;

type Options = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];

/** What each action takes besides --store. Anything else would be ignored, so it is refused. */
const TAKES: Record<string, { options: string[]; argument: boolean }> = {
	verify: { options: ['anchor', 'json'], argument: true },
	export: { options: ['csv', 'out', 'since', 'until', 'event', 'correspondent'], argument: false },
	erase: { options: [], argument: true },
};

const ACTOR = { node: 'safe-reply audit' };

export const auditCommand: Command = {
	help: `Usage:
  safe-reply audit verify [EXPORT.jsonl]   Check the store's chain, or a full export
  safe-reply audit export                  Write the rows as JSON Lines
  safe-reply audit erase ADDRESS           Erase a correspondent from every mailbox

${STORE_HELP}
  --anchor TEXT     verify: an anchor from an earlier run, which shows a cut tail
  --json            verify: print the result as JSON
  --csv             export: write CSV
  --out FILE        export: write to a new file
  --since TIME, --until TIME, --event NAME, --correspondent ADDRESS
                    export: only these rows. Times are ISO 8601, in UTC unless they say otherwise.

An export is verified with the store's secret: SAFE_REPLY_SECRET, or the store's key file.`,

	async run(args, terminal): Promise<number> {
		const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
		assertUsage(positionals, values);
		const [action, target] = positionals;
		if (action === 'verify') return report(await verify(target, values), values, terminal);
		if (action === 'export') {
			await withStore(locate(values.store), (store) => exportRows(store, values, terminal));
			return 0;
		}
		const { erased, records, detail } = await withStore(locate(values.store), async (store) => {
			const run = { store, actor: ACTOR };
			return await erase(run, await allScopes(run), target ?? '');
		});
		terminal.print(
			erased ? `Erased. Keys deleted: ${records}.` : 'The store does not know that address.',
		);
		if (detail) terminal.print(detail);
		return erased ? 0 : 1;
	},
};

function assertUsage([action = '', ...rest]: string[], options: Options): void {
	const usage = (cause: string): Problem =>
		new Problem('usage', `${cause} See: safe-reply audit --help`);
	if (!Object.hasOwn(TAKES, action)) throw usage('Choose verify, export or erase.');
	const takes = TAKES[action];
	if (rest.length > Number(takes.argument)) throw usage(`Too many arguments for ${action}.`);
	for (const [name, value] of Object.entries(options)) {
		if (name !== 'store' && !takes.options.includes(name)) {
			throw usage(`--${name} does not go with ${action}.`);
		}
		// Most often a shell variable that is not set.
		if (String(value).trim() === '') throw usage(`--${name} is empty.`);
	}
}

async function verify(target: string | undefined, options: Options): Promise<Verification> {
	const found = target === undefined ? undefined : fs.statSync(target, { throwIfNoEntry: false });
	if (target !== undefined && !found) {
		throw new Problem('noFile', `There is no file ${target}. Check the path.`);
	}
	if (target === undefined || found?.isDirectory() || target.endsWith('.sqlite')) {
		const settings = locate(target ?? options.store);
		return await withStore(settings, (store) => verifyStore(store, options.anchor));
	}
	const secret = secretSetting(process.env, 'SAFE_REPLY_SECRET') ?? secretOf(locate(options.store));
	return await verifyExport(fileLines(target), secret, options.anchor);
}

function report(result: Verification, { json }: Options, terminal: Terminal): number {
	terminal.print(json ? JSON.stringify(result) : result.summary);
	if (!json && result.anchor)
		terminal.print(`Keep this anchor outside the store: ${result.anchor}`);
	return result.ok ? 0 : 1;
}

async function filterOf(store: Store, options: Options): Promise<TrailFilter> {
	const { event: events, correspondent } = options;
	assertEventNames(events ?? []);
	const filter: TrailFilter = {
		events,
		since: timeIn(options.since, '--since', 'UTC'),
		until: timeIn(options.until, '--until', 'UTC'),
	};
	if (correspondent === undefined) return filter;
	const scopes = await allScopes({ store, actor: ACTOR });
	return { ...filter, correspondents: await pseudonymsMeantBy(store, scopes, correspondent) };
}

async function writeNew(file: string, text: AsyncIterable<string>): Promise<void> {
	if (fs.existsSync(file)) throw new Problem('fileExists', `${file} exists. Choose another name.`);
	const fd = fs.openSync(file, 'wx', 0o600);
	try {
		await pipeline(text, fs.createWriteStream(file, { fd }));
	} catch (error) {
		fs.rmSync(file, { force: true });
		throw error;
	}
}

async function exportRows(store: Store, options: Options, terminal: Terminal): Promise<void> {
	let rows = 0;
	const filter = await filterOf(store, options);
	const text = exportText(store, filter, options.csv ? 'csv' : 'jsonl', (more) => (rows += more));
	if (options.out) await writeNew(options.out, text);
	else for await (const lines of text) terminal.print(lines.slice(0, -1));
	await store.audit(ACTOR, { event: 'trail', outcome: 'exported', details: { rows } });
}

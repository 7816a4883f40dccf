import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { EVENTS } from '../audit/events';
import type { Verification } from '../audit/verifier';
import { allScopes, erase } from '../flows/audit/erase';
import { exportText } from '../flows/audit/export';
import { verifyStore } from '../flows/audit/verify';
import { verifyExport } from '../flows/audit/verify-export';
import { Problem } from '../problem';
import { pseudonymsOf } from '../store/correspondents';
import { secretOf } from '../store/open';
import { secretSetting } from '../store/settings';
import type { Store } from '../store/store';
import type { TrailFilter } from '../store/trail';
import { timeIn } from '../time';
import type { Command, Terminal } from './command';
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
  --out FILE        export: write to a file
  --since TIME, --until TIME, --event NAME, --correspondent ADDRESS
                    export: only these rows. Times are ISO 8601, in UTC unless they say otherwise.

An export is verified with the store's secret: SAFE_REPLY_SECRET, or the store's key file.`,

	async run(args, terminal): Promise<number> {
		const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
		const [action, target] = positionals;
		if (action === 'verify') return report(await verify(target, values), values, terminal);
		if (action === 'export') {
			await withStore(locate(values.store), (store) => exportRows(store, values, terminal));
			return 0;
		}
		if (action !== 'erase') {
			throw new Problem('usage', 'Choose verify, export or erase. See: safe-reply audit --help');
		}
		const { erased, records } = await withStore(locate(values.store), async (store) => {
			const run = { store, actor: ACTOR };
			return await erase(run, await allScopes(run), target ?? '');
		});
		terminal.print(
			erased ? `Erased. Keys deleted: ${records}.` : 'The store does not know that address.',
		);
		return erased ? 0 : 1;
	},
};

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
	const lines = createInterface({ input: fs.createReadStream(target), crlfDelay: Infinity });
	return await verifyExport(lines, secret, options.anchor);
}

function report(result: Verification, { json }: Options, terminal: Terminal): number {
	terminal.print(json ? JSON.stringify(result) : result.summary);
	if (!json && result.anchor)
		terminal.print(`Keep this anchor outside the store: ${result.anchor}`);
	return result.ok ? 0 : 1;
}

async function filterOf(store: Store, options: Options): Promise<TrailFilter> {
	const { event: events, correspondent } = options;
	if (events?.some((event) => !Object.hasOwn(EVENTS, event))) {
		throw new Problem('usage', `--event takes one of: ${Object.keys(EVENTS).join(', ')}.`);
	}
	const filter: TrailFilter = {
		events,
		since: timeIn(options.since, '--since', 'UTC'),
		until: timeIn(options.until, '--until', 'UTC'),
	};
	if (correspondent === undefined) return filter;
	const scopes = await allScopes({ store, actor: ACTOR });
	const correspondents = [...(await pseudonymsOf(store, scopes, correspondent)), correspondent];
	return { ...filter, correspondents };
}

async function exportRows(store: Store, options: Options, terminal: Terminal): Promise<void> {
	let rows = 0;
	const filter = await filterOf(store, options);
	const text = exportText(store, filter, options.csv ? 'csv' : 'jsonl', (more) => (rows += more));
	if (options.out) await pipeline(text, fs.createWriteStream(options.out, { mode: 0o600 }));
	else for await (const lines of text) terminal.print(lines.slice(0, -1));
	await store.audit(ACTOR, { event: 'trail', outcome: 'exported', details: { rows } });
}

import { parseArgs } from 'node:util';
import {
	backUp,
	describeStore,
	moveToPostgres,
	pauseEverything,
	rotateKeys,
} from '../flows/administer';
import type { Run } from '../flows/run';
import { Problem } from '../problem';
import { secretOf } from '../store/open';
import { secretSetting, setting, storeFolder, type StoreSettings } from '../store/settings';
import { acceptLoss } from '../store/store-id';
import type { Command } from './command';
import { locate, STORE_HELP, STORE_OPTION, withStore } from './store-location';

type Action = (
	run: Run,
	argument: string | undefined,
	settings: StoreSettings,
) => Promise<string[]>;

function needed(value: string | undefined, what: string): string {
	if (value) return value;
	throw new Problem('usage', `This needs ${what}. See: safe-reply store --help`);
}

const ACTIONS: Record<string, Action> = {
	info: async ({ store }) =>
		Object.entries(await describeStore(store)).map(([name, value]) => `${name}: ${value}`),

	async backup({ store }, folder, settings) {
		await backUp(store, needed(folder, 'a folder to write to'));
		const secret = settings.secret ? 'SAFE_REPLY_SECRET' : 'secret.key';
		return [
			`Wrote the store to ${folder}. It opens only with ${secret}, which is not in the backup.`,
		];
	},

	async pause(run) {
		const count = await pauseEverything(run);
		return [`Mailboxes paused: ${count}. Resume each in the Reply Ledger.`];
	},

	async rotate(run) {
		const secret = secretSetting(process.env, 'SAFE_REPLY_NEW_SECRET');
		const lines = [`New audit rows are signed with key ${await rotateKeys(run, secret)}.`];
		if (secret) {
			lines.push(
				'The store now opens only with the new secret. Set it as SAFE_REPLY_SECRET, and restart n8n.',
				'Earlier exports and backups still need the old one.',
			);
		}
		return lines;
	},

	async accept({ store, actor }, id) {
		await acceptLoss(store, actor, needed(id, 'the ID of the lost store'));
		return [`Workflows that ran with the store ${id} now carry on with ${store.id}.`];
	},

	async copy({ store }, url, settings) {
		const databaseUrl = needed(
			url ?? setting(process.env, 'SAFE_REPLY_DATABASE_URL'),
			'a database URL',
		);
		const { rows, verification } = await moveToPostgres(store, {
			databaseUrl,
			secret: secretOf(settings),
		});
		return [
			...Object.entries(rows).map(([table, count]) => `${table}: ${count} rows`),
			verification.summary,
			'Set SAFE_REPLY_DATABASE_URL on every n8n process, with SAFE_REPLY_SECRET as the text of',
			"the old store's secret.key, and start n8n. The SQLite store now refuses all work.",
		];
	},
};

const TAKE_AN_ARGUMENT = ['backup', 'accept', 'copy'];

export const storeCommand: Command = {
	help: `Usage:
  safe-reply store info            Show the store's ID, format and size
  safe-reply store backup FOLDER   Write a consistent copy of a SQLite store, also while n8n runs
  safe-reply store pause           Pause sending from every mailbox, as is needed after a restore
  safe-reply store rotate          Start a new audit key; with SAFE_REPLY_NEW_SECRET, change the secret too
  safe-reply store accept ID       Carry on without the store ID, which is lost
  safe-reply store copy [URL]      Move a SQLite store to PostgreSQL (default: SAFE_REPLY_DATABASE_URL)

${STORE_HELP}`,

	async run(args, terminal): Promise<number> {
		const { values, positionals } = parseArgs({
			args,
			options: STORE_OPTION,
			allowPositionals: true,
		});
		const [name = '', argument] = positionals;
		if (!Object.hasOwn(ACTIONS, name))
			needed(undefined, `one of: ${Object.keys(ACTIONS).join(', ')}`);
		if (positionals.length > (TAKE_AN_ARGUMENT.includes(name) ? 2 : 1)) {
			throw new Problem('usage', `Too many arguments for ${name}. See: safe-reply store --help`);
		}
		// For a copy, the environment may already name the database that is its target.
		const settings = locate(
			values.store ?? (name === 'copy' ? storeFolder(process.env) : undefined),
		);
		const lines = await withStore(settings, (store) =>
			ACTIONS[name]({ store, actor: { node: 'safe-reply store' } }, argument, settings),
		);
		for (const line of lines) terminal.print(line);
		return 0;
	},
};

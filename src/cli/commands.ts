import { Problem } from '../problem';
import type { Command, Terminal } from './command';

const COMMANDS: Record<string, { summary: string; load(): Promise<Command> }> = {
	gate: {
		summary: 'Check a draft, or a file of drafts, against a fact file',
		load: async () => (await import('./gate-command')).gateCommand,
	},
	facts: {
		summary: 'Show what a fact file makes quotable, and what looks wrong',
		load: async () => (await import('./facts-command')).factsCommand,
	},
	guard: {
		summary: 'Check exported workflows for unsafe tools and unchecked sending',
		load: async () => (await import('./guard-command')).guardCommand,
	},
	audit: {
		summary: 'Verify or export the audit trail, or erase a correspondent',
		load: async () => (await import('./audit-command')).auditCommand,
	},
	store: {
		summary: 'Inspect, back up, pause, rekey or move the store',
		load: async () => (await import('./store-command')).storeCommand,
	},
};

const HELP = [
	'Usage: safe-reply COMMAND [--help]',
	'',
	...Object.entries(COMMANDS).map(([name, { summary }]) => `  ${name.padEnd(7)}${summary}`),
	'',
	'Exit code: 0 for a pass, 1 for a finding, 2 for bad input.',
].join('\n');

const asksForHelp = (word: string): boolean => word === '--help' || word === '-h';

export async function runCommand([name, ...args]: string[], terminal: Terminal): Promise<number> {
	if (name === 'help' || asksForHelp(name)) {
		terminal.print(HELP);
		return 0;
	}
	if (!Object.hasOwn(COMMANDS, name ?? '')) {
		terminal.warn(name ? `There is no command "${name}".\n\n${HELP}` : HELP);
		return 2;
	}
	const command = await COMMANDS[name].load();
	if (args.some(asksForHelp)) {
		terminal.print(command.help);
		return 0;
	}
	try {
		return await command.run(args, terminal);
	} catch (error) {
		const { message } = error as Error;
		terminal.warn(
			error instanceof Problem ? message : `${message}\nSee: safe-reply ${name} --help`,
		);
		return 2;
	}
}

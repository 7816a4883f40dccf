export interface Terminal {
	print(line: string): void;
	warn(line: string): void;
}

/** One subcommand of `safe-reply`. Bad input is a thrown Problem, which exits with 2. */
export interface Command {
	help: string;
	/** Resolves to the exit code: 0 for a pass, 1 for a finding. */
	run(args: string[], terminal: Terminal): Promise<number>;
}

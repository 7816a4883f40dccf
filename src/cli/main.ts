#!/usr/bin/env node
import { runCommand } from './commands';

// A reader such as `head` may stop early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
	process.exit(error.code === 'EPIPE' ? 0 : 2),
);

void runCommand(process.argv.slice(2), {
	print: (line) => void process.stdout.write(`${line}\n`),
	warn: (line) => void process.stderr.write(`${line}\n`),
}).then((code) => (process.exitCode = code));

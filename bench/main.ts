import os from 'node:os';

const BENCHMARKS: Record<string, () => Promise<string[]>> = {
	inbox: async () => (await import('./inbox')).benchInbox(),
	gate: async () => (await import('./gate')).benchGate(),
	audit: async () => (await import('./audit')).benchAudit(),
	startup: async () => (await import('./startup')).benchStartup(),
	readback: async () => (await import('./readback')).benchReadback(),
	trigger: async () => (await import('./trigger')).benchTrigger(),
	facts: async () => (await import('./facts')).benchFacts(),
	ledger: async () => (await import('./ledger')).benchLedger(),
	chain: async () => (await import('./chain')).benchChain(),
	drafting: async () => (await import('./drafting')).benchDrafting(),
	desk: async () => (await import('./desk')).benchDesk(),
};

async function main(chosen: string[]): Promise<number> {
	const known = Object.keys(BENCHMARKS);
	if (chosen.some((name) => !known.includes(name))) {
		console.error(`Usage: npm run bench [-- NAME...], with names from: ${known.join(', ')}`);
		return 2;
	}
	const memory = Math.round(os.totalmem() / 2 ** 30);
	const cores = os.availableParallelism();
	console.log(`${cores} cores of ${os.cpus()[0].model}, ${memory} GiB, Node ${process.version}`);
	for (const name of chosen.length ? chosen : known) {
		console.log(`\n${name}`);
		for (const line of await BENCHMARKS[name]()) console.log(`  ${line}`);
	}
	return 0;
}

void main(process.argv.slice(2)).then((code) => process.exit(code));

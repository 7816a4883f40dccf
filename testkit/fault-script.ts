export interface Schedule {
	/** How many matching events pass before the fault starts. Default 0. */
	skip?: number;
	/** How often it strikes. Default 1; `Infinity` for a lasting fault. */
	times?: number;
	/** Strikes only where this matches the command line (IMAP) or the address (SMTP). */
	match?: RegExp | string;
	/** Awaited first. Alone, it lets the command go on as usual. */
	before?: () => unknown;
	/** Waits this long first. Alone, it lets the command go on as usual. */
	delayMs?: number;
}

/** Faults that wait for their stage. Whatever has no fault takes the happy path. */
export class FaultScript<Fault extends Schedule> {
	private entries: { stage: string; fault: Fault; skip: number; times: number }[] = [];

	add(stage: string, fault: Fault): void {
		this.entries.push({ stage, fault, skip: fault.skip ?? 0, times: fault.times ?? 1 });
	}

	clear(): void {
		this.entries = [];
	}

	/** The fault that strikes now, if any, once its `before` and its delay have run. */
	async take(stage: string, detail: string): Promise<Fault | undefined> {
		const entry = this.entries.find(
			(each) =>
				each.stage === stage && each.times > 0 && matches(each.fault, detail) && each.skip-- <= 0,
		);
		if (!entry) return undefined;
		entry.times--;
		const { before, delayMs } = entry.fault;
		await before?.();
		if (delayMs) await new Promise((done) => setTimeout(done, delayMs).unref());
		return entry.fault;
	}
}

function matches({ match }: Schedule, detail: string): boolean {
	if (match === undefined) return true;
	return typeof match === 'string' ? detail.includes(match) : detail.search(match) >= 0;
}

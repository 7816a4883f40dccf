import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

/**
 * Polls until `check` gives a truthy value, and returns it. A check that throws counts as
 * "not yet", so an `expect` may stand inside; its last error is reported at the deadline.
 */
export async function until<T>(
	check: () => T | Promise<T>,
	{ timeoutMs = 10_000, everyMs = 20, what = check.toString() } = {},
): Promise<Exclude<T, false | null | undefined>> {
	const deadline = performance.now() + timeoutMs;
	for (;;) {
		let cause: unknown;
		try {
			const value = await check();
			if (value) return value as Exclude<T, false | null | undefined>;
		} catch (error) {
			cause = error;
		}
		if (performance.now() > deadline) {
			const detail = cause ? `\n${String(cause)}` : '';
			throw new Error(`Waited ${timeoutMs} ms for: ${what}${detail}`, { cause });
		}
		await sleep(everyMs);
	}
}

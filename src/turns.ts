import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MILLISECONDS = 10;

/** A loop that lets n8n go on serving meanwhile. With no `visit`, it only runs a generator. */
export async function eachInTurns<T>(all: Iterable<T>, visit?: (item: T) => void): Promise<void> {
	let end = 0;
	for (const item of all) {
		if (performance.now() > end) {
			await nextTurn();
			end = performance.now() + TURN_MILLISECONDS;
		}
		visit?.(item);
	}
}

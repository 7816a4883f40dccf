import { setImmediate as nextTurn } from 'node:timers/promises';

/** Work that yields wherever it can be interrupted. */
export type Steps<Result = void> = Generator<void, Result>;

const TURN_MILLISECONDS = 15;

export function finishAtOnce<Result>(steps: Steps<Result>): Result {
	for (;;) {
		const step = steps.next();
		if (step.done) return step.value;
	}
}

/** Lets n8n go on serving meanwhile. */
export async function finishInTurns(steps: Steps): Promise<void> {
	for (let done = false; !done;) {
		await nextTurn();
		const end = performance.now() + TURN_MILLISECONDS;
		while (!done && performance.now() < end) done = steps.next().done ?? false;
	}
	await nextTurn();
}

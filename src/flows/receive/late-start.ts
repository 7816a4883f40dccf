import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../duration';
import { StoreProblem } from '../../store/problems';

export interface Running {
	stop(): Promise<void>;
}

const PASSING_STORE_PROBLEMS = ['storeUnavailable', 'storeFull'];

/** A store that is lost or set up wrongly stays so until n8n is restarted. All else can mend. */
export function mayMend(error: unknown): boolean {
	return !(error instanceof StoreProblem) || PASSING_STORE_PROBLEMS.includes(error.code);
}

/** Calls `start` again, with backoff, until it works or the result is stopped. */
export function startLater(
	start: () => Promise<Running>,
	onFailure: (error: unknown) => void,
): Running {
	const stopping = new AbortController();
	const { signal } = stopping;
	let running: Running | undefined;

	const keepTrying = async (): Promise<void> => {
		for (let wait = SECOND; !running; wait = Math.min(2 * wait, MINUTE)) {
			await sleep(wait, undefined, { signal }).catch(() => undefined);
			if (signal.aborted) return;
			try {
				running = await start();
			} catch (error) {
				if (!signal.aborted) onFailure(error);
			}
		}
		if (signal.aborted) await running.stop();
	};
	void keepTrying();

	return {
		async stop(): Promise<void> {
			stopping.abort();
			await running?.stop();
		},
	};
}

import { SECOND } from '../duration';

/** Checks in one span of silence. They are counted, so a stalled event loop is not the server's fault. */
const CHECKS = 10;
/** Fewer bytes than this in two spans is a trickle, which could keep a command alive for days. */
const LEAST_BYTES = 16 * 1024;

/**
 * Calls `onStall` when `bytes` has stood still for `silence` milliseconds, or has barely grown in
 * twice that time. The result ends the watch.
 */
export function watchProgress(
	bytes: () => number,
	silence: number,
	onStall: (error: Error) => void,
): () => void {
	const counts = [bytes()];
	const timer = setInterval(() => {
		counts.unshift(bytes());
		counts.length = Math.min(counts.length, 2 * CHECKS + 1);
		if (counts[0] === counts[CHECKS]) {
			onStall(new Error(`no answer for ${silence / SECOND} s`));
		} else if (counts[0] - counts[2 * CHECKS] < LEAST_BYTES) {
			onStall(new Error(`only a trickle of data for ${(2 * silence) / SECOND} s`));
		}
	}, silence / CHECKS);
	return () => clearInterval(timer);
}

/** Moves the monotonic clock on, until the test's mocks are restored. */
export function monotonicClock() {
	const real = performance.now.bind(performance);
	let skipped = 0;
	jest.spyOn(performance, 'now').mockImplementation(() => real() + skipped);
	return (time: number) => void (skipped += time);
}

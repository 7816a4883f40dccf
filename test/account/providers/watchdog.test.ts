import { SECOND } from '../../../src/duration';
import { watchProgress } from '../../../src/imap/watchdog';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test.each([
	['silence', () => 0, 30, /no answer for 30 s/],
	['a byte a second', () => 1, 60, /only a trickle of data for 60 s/],
	['a trickle after a good start', (second) => (second <= 90 ? 1e6 : 1), 150, /trickle/],
	['a slow line', () => 1000, undefined, /^$/],
])('%s', (_, bytesIn, failsAt, cause) => {
	let bytes = 0;
	let second = 0;
	let stall: { second: number; message: string } | undefined;
	const end = watchProgress(
		() => bytes,
		30 * SECOND,
		({ message }) => (stall ??= { second, message }),
	);
	while (++second <= 600) {
		bytes += bytesIn(second);
		jest.advanceTimersByTime(SECOND);
	}
	end();

	expect(stall?.second).toBe(failsAt);
	expect(stall?.message ?? '').toMatch(cause);
});

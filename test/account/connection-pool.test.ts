import { ConnectionPool } from '../../src/connection-pool';

let opened: { usable: boolean; close(): Promise<void> }[];
let pool: ConnectionPool<(typeof opened)[number]>;

async function open() {
	const connection = { usable: true, close: async () => void (connection.usable = false) };
	opened.push(connection);
	return connection;
}

beforeEach(() => {
	jest.useFakeTimers();
	opened = [];
	pool = new ConnectionPool();
});
afterEach(() => jest.useRealTimers());

test('users of a key take turns on one connection, which closes once it is idle', async () => {
	const steps: string[] = [];
	const work = (name: string) => async () => {
		steps.push(`${name} starts`);
		await Promise.resolve();
		steps.push(`${name} ends`);
	};

	await Promise.all([pool.use('key', open, work('A')), pool.use('key', open, work('B'))]);

	expect(steps).toEqual(['A starts', 'A ends', 'B starts', 'B ends']);
	expect(opened).toMatchObject([{ usable: true }]);
	await jest.runAllTimersAsync();
	expect(opened).toMatchObject([{ usable: false }]);
});

test('a failure to connect is not held against the next user', async () => {
	const failing = pool.use(
		'key',
		() => Promise.reject(new Error('down')),
		async () => 'used',
	);

	await expect(failing).rejects.toThrow('down');
	expect(await pool.use('key', open, async () => 'used')).toBe('used');
});

test("a user who outlasts closeAll does not close a later user's connection", async () => {
	await pool.use('key', open, () => pool.closeAll());

	const usable = await pool.use('key', open, async (connection) => {
		await jest.runAllTimersAsync();
		return connection.usable;
	});

	expect(usable).toBe(true);
});

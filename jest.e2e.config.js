const { transform } = require('./jest.config');

module.exports = {
	testEnvironment: 'node',
	roots: ['<rootDir>/test/e2e'],
	testMatch: ['**/*.test.ts'],
	transform,
	globalSetup: '<rootDir>/testkit/real/global-setup.ts',
	globalTeardown: '<rootDir>/testkit/real/global-teardown.ts',
	runner: '<rootDir>/testkit/real/two-lanes.ts',
	maxWorkers: 1,
	// A server that a failed test left running must not hold up the run; it ends with this process.
	forceExit: true,
	testTimeout: 180_000,
};

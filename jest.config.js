const os = require('node:os');

module.exports = {
	testEnvironment: 'node',
	roots: ['<rootDir>/test'],
	testMatch: ['**/*.test.ts'],
	testPathIgnorePatterns: ['<rootDir>/test/e2e/'],
	transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023' } }] },
	testTimeout: 30_000,
	// Jest would leave one core idle, and a test that waits for a server leaves another.
	maxWorkers: os.availableParallelism() + 1,
};

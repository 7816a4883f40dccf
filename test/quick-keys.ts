// Import it first. Opening a store costs a slow key derivation, which the store's own tests cover.
jest.mock('node:crypto', () => {
	const crypto = jest.requireActual('node:crypto');
	const scrypt = (secret, salt, length, done) =>
		crypto.scrypt(secret, salt, length, { N: 2 }, done);
	return { ...crypto, scrypt };
});

import { scrubSubject } from '../audit/masking/scrub-text';
import { Problem } from '../problem';
import type { Login, Server } from './account';
import { assertComplete } from './connection-problem';
import { assertNotThrottled, forgetThrottle } from './throttle';

const CHECK_LOGIN =
	'Check the user and password in the credential; many providers ask for an app password, and an OAuth2 account may need connecting again.';

export function loginRefused(
	{ protocol, host }: Server,
	answer: string,
	advice: string = CHECK_LOGIN,
	code: string = 'loginRefused',
): Problem {
	return new Problem(
		code,
		`The ${protocol} server ${host} refused the login (${scrubSubject(answer)}). ${advice}`,
	);
}

/** An access token can expire at any time, so a refused one is renewed and tried once more. */
export async function withLogin<T>(
	server: Server,
	connect: (login: Login) => Promise<T>,
): Promise<T> {
	assertComplete(server);
	assertNotThrottled(server);
	const login = await server.login(false);
	const session = await connect(login).catch(async (error: unknown) => {
		const refused = error instanceof Problem && error.code === 'loginRefused';
		if (!refused || !('accessToken' in login)) throw error;
		return await connect(await server.login(true));
	});
	forgetThrottle(server);
	return session;
}

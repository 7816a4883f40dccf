import type { MockAccount } from './account';
import type { Handler, Session } from './session';
import { Refusal, text } from './syntax';

const utf8 = (bytes: string): string => Buffer.from(bytes, 'latin1').toString();

function logIn(session: Session, user: string, accepts: (account: MockAccount) => boolean): string {
	const account = session.server.accounts.get(user.toLowerCase());
	if (!account || !accepts(account)) {
		throw new Refusal('[AUTHENTICATIONFAILED] Authentication failed.');
	}
	const { options, logins, sessions } = session.server;
	const { maxConnections, loginsPerHour } = options;
	const at = performance.now();
	const recent = logins.filter((login) => login.user === account.user && login.at > at - 3_600_000);
	if (loginsPerHour && recent.length >= loginsPerHour.count)
		throw new Refusal(loginsPerHour.answer);
	const open = [...sessions].filter((other) => other.account === account && !other.line.dead);
	if (maxConnections && open.length >= maxConnections.count) {
		if (!maxConnections.late) throw new Refusal(maxConnections.answer);
		session.lockedOut = maxConnections.answer;
	}
	logins.push({ user: account.user, at });
	session.account = account;
	return `[CAPABILITY ${session.capabilities()}] Logged in`;
}

/** Commands that need no login. */
export const loginCommands: Record<string, Handler> = {
	CAPABILITY: (session) => session.untagged(`CAPABILITY ${session.capabilities()}`),
	NOOP: () => undefined,
	LOGOUT: (session) => session.untagged('BYE Logging out'),

	STARTTLS(session) {
		if (!session.offersStartTls) throw new Refusal('TLS is not on offer', 'BAD');
	},

	LOGIN(session, { args: [user, password] }) {
		return logIn(session, utf8(text(user)), (account) => account.password === utf8(text(password)));
	},

	async AUTHENTICATE(session, { args: [name, initial] }) {
		const mechanism = text(name).toUpperCase();
		session.require(`AUTH=${mechanism}`);
		const response = initial === undefined ? await session.ask('') : text(initial);
		const decoded = Buffer.from(response, 'base64').toString();
		if (mechanism === 'PLAIN') {
			const [, user = '', password] = decoded.split('\0');
			return logIn(session, user, (account) => account.password === password);
		}
		const [user, bearer] = decoded.split('\x01');
		return logIn(
			session,
			user.replace('user=', ''),
			(account) => bearer === `auth=Bearer ${account.accessToken}`,
		);
	},
};

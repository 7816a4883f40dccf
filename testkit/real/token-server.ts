import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { Json } from '../execution';
import { type HttpRequest, LoopbackHttp, sendJson } from '../http-server';
import { DEFAULT_USER } from '../mail-server';

export interface Tokens {
	access_token: string;
	refresh_token: string;
	token_type: 'Bearer';
	expires_in: number;
}

/** An OAuth2 provider: n8n refreshes at `/token`, and Dovecot asks at `/introspect` (RFC 7662). */
export function startTokenServer(): Promise<TokenServer> {
	return new TokenServer().start();
}

export class TokenServer extends LoopbackHttp {
	/** Successful refreshes so far. */
	refreshes = 0;
	private readonly accessTokens = new Map<string, string>();
	private readonly refreshTokens = new Map<string, string>();

	issue(user = DEFAULT_USER): Tokens {
		const [access_token, refresh_token] = [randomUUID(), randomUUID()];
		this.accessTokens.set(access_token, user);
		this.refreshTokens.set(refresh_token, user);
		return { access_token, refresh_token, token_type: 'Bearer', expires_in: 3600 };
	}

	/** The OAuth2 fields of an n8n credential that this user has just connected. */
	credential(user = DEFAULT_USER): Json {
		return {
			clientId: 'client',
			clientSecret: 'client-secret',
			authUrl: `${this.origin}/authorize`,
			accessTokenUrl: `${this.origin}/token`,
			oauthTokenData: this.issue(user),
		};
	}

	expireAccessTokens(): void {
		this.accessTokens.clear();
	}

	/** As when the user withdraws consent: refreshing fails too. */
	revokeAll(): void {
		this.accessTokens.clear();
		this.refreshTokens.clear();
	}

	protected handle({ url, body }: HttpRequest, response: ServerResponse): void {
		const form = new URLSearchParams(body);
		if (url.pathname === '/introspect') {
			const email = this.accessTokens.get(form.get('token') ?? '');
			return sendJson(response, 200, { active: email !== undefined, email });
		}
		if (url.pathname !== '/token') return sendJson(response, 404, { error: 'not_found' });
		const user = this.refreshTokens.get(form.get('refresh_token') ?? '');
		if (!user) return sendJson(response, 400, { error: 'invalid_grant' });
		this.refreshes++;
		sendJson(response, 200, this.issue(user));
	}
}

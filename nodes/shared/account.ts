import type {
	IAllExecuteFunctions,
	IExecuteFunctions,
	ILoadOptionsFunctions,
	ITriggerFunctions,
} from 'n8n-workflow';
import type { Account } from '../../src/account/account';
import { accountFrom } from '../../src/account/from-credential';
import { MINUTE } from '../../src/duration';
import { Problem } from '../../src/problem';
import { CREDENTIAL_TYPES } from './properties';

type Context = IExecuteFunctions | ITriggerFunctions | ILoadOptionsFunctions;

interface Token {
	access_token?: string;
	n8n_expires_at?: string;
}

export function mailboxAccount(context: Context): Promise<Account> {
	const method = context.getNode().parameters.authentication;
	const oauth2 = method === 'google' || method === 'microsoft';
	return accountOf(context, CREDENTIAL_TYPES[oauth2 ? method : 'password'], oauth2);
}

export async function accountOf(
	context: Context,
	type: string,
	oauth2: boolean = false,
): Promise<Account> {
	const fields = await context.getCredentials(type);
	const name = context.getNode().credentials?.[type]?.name ?? type;
	if (!oauth2) return accountFrom({ name, fields });

	let token = fields.oauthTokenData as Token | undefined;
	const accessToken = async (renew: boolean): Promise<string> => {
		const expired = Number(token?.n8n_expires_at) < Date.now() + MINUTE;
		if (token && (renew || expired)) token = await refreshed(context, type, name);
		if (token?.access_token) return token.access_token;
		throw new Problem(
			'notConnected',
			`The credential "${name}" is not connected yet. Open it and sign in.`,
		);
	};
	return accountFrom({ name, fields, accessToken });
}

/** n8n stores the new token in the credential. */
async function refreshed(context: Context, type: string, name: string): Promise<Token> {
	try {
		return (await context.helpers.refreshOAuth2Token.call(
			context as IAllExecuteFunctions,
			type,
		)) as Token;
	} catch (error) {
		throw new Problem(
			'tokenRefused',
			`The access token of the credential "${name}" could not be renewed (${(error as Error).message}). Open it and sign in again.`,
		);
	}
}

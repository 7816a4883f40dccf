import {
	type IAllExecuteFunctions,
	type IExecuteFunctions,
	type ILoadOptionsFunctions,
	type ITriggerFunctions,
	NodeOperationError,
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
		const { message, code } = error as NodeJS.ErrnoException;
		const failed = `The access token of the credential "${name}" could not be renewed (${message}).`;
		// These two are how n8n passes on the provider's refusal.
		if (error instanceof NodeOperationError || code === 'EAUTH') {
			throw new Problem('tokenRefused', `${failed} Open it and sign in again.`);
		}
		const { Outage } = await import('../../src/account/connection-problem');
		throw new Outage('unreachable', `${failed} Check that n8n can reach the provider.`);
	}
}

import type { Icon, ICredentialType, INodeProperties } from 'n8n-workflow';
import { PROVIDERS } from '../src/account/providers';
import {
	fixedServerFields,
	grantsFields,
	hiddenField,
	limitFields,
	senderFields,
	userField,
} from './shared/fields';

export class SafeReplyMicrosoftOAuth2Api implements ICredentialType {
	name = 'safeReplyMicrosoftOAuth2Api';

	displayName = 'Safe Reply Microsoft OAuth2 API';

	extends = ['oAuth2Api'];

	icon: Icon = { light: 'file:safeReply.svg', dark: 'file:safeReply.dark.svg' };

	properties: INodeProperties[] = [
		hiddenField('grantType', 'authorizationCode'),
		{
			displayName: 'Authorization URL',
			name: 'authUrl',
			type: 'string',
			default: 'https://login.microsoftonline.com/common/oauth2/v2.0/authorize',
			description: 'For an app of one tenant, put its ID in place of "common"',
		},
		{
			displayName: 'Access Token URL',
			name: 'accessTokenUrl',
			type: 'string',
			default: 'https://login.microsoftonline.com/common/oauth2/v2.0/token',
			description: 'For an app of one tenant, put its ID in place of "common"',
		},
		hiddenField(
			'scope',
			'https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send offline_access',
		),
		// Otherwise Microsoft silently takes whichever account the browser is signed in to.
		hiddenField('authQueryParameters', 'response_mode=query&prompt=select_account'),
		hiddenField('authentication', 'body'),
		...fixedServerFields(PROVIDERS.microsoft),
		userField,
		{
			displayName: 'SMTP User',
			name: 'smtpUser',
			type: 'string',
			default: '',
			placeholder: 'Same as User',
			description:
				'For a shared mailbox: the address of the account that signs in, which needs Full Access and Send As',
		},
		...grantsFields,
		...senderFields,
		...limitFields,
	];
}

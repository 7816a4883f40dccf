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

export class SafeReplyGoogleOAuth2Api implements ICredentialType {
	name = 'safeReplyGoogleOAuth2Api';

	displayName = 'Safe Reply Google OAuth2 API';

	extends = ['oAuth2Api'];

	icon: Icon = { light: 'file:safeReply.svg', dark: 'file:safeReply.dark.svg' };

	properties: INodeProperties[] = [
		hiddenField('grantType', 'authorizationCode'),
		hiddenField('authUrl', 'https://accounts.google.com/o/oauth2/v2/auth'),
		hiddenField('accessTokenUrl', 'https://oauth2.googleapis.com/token'),
		hiddenField('scope', 'https://mail.google.com/'),
		hiddenField('authQueryParameters', 'access_type=offline&prompt=consent'),
		hiddenField('authentication', 'body'),
		...fixedServerFields(PROVIDERS.gmail),
		userField,
		...grantsFields,
		...senderFields,
		...limitFields,
	];
}

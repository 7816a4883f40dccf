import type { Icon, ICredentialType, INodeProperties } from 'n8n-workflow';
import {
	certificateFields,
	grantsFields,
	limitFields,
	passwordField,
	providerField,
	senderFields,
	serverFields,
	userField,
} from './shared/fields';

export class SafeReplyMailboxApi implements ICredentialType {
	name = 'safeReplyMailboxApi';

	displayName = 'Safe Reply Mailbox API';

	icon: Icon = { light: 'file:safeReply.svg', dark: 'file:safeReply.dark.svg' };

	properties: INodeProperties[] = [
		providerField,
		userField,
		passwordField,
		...grantsFields,
		...serverFields('imap', 993),
		...serverFields('smtp', 465),
		...senderFields,
		...limitFields,
		{
			displayName: 'SMTP User',
			name: 'smtpUser',
			type: 'string',
			default: '',
			placeholder: 'Same as User',
			description: 'Only if the SMTP server has a login of its own',
			displayOptions: { show: { provider: ['custom'] } },
		},
		{
			displayName: 'SMTP Password',
			name: 'smtpPassword',
			type: 'string',
			typeOptions: { password: true },
			default: '',
			description: 'The password of the SMTP User',
			displayOptions: { show: { provider: ['custom'] }, hide: { smtpUser: [''] } },
		},
		{
			displayName: 'SMTP Greeting Name',
			name: 'smtpGreetingName',
			type: 'string',
			default: '',
			placeholder: 'The domain of the From Address',
			description: 'The name that n8n gives the SMTP server (EHLO), if the server asks for another',
			displayOptions: { show: { provider: ['custom'] } },
		},
		...certificateFields,
	];
}

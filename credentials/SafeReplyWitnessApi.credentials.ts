import type { Icon, ICredentialType, INodeProperties } from 'n8n-workflow';
import {
	certificateFields,
	passwordField,
	providerField,
	serverFields,
	userField,
} from './shared/fields';

export class SafeReplyWitnessApi implements ICredentialType {
	name = 'safeReplyWitnessApi';

	displayName = 'Safe Reply Witness API';

	icon: Icon = { light: 'file:safeReply.svg', dark: 'file:safeReply.dark.svg' };

	properties: INodeProperties[] = [
		providerField,
		userField,
		passwordField,
		...serverFields('imap', 993),
		...certificateFields,
	];
}

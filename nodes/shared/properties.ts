import type { IDisplayOptions, INodeCredentialDescription, INodeProperties } from 'n8n-workflow';

export const CREDENTIAL_TYPES = {
	password: 'safeReplyMailboxApi',
	google: 'safeReplyGoogleOAuth2Api',
	microsoft: 'safeReplyMicrosoftOAuth2Api',
} as const;

export const WITNESS_CREDENTIAL = 'safeReplyWitnessApi';

export const authenticationProperty: INodeProperties = {
	displayName: 'Authentication',
	name: 'authentication',
	type: 'options',
	noDataExpression: true,
	default: 'password',
	options: [
		{ name: 'Password', value: 'password' },
		{ name: 'Google OAuth2', value: 'google' },
		{ name: 'Microsoft OAuth2', value: 'microsoft' },
	],
	description: 'How to log in to the mailbox',
};

export function mailboxCredentials(show?: Record<string, string[]>): INodeCredentialDescription[] {
	return Object.entries(CREDENTIAL_TYPES).map(([authentication, name]) => ({
		name,
		required: true,
		testedBy: authentication === 'password' ? 'testMailbox' : undefined,
		displayOptions: { show: { ...show, authentication: [authentication] } },
	}));
}

/** A picker whose value is the folder's path. */
export function folderProperty(
	property: Pick<INodeProperties, 'displayName' | 'name' | 'default' | 'description'> &
		Partial<INodeProperties>,
): INodeProperties {
	const typeOptions = {
		loadOptionsMethod: 'folders',
		loadOptionsDependsOn: ['authentication', 'operation'],
	};
	return { ...property, type: 'options', typeOptions };
}

/** Shows each property only when the parameters have these values. */
export function shownFor(
	show: NonNullable<IDisplayOptions['show']>,
	...properties: INodeProperties[]
): INodeProperties[] {
	return properties.map((property) => ({
		...property,
		displayOptions: {
			...property.displayOptions,
			show: { ...property.displayOptions?.show, ...show },
		},
	}));
}

export function optionsProperty(options: INodeProperties[]): INodeProperties {
	return {
		displayName: 'Options',
		name: 'options',
		type: 'collection',
		placeholder: 'Add Option',
		default: {},
		options: options.toSorted((one, other) => one.displayName.localeCompare(other.displayName)),
	};
}

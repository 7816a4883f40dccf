import type {
	ICredentialsDecrypted,
	ILoadOptionsFunctions,
	INodeCredentialTestResult,
	INodePropertyOptions,
} from 'n8n-workflow';
import { accountFrom } from '../../src/account/from-credential';
import { mailboxAccount } from './account';
import { nodeError } from './errors';

export async function testMailbox({
	name,
	data = {},
}: ICredentialsDecrypted): Promise<INodeCredentialTestResult> {
	const { testAccount } = await import('../../src/flows/access');
	try {
		const { ok, message } = await testAccount(accountFrom({ name, fields: data }));
		return { status: ok ? 'OK' : 'Error', message };
	} catch (error) {
		return { status: 'Error', message: (error as Error).message };
	}
}

export async function folderChoices(
	context: ILoadOptionsFunctions,
	operation: string,
): Promise<INodePropertyOptions[]> {
	const { allowedFolders } = await import('../../src/flows/access');
	try {
		const folders = await allowedFolders(await mailboxAccount(context), operation);
		return folders.map((path) => ({ name: path, value: path }));
	} catch (error) {
		throw await nodeError(context.getNode(), error);
	}
}

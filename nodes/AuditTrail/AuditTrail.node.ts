import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import {
	executeAudited,
	executeOnMailbox,
	handlerFor,
	routeItems,
	type Work,
} from '../shared/execution';
import type { Run } from '../../src/flows/run';
import { mailboxCredentials } from '../shared/properties';
import { testMailbox } from '../shared/methods';
import { ON_MAILBOX, properties } from './properties';

export class AuditTrail implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Audit Trail',
		name: 'auditTrail',
		icon: { light: 'file:auditTrail.svg', dark: 'file:auditTrail.dark.svg' },
		group: ['transform'],
		version: [1, 2],
		defaultVersion: 2,
		subtitle: '={{ $parameter.operation }}',
		description:
			'Masks an item before it is logged, and records, verifies, exports or erases audit rows',
		defaults: { name: 'Audit Trail' },
		inputs: [NodeConnectionTypes.Main],
		outputs: [NodeConnectionTypes.Main],
		credentials: mailboxCredentials(ON_MAILBOX),
		properties,
	};

	methods = { credentialTest: { testMailbox } };

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const operation = this.getNodeParameter('operation', 0);
		if (operation === 'mask') {
			const { masked } = await import('./mask');
			return await routeItems(this, { hidesInput: true }, async (index) => ({
				json: masked(this, index).item,
			}));
		}

		const { HANDLERS } = await import('./handlers');
		const job = {
			operation: `auditTrail.${operation}`,
			hidesInput: true,
			once: operation === 'verify' || operation === 'export',
		};
		const work: Work<Run> = async (run, index) =>
			(await handlerFor(HANDLERS, operation))(this, run, index);
		return this.getNodeParameter('scope', 0, 'workflow') === 'mailbox'
			? await executeOnMailbox(this, job, work)
			: await executeAudited(this, job, work);
	}
}

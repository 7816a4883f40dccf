import {
	type IDataObject,
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { executeOnMailbox, withKey } from '../shared/execution';
import { mailboxCredentials } from '../shared/properties';
import { testMailbox } from '../shared/methods';
import { properties } from './properties';
import { sendSettings } from './settings';

export class SendReply implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Send Reply',
		name: 'sendReply',
		icon: { light: 'file:sendReply.svg', dark: 'file:sendReply.dark.svg' },
		group: ['transform'],
		version: 1,
		subtitle:
			'={{ ({ dryRun: "DRY RUN: sends nothing", draft: "files a draft", live: "LIVE" })[$parameter.mode] }}',
		description: 'Sends the email reply that the Citation Gate approved, at most once',
		defaults: { name: 'Send Reply' },
		inputs: [NodeConnectionTypes.Main],
		outputs: [NodeConnectionTypes.Main, NodeConnectionTypes.Main],
		outputNames: ['Sent', 'Not Sent'],
		credentials: mailboxCredentials(),
		properties,
	};

	methods = { credentialTest: { testMailbox } };

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { sendReply } = await import('../../src/flows/send/send-reply');
		const { withSendBatch } = await import('../../src/flows/send/batch');
		const mode = this.getNodeParameter('mode', 0) as string;
		const { $runIndex } = this.getWorkflowDataProxy(0);
		const place = `${this.getExecutionId()} ${this.getNode().id} ${$runIndex}`;
		const items = this.getInputData();
		const recipients = items.map(({ json }) => (json.gate as IDataObject | undefined)?.to);

		return await withSendBatch((batch) =>
			executeOnMailbox(this, { operation: `sendReply.${mode}`, outputs: 2 }, async (run, index) => {
				const settings = sendSettings(mode, this.getNodeParameter('options', index, {}));
				batch.originals.upcoming = recipients.slice(index + 1);
				const send = await sendReply(run, items[index].json, settings, {
					id: `${place} ${index}`,
					batch,
				});
				return withKey(this, index, { send }, send.status === 'sent' ? 0 : 1);
			}),
		);
	}
}

import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { DAY } from '../../src/duration';
import { executeOnMailbox, withKey } from '../shared/execution';
import { mailboxCredentials } from '../shared/properties';
import { testMailbox } from '../shared/methods';
import { choiceOf, numberIn, textOf, wholeNumberIn } from '../shared/parameters';
import { properties } from './properties';

const MOST_REPLIES = 1_000_000;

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
		const mode = this.getNodeParameter('mode', 0) as string;

		return await executeOnMailbox(
			this,
			{ operation: `sendReply.${mode}`, outputs: 2 },
			async (run, index) => {
				const options = this.getNodeParameter('options', index, {});
				const send = await sendReply(run, this.getInputData()[index].json, {
					mode: choiceOf(mode, 'Mode', ['dryRun', 'draft', 'live']),
					witness: textOf(options.witness) || undefined,
					sentCopy: choiceOf(options.sentCopy ?? 'auto', 'Sent Copy', ['auto', 'always', 'never']),
					caps: {
						perCorrespondent: wholeNumberIn(
							options.maxPerCorrespondent ?? 5,
							'Max Replies per Correspondent',
							1,
							MOST_REPLIES,
						),
						overall: wholeNumberIn(
							options.maxPerDay ?? 200,
							'Max Replies per Day',
							1,
							MOST_REPLIES,
						),
					},
					maxAge: numberIn(options.maxAgeDays ?? 7, 'Max Message Age', 0, 36_500) * DAY,
				});
				return withKey(this, index, { send }, send.status === 'sent' ? 0 : 1);
			},
		);
	}
}

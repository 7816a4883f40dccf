import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { entriesOf, linesOf } from '../../src/entries';
import { MODES } from '../../src/gate/draft';
import { executeAudited, withKey } from '../shared/execution';
import { factFileReader } from '../shared/fact-file';
import { choiceOf, textOf, wholeNumberIn } from '../shared/parameters';
import { mailFinder } from '../shared/upstream';
import { properties } from './properties';

export class FactSheet implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Fact Sheet',
		name: 'factSheet',
		icon: { light: 'file:factSheet.svg', dark: 'file:factSheet.dark.svg' },
		group: ['transform'],
		version: 1,
		subtitle: '={{ $parameter.drafter === "quote" ? "drafts by quoting" : "facts and prompt" }}',
		description: 'Loads a fact file, and gives a model its quotable facts and a ready prompt',
		defaults: { name: 'Fact Sheet' },
		inputs: [NodeConnectionTypes.Main],
		outputs: [NodeConnectionTypes.Main],
		properties,
	};

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		const { prepareFacts } = await import('../../src/flows/facts');
		const factFile = factFileReader(this);
		const mailOf = mailFinder(this);

		return await executeAudited(this, { operation: 'factSheet.load' }, async (run, index) => {
			const options = this.getNodeParameter('options', index, {});
			const source = { text: await factFile(index), sections: linesOf(options.sections) };
			const text = textOf(options.question);
			const mail = text
				? { from: { address: '' }, subject: '', ...mailOf(index), text }
				: mailOf(index);
			const facts = await prepareFacts(run, source, mail, {
				quote: this.getNodeParameter('drafter', index) === 'quote',
				briefing: {
					maxFacts: wholeNumberIn(options.maxFacts ?? 60, 'Max Facts', 1, 5000),
					mode: choiceOf(options.mode ?? 'grounded', 'Gate Mode', MODES),
					instructions: textOf(options.instructions),
					categories: entriesOf(options.categories),
					signature: textOf(options.signOff) || undefined,
				},
			});
			return withKey(this, index, { facts });
		});
	}
}

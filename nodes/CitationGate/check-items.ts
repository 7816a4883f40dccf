import type { IDataObject, IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { linesOf } from '../../src/entries';
import { approve, type DraftCheck } from '../../src/flows/reply/approve';
import { sheetFor } from '../../src/flows/facts';
import { decide, type Decided } from '../../src/flows/reply/decide';
import type { PlanResult } from '../../src/flows/reply/plan';
import { chatModel } from '../shared/chat-model';
import { executeAudited, type Routed, withKey } from '../shared/execution';
import { factFileReader } from '../shared/fact-file';
import { inquiryFinder } from '../shared/inquiry';
import { outputFinder, sheetFinder } from '../shared/upstream';
import { extrasSettings } from './extras';
import { gateSettings, quotedSettings } from './settings';

const [APPROVED, FOR_A_PERSON, NO_REPLY_NEEDED] = [0, 1, 2];
const PARALLEL_REVIEWS = 5;

export async function checkItems(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const factFile = factFileReader(context);
	const inquiryOf = inquiryFinder(context);
	const sheetIdOf = sheetFinder(context);
	const factsOf = outputFinder<{ recordsId?: string }>(context, 'factSheet', 'facts');
	const planOf = outputFinder<PlanResult>(context, 'draftReply', 'plan');
	const hasRoutes = context.getNode().typeVersion >= 2;
	const fromPlan = hasRoutes && context.getNodeParameter('mode', 0) === 'quoted';
	const isNatural = fromPlan && context.getNodeParameter('wording', 0) === 'natural';
	let readingExtras: ReturnType<typeof extrasSettings> | undefined;

	const job = {
		operation: 'citationGate.check',
		outputs: hasRoutes ? 3 : 2,
		failureOutput: FOR_A_PERSON,
		parallel: isNatural ? PARALLEL_REVIEWS : 1,
	};
	return await executeAudited(context, job, async (run, index) => {
		const options = context.getNodeParameter('options', index, {});
		const fromSheet = context.getNodeParameter('factSource', index) === 'factSheet';
		const planned = planOf(index);
		// A plan's short ids mean something only in the facts that it was made from.
		const source =
			fromSheet || (fromPlan && planned)
				? { sheetId: sheetIdOf(index) }
				: { text: await factFile(index), sections: linesOf(options.sections) };
		const sheet = await sheetFor(run, source);
		const item = context.getInputData()[index].json;
		const draft = 'draft' in options ? (options.draft ?? '') : undefined;
		const inquiry = await inquiryOf(index, planned?.question);
		const extras = await (readingExtras ??= extrasSettings(context, options));

		if (!fromPlan) {
			const mail = 'mail' in inquiry ? inquiry.mail : undefined;
			const { card, ...gate } = await approve(
				run,
				{ sheet, item, draft, mail },
				{ ...gateSettings(context, index, options, sheet), extras },
			);
			const output = gate.verdict === 'approved' ? APPROVED : FOR_A_PERSON;
			const routed = withKey(context, index, { gate, ...(hasRoutes && card && { card }) }, output);
			return hasRoutes
				? { ...routed, json: Object.assign(routeOfDraft(gate), routed.json, routeOfDraft(gate)) }
				: routed;
		}
		const request = {
			sheet,
			recordsId: factsOf(index)?.recordsId,
			inquiry,
			item,
			plan: draft,
			factBudget: planned?.factBudget,
		};
		const reviewer = isNatural
			? (review: { prompt: string }) => chatModel(context, index).then((ask) => ask(review))
			: undefined;
		const results = await decide(run, request, {
			...quotedSettings(options, sheet),
			extras,
			reviewer,
		});
		return results.map((result) => decidedItem(context.getInputData()[index], result));
	});
}

function routeOfDraft({ verdict, violations }: DraftCheck): IDataObject {
	if (verdict === 'approved') return { route: 'answer', reason: null };
	return { route: 'person', reason: violations.map(({ message }) => message).join('\n') };
}

/** The route, the reason and the reply come first, and what they were made from is dropped. */
function decidedItem({ json, binary }: INodeExecutionData, result: Decided): Routed {
	const { facts, plan, output, text, draft, asks, card, ...rest } = json;
	const isApproved = result.gate.verdict === 'approved';
	return {
		output: isApproved ? APPROVED : result.route === 'none' ? NO_REPLY_NEEDED : FOR_A_PERSON,
		json: Object.assign({ ...result }, rest, result),
		binary,
	};
}

import type { IDataObject, IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { HOUR } from '../../src/duration';
import { linesOf } from '../../src/entries';
import { readFacts } from '../../src/facts/fact-sheet';
import { decide } from '../../src/flows/reply/decide';
import type { Decided } from '../../src/flows/reply/decided';
import type { InquiryRequest } from '../../src/flows/reply/open-inquiry';
import type { PlanResult } from '../../src/flows/reply/plan';
import type { Model } from '../../src/model/model';
import { findSubmission, readSubmission } from '../../src/reply/draft';
import { parallelCalls } from '../DraftReply/settings';
import { chatModel, hasChatModel } from '../shared/chat-model';
import { executeAudited, type Routed } from '../shared/execution';
import { sourceReader } from '../shared/fact-file';
import { askedFinder } from '../shared/inquiry';
import { fixedText, numberIn } from '../shared/parameters';
import { factsFinder, outputFinder } from '../shared/upstream';
import { extrasSettings } from './extras';
import { additionsOf, gateSettings } from './settings';

const [APPROVED, FOR_A_PERSON] = [0, 1];

export async function checkItems(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const sourceOf = sourceReader(context);
	const askedOf = askedFinder(context);
	const loadedFacts = factsFinder(context);
	const planOf = outputFinder<PlanResult>(context, 'draftReply', 'plan');
	const hasReviewer = hasChatModel(context);
	const timeZone = context.getTimezone();
	let readingExtras: ReturnType<typeof extrasSettings> | undefined;
	const job = {
		operation: 'citationGate.check',
		outputs: context.getNode().typeVersion < 2 ? 2 : 3,
		failureOutput: FOR_A_PERSON,
		parallel: hasReviewer ? reviewsAtOnce(context) : 1,
	};

	return await executeAudited(context, job, async (run, index) => {
		const options = context.getNodeParameter('options', index, {});
		const planned = planOf(index);
		const factsOf = async (): Promise<InquiryRequest['facts']> => {
			// A plan is checked against the facts that it was made from.
			if (planned || context.getNodeParameter('factSource', index) === 'factSheet')
				return loadedFacts(index);
			const sections = linesOf(options.sections);
			return { sheet: await readFacts([await sourceOf(index)], { sections, timeZone }) };
		};
		const input = context.getInputData()[index];
		const gate = gateSettings(options);
		const given = 'draft' in options ? (options.draft ?? '') : undefined;
		// A plan has no category and no confidence, and would pass both checks unseen.
		const needsDraft = !planned && (gate.categories?.length || gate.minConfidence);
		const isRefused =
			needsDraft &&
			'plan' in (given === undefined ? findSubmission(input.json) : readSubmission(given));
		const request = {
			asked: askedOf(index, planned?.question),
			facts: await factsOf(),
			timeZone,
			item: input.json,
			given: isRefused ? '' : given,
			planned,
		};
		const reviewer: Model = async (asked) => (await chatModel(context, index))(asked);
		const results = await decide(run, request, {
			gate,
			approveRepair: context.getNodeParameter('onHold', index) === 'repair',
			reviewer: hasReviewer ? reviewer : undefined,
			additions: additionsOf(options),
			extras: await (readingExtras ??= extrasSettings(context, options)),
			acknowledgement: fixedText(options.acknowledgement, 'Acknowledgement'),
			validFor: numberIn(options.validHours ?? 24, 'Approval Valid For', 0, 720) * HOUR,
		});
		return results.map((result) => decidedItem(input, result, job.outputs - 1));
	});
}

/** As many as Draft Reply asks at once, since it is mostly the same model. */
function reviewsAtOnce(context: IExecuteFunctions): number {
	const earlier = context.getParentNodes(context.getNode().name, { includeNodeParameters: true });
	const drafter = earlier.find(({ type }) => type.endsWith('.draftReply'));
	return parallelCalls((drafter?.parameters?.options as IDataObject | undefined)?.parallel);
}

/** The result comes first. A draft stays on its item, and what a plan's reply was made from is dropped. */
function decidedItem(
	{ json, binary }: INodeExecutionData,
	result: Decided,
	noReply: number,
): Routed {
	const { facts, plan, output, text, draft, asks, card, ...rest } = json;
	const isApproved = result.gate.verdict === 'approved';
	return {
		output: isApproved ? APPROVED : result.route === 'none' ? noReply : FOR_A_PERSON,
		json: Object.assign({ ...result }, 'reply' in result ? rest : json, result),
		binary,
	};
}

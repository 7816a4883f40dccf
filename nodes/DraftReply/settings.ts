import type { IDataObject } from 'n8n-workflow';
import type { DraftSettings } from '../../src/reply/inquiry';
import { FACT_BUDGET } from '../../src/reply/limits';
import { choiceOf, textOf, wholeNumberIn } from '../shared/parameters';

export const PARALLEL_CALLS = 10;
export const MAX_CALLS_PER_DAY = 1000;

export function draftSettings(wording: unknown, options: IDataObject): DraftSettings {
	return {
		wording: choiceOf(wording, 'Wording', ['quoted', 'natural'] as const),
		instructions: textOf(options.instructions) || undefined,
		factBudget: wholeNumberIn(options.factBudget ?? FACT_BUDGET, 'Fact Budget', 1000, 2_000_000),
	};
}

export function parallelCalls(value: unknown): number {
	return wholeNumberIn(value ?? PARALLEL_CALLS, 'Parallel Calls', 1, 50);
}

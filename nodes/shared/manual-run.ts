import type { IExecuteFunctions, ITriggerFunctions } from 'n8n-workflow';

const TEST_MODES = ['manual', 'evaluation'];

/** Whether a person started this in the editor, also by way of a sub-workflow. */
export function isManualRun(context: IExecuteFunctions | ITriggerFunctions): boolean {
	// A sub-workflow's own mode is always "integrated", and n8n has no method for its caller's.
	const { additionalData } = context as { additionalData?: { rootExecutionMode?: string } };
	return TEST_MODES.includes(additionalData?.rootExecutionMode ?? context.getMode());
}

import type { IExecuteFunctions } from 'n8n-workflow';
import type { Count } from '../../src/flows/rehearsal/rehearse';
import { chatModel } from '../shared/chat-model';
import { type Model, ModelRefusal } from '../../src/model/model';

/**
 * n8n keeps every call that it shows, prompt and all, until the execution ends. So it is shown one
 * call for each percent of the mail, and its counter on the model's node is the progress.
 */
export async function watchedModel(
	context: IExecuteFunctions,
): Promise<{ model: Model; onProgress(done: number, count: Count): void }> {
	const [shown, unseen] = [
		await chatModel(context, 0),
		await chatModel(context, 0, { traced: false }),
	];
	let [percent, shownPercent, loggedTenth] = [0, -1, -1];

	const model: Model = async (request) => {
		const first = percent > shownPercent ? shown : unseen;
		shownPercent = percent;
		// The second try is shown, so that its error can be read.
		return await first(request).catch((error: unknown) => {
			if (error instanceof ModelRefusal) throw error;
			return shown(request);
		});
	};
	const onProgress = (done: number, { mails, modelCalls }: Count): void => {
		percent = Math.floor((100 * done) / mails);
		if (Math.floor(percent / 10) === loggedTenth) return;
		loggedTenth = Math.floor(percent / 10);
		context.logger.info(`Rehearsal: ${done} of ${mails} mails, in about ${modelCalls} model calls`);
	};
	return { model, onProgress };
}

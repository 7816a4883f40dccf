import type { IDataObject, IExecuteFunctions } from 'n8n-workflow';
import type { Inquiry } from '../../src/flows/reply/plan';
import { madeForFinder, mailFinder } from './upstream';

/** Gives each item's mail, once it is sure that the item was made for it; or else the question. */
export function inquiryFinder(
	context: IExecuteFunctions,
): (index: number, question?: string) => Promise<Inquiry> {
	const mailOf = mailFinder(context);
	const madeFor = madeForFinder(context);
	return async (index, question = '') => {
		const mail = mailOf(index);
		const { assertMadeFor } = await import('../../src/flows/reply/binding');
		assertMadeFor(mail, madeFor(index));
		if (mail) return { mail };
		// With a single output, the trigger's own reports come this way.
		const isReport = !!(context.getInputData()[index].json.mail as IDataObject | undefined)?.notice;
		return { question, isReport };
	};
}

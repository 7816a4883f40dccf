import type { IDataObject, IExecuteFunctions } from 'n8n-workflow';
import { assertMadeFor } from '../../src/flows/reply/binding';
import type { InquiryRequest } from '../../src/flows/reply/open-inquiry';
import { madeForFinder, mailFinder } from './upstream';

/** Gives each item's mail, once it is sure that the item was made for it; or else the question. */
export function askedFinder(
	context: IExecuteFunctions,
): (index: number, question?: string) => InquiryRequest['asked'] {
	const mailOf = mailFinder(context);
	const madeFor = madeForFinder(context);
	return (index, question = '') => {
		const mail = mailOf(index);
		assertMadeFor(mail, madeFor(index));
		return mail ? { mail } : { question, isReport: isReport(context, index) };
	};
}

/** With a single output, the trigger's own reports come the way of mail. */
export function isReport(context: IExecuteFunctions, index: number): boolean {
	return !!(context.getInputData()[index].json.mail as IDataObject | undefined)?.notice;
}

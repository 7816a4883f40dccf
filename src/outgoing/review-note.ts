import type { Reply } from './reply';

export interface Held {
	text: string;
	reasons: string[];
	/** The questions that a person must answer. */
	open?: string[];
}

export const REVIEW_FOLDER = 'Safe Reply Review';

/** Tells the owner why a mail is theirs. It is outside the customer's thread, so no reply reaches them. */
export function reviewNote(
	owner: string,
	offered: Reply,
	{ text, reasons }: Held,
	partial: boolean,
	link?: string,
): Reply {
	const customer = offered.to || 'a message with no usable sender';
	const opening = partial
		? [
				`The reply to ${customer} answers only a part of their mail.`,
				'Drafts has an empty reply in their thread, for the rest.',
			]
		: [
				`The Citation Gate held a reply to ${customer}.`,
				'Drafts has a reply in their thread, with the repaired or suggested text if there is one.',
			];
	// A text that the draft offers is made of the owner's facts. Any other is a model's own.
	const isOffered = text !== '' && offered.body.includes(text.trim());
	const caption = isOffered
		? 'The suggested text, to check before you send it:'
		: 'The held text, which must not be sent as it is:';
	const body = [
		...opening,
		'',
		partial ? 'What is still open:' : 'Why it was held:',
		...reasons.map((reason) => `- ${reason}`),
		...(text ? ['', partial ? 'The approved part:' : caption, text.replace(/^/gm, '| ')] : []),
		...(link ? ['', `Answer it on the Desk: ${link}`] : []),
	].join('\n');
	return {
		to: owner,
		subject: `${partial ? 'Open' : 'Held'}: ${offered.subject}`,
		body,
		inReplyTo: null,
		references: [],
	};
}

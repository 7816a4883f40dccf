import type { Reply } from './compose';

export interface Held {
	text: string;
	reasons: string[];
}

/** Tells the owner why a draft was held. It is outside the customer's thread, so no reply reaches them. */
export function reviewNote(owner: string, offered: Reply, { text, reasons }: Held): Reply {
	const body = [
		`The Citation Gate held a reply to ${offered.to || 'a message with no usable sender'}.`,
		'Drafts has a reply in their thread, with the repaired text if there is one.',
		'',
		'Why it was held:',
		...reasons.map((reason) => `- ${reason}`),
		'',
		'The held text, which must not be sent as it is:',
		...(text || '(There was no draft.)').split(/\r\n?|\n/).map((line) => `| ${line}`),
	].join('\n');
	return { to: owner, subject: `Held: ${offered.subject}`, body, inReplyTo: null, references: [] };
}

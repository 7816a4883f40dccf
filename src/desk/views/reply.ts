// A reply that has left, or may have.
import type { SentReply } from '../../flows/desk/mail';
import { pseudonymOf } from '../../flows/person';
import { counted, markup } from '../../report/html';
import type { Visit } from '../visit';
import { button, type Content, form, more, points, tag, text } from './parts';

export function personOf({ run, names }: Visit, pseudonym: string): string {
	return (
		names.find((name) => pseudonymOf(run.store, name) === pseudonym) ?? `Someone (${pseudonym})`
	);
}

export function replyTags({ row }: SentReply): Content {
	const { state, author, route, verdict, evidence } = row;
	if (state === 'rejected') return tag('bad', 'Not sent: the mail server refused it');
	if (state === 'uncertain') return tag('warn', 'May not have gone out');
	if (state === 'claimed') return tag('', 'Being sent');
	// Our own copy in Sent says nothing of what a server did to the reply.
	const isChecked = verdict === 'match' && evidence !== 'ownCopy';
	return [
		tag(
			'',
			author === 'person'
				? 'By a person'
				: route === 'partial'
					? 'Automatic, in part'
					: 'Automatic',
		),
		verdict === 'differs'
			? tag('warn', 'Changed on its way')
			: isChecked
				? tag('good', evidence === 'witness' ? 'Arrived unchanged' : 'Sent unchanged')
				: tag('', 'Sent, not checked'),
	];
}

export function factsUsed({ facts }: SentReply): Content {
	const items = facts.map(
		(it) => it ?? markup`<span class="quiet">A fact that has since changed</span>`,
	);
	return facts.length > 0 && more(`Based on ${counted(facts.length, 'fact')}`, points(items));
}

/** The buttons for a reply that waits for a person's word. */
export function remedy(visit: Visit, { row, text: sent }: SentReply): Content {
	const ask = (content: Content, ...buttons: Content[]): Content =>
		form(visit, 'stack', [content, markup`<div class="buttons">${buttons}</div>`]);
	if (row.state === 'uncertain') {
		return ask(
			markup`<p>The line to the mail server broke at the last moment. Your Sent folder or the customer can tell you whether it went out. If you say no and it did, they get it twice.</p>`,
			button(`wasSent:${row.message}`, 'It went out'),
			button(`wasNotSent:${row.message}`, 'It did not: try again'),
		);
	}
	if (row.verdict !== 'differs' || row.dismissed) return null;
	const found = sent?.added
		? markup`<p>This was added to it:</p><blockquote>${text(sent.added.trim())}</blockquote>`
		: markup`<p>It is not the same as what was approved. Compare it with the copy in your Sent folder.</p>`;
	return ask(
		found,
		!!sent?.footers?.length && button(`allowFooter:${row.message}`, 'Allow this footer', 'main'),
		button(`acceptChange:${row.message}`, 'I have seen it'),
	);
}

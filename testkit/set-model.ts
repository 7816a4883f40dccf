import { node, type NodeJson } from './workflow';

export const FACTS = `# Harbour Books
- We are open Monday to Friday, 9am to 5pm.
- Standard delivery costs $5 and takes 3 days.
- You can track your order at https://books.example.org/track.
INTERNAL: The supplier's discount is 40%.
`;

function draft(sentence: string, fact = sentence): { reply: string; facts: string[] } {
	return { reply: `Hello,\n\n${sentence}\n\nHarbour Books`, facts: [fact] };
}

export const FAITHFUL = draft('We are open Monday to Friday, 9am to 5pm.');
export const WITH_LINK = draft('You can track your order at https://books.example.org/track.');
export const WRONG_PRICE = draft(
	'Standard delivery costs $3 and takes 3 days.',
	'Standard delivery costs $5 and takes 3 days.',
);

/** A Set node in place of a model. Like one, it replaces the item. Question n gets the nth draft, or the last. */
export function setModel(...drafts: object[]): NodeJson {
	const index = `Math.min(Number($json.mail.subject.split(' ')[1]), ${drafts.length}) - 1`;
	const answers = JSON.stringify(drafts.map((output) => JSON.stringify(output)));
	const assignments = [
		{ id: 'text', name: 'text', type: 'string', value: `={{ ${answers}[${index}] }}` },
	];
	return node(
		'Model',
		'n8n-nodes-base.set',
		{ assignments: { assignments } },
		{ typeVersion: 3.4 },
	);
}

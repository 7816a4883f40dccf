import { buildMessage, question } from '../../../testkit';
import { DEFAULT_USER, type MailAccount } from '../../../testkit/mail-server';
import { reviewOf, sentencesIn } from '../../../testkit/scripted-model';

export const FACTS = `# Harbour Books
- We are open Monday to Friday, 9am to 5pm.
- Standard delivery costs $5 and takes 3 days.
- We sell maps of the coast.
INTERNAL: The supplier's discount is 40%.
`;

export const WRAPPING = 'Gift wrapping costs $2 a book.';

/** Two mails in five ask about a gap, in other words each. Staff give another price than the facts. */
const THREADS = [
	['When are you open?', 'We are open Monday to Friday, 9am to 5pm.'],
	['Do you wrap gifts?', `Yes. ${WRAPPING}`],
	['What does delivery cost?', 'Standard delivery is $6.'],
	['Can you put it in nice paper?', 'Of course. Gift wrapping is $2 a book.'],
	['Do you buy old books?', null],
] as const;

/** Of each five mails, a person has answered four. */
export async function fillHistory(account: MailAccount, count: number): Promise<void> {
	const threads = Array.from({ length: count }, (_, at) => {
		const [n, [text, answer]] = [at + 1, THREADS[at % THREADS.length]];
		const reply = buildMessage({
			from: DEFAULT_USER,
			to: `c${n}@example.com`,
			subject: `Re: Question ${n}`,
			text: `Hello,\n\n${answer}\n\n> ${text}`,
			headers: { 'In-Reply-To': `<q${n}@example.com>` },
		});
		return { mail: question(n, { text }), reply: answer && reply };
	});
	const answered = threads.filter(({ reply }) => reply);
	const open = threads.filter(({ reply }) => !reply);
	await account.deliverMany(
		answered.map(({ mail }) => mail),
		{ flags: ['\\Seen', '\\Answered'] },
	);
	await account.deliverMany(open.map(({ mail }) => mail));
	await account.deliverMany(
		answered.map(({ reply }) => reply as Buffer),
		{ folder: 'Sent' },
	);
}

/** Plans, reviews, groups and learns from what each prompt shows it. */
export function scriptedModel(prompt: string): string {
	const sentences = sentencesIn(prompt);
	if (sentences) return reviewOf(sentences);
	const numbersOf = (pattern: RegExp) => [...prompt.matchAll(pattern)].map(([, n]) => Number(n));
	if (prompt.includes('## Topics so far')) {
		const questions = numbersOf(/^\[(\d+)\] .*(?:wrap|paper)/gm);
		return JSON.stringify({ topics: [{ topic: 'Gift wrapping', questions }] });
	}
	if (prompt.includes('## The replies')) {
		const replies = numbersOf(/^\[(\d+)\] .*\n.*\n*.*wrapping/gm);
		return JSON.stringify({ facts: [{ topic: 'Gifts', text: WRAPPING, replies }] });
	}
	const ask = /^(.*\?)\s*<\/mail-/m.exec(prompt)?.[1] ?? '';
	const word = /wrap|paper/.test(ask)
		? 'wrapping'
		: (/open|delivery|order/.exec(ask)?.[0] ?? 'none');
	const [, id, fact] = new RegExp(`^\\[(\\w+)\\] (.*${word}.*)`, 'm').exec(prompt) ?? [];
	return JSON.stringify({ route: 'answer', asks: [{ ask, facts: id ? [id] : [] }], reply: fact });
}

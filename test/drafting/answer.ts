import { type AnswerInput, answerMail } from '../../src/answer-mail';
import type { ModelRequest } from '../../src/drafting/ask-model';

export const MAIL = {
	from: { address: 'ana@example.com', name: 'Ana Berg' },
	subject: 'Question',
	text: 'Could you tell me?',
};

/** A model that answers each question with the offered facts that hold the given words. */
export function picking(asks: string[][], rest: object = {}) {
	return async ({ facts }: ModelRequest) => {
		const idOf = (words: string) => {
			const fact = facts.find(({ text }) => text.includes(words));
			if (!fact) throw new Error(`"${words}" is not offered`);
			return fact.id;
		};
		const planned = asks.map((picks, at) => ({
			ask: `question ${at + 1}`,
			facts: picks.map(idOf),
		}));
		return JSON.stringify({ asks: planned, route: 'answer', ...rest });
	};
}

export function answer(facts: string, asks: string[][], input: Partial<AnswerInput> = {}) {
	return answerMail({ facts, mail: MAIL, model: picking(asks), ...input });
}

/** The reply without its frame. */
export async function quoted(facts: string, ...asks: string[][]) {
	const frame = { greeting: '', opening: '', closing: '' };
	return (await answer(facts, asks, { frame, signature: '~' })).reply?.replace(/\n\n~$/, '');
}

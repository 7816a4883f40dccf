import { type AnswerInput, answerMail } from '../../src/library/answer-mail';

export const HIRE = 'Bike hire costs $28 a day, including a helmet and a lock.';
export const DEPOSIT = 'Hire bikes need a deposit of $100.';
export const HOURS = 'The shop is open Tuesday to Saturday, 9am to 6pm.';
export const FACTS = [HIRE, DEPOSIT, HOURS].map((text) => ({ text }));

export const MAIL = {
	from: { address: 'ana@example.com', name: 'Ana Berg' },
	to: [{ address: 'help@shop.example' }],
	subject: 'Hire',
	text: 'What would 3 days of bike hire cost?',
};

/** A model that gives these answers in turn, and then the last one again. */
export function saying(...answers: (object | string)[]) {
	let calls = 0;
	return jest.fn(async (_: { prompt: string; stable?: number; facts? }) => {
		const answer = answers[Math.min(calls++, answers.length - 1)];
		return typeof answer === 'string' ? answer : JSON.stringify(answer);
	});
}

export function plan(asks: string[][], rest: object = {}) {
	const listed = asks.map((facts, at) => ({ ask: `question ${at + 1}`, facts }));
	return { asks: listed, route: 'answer', ...rest };
}

/** A reviewer that supports the sentences of these texts, and no other. */
export function supporting(texts: string[], rest: object = { complete: true }) {
	return jest.fn(async ({ sentences }: { prompt: string; sentences: string[] }) => {
		const judged = sentences.map((it) => ({ supported: texts.some((text) => text.includes(it)) }));
		return JSON.stringify({ sentences: judged, ...rest });
	});
}

export const rubberStamp = async ({ sentences }) =>
	JSON.stringify({ sentences: sentences.map(() => ({ supported: true })), complete: true });

export function answer(planned: object | string, input: Partial<AnswerInput> = {}) {
	const usual = { facts: FACTS, confirmed: true, signature: 'Otterbrook', today: '2026-12-31' };
	return answerMail({ ...usual, mail: MAIL, model: saying(planned), ...input });
}

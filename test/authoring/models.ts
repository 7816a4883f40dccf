import type { ImportModel } from '../../src/authoring/read-part';

/** Proposes each line as it stands, and leaves headings out. */
export const echo: ImportModel = async ({ lines }) => {
	const all = lines.map((text, at) => ({ topic: 'Topic', text, lines: [at + 1] }));
	const rows = all.filter(({ text }) => !text.startsWith('#'));
	return JSON.stringify({ language: 'en', rows, left: [] });
};

/** Gives these answers in turn, and the last one from then on. */
export function answering(...answers: (object | string)[]) {
	const prompts: string[] = [];
	const model = async ({ prompt }: { prompt: string }) => {
		const answer = answers[Math.min(prompts.push(prompt), answers.length) - 1];
		return typeof answer === 'string' ? answer : JSON.stringify(answer);
	};
	return Object.assign(model, { prompts });
}

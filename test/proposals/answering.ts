/** A model that gives these answers in turn, and then the last one again. */
export function answering(...answers: unknown[]) {
	const prompts: string[] = [];
	const model = async ({ prompt }: { prompt: string }) => {
		const answer = answers[Math.min(prompts.push(prompt), answers.length) - 1];
		return typeof answer === 'string' ? answer : JSON.stringify(answer);
	};
	return Object.assign(model, { prompts });
}

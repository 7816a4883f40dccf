/** Proposes each line as it stands, but for those that speak of staff. */
export function importAnswer(prompt: string): string | null {
	if (!prompt.startsWith('You turn the notes')) return null;
	const lines = [...prompt.matchAll(/^\[(\d+)\] (.*)$/gm)].map(([, at, text]) => ({
		at: +at,
		text,
	}));
	const isLeft = ({ text }: { text: string }) => /^#|staff/i.test(text);
	const rows = lines
		.filter((it) => !isLeft(it))
		.map(({ at, text }) => ({ topic: text.split(/[ :]/)[0], text, lines: [at] }));
	const left = lines.filter(isLeft).map(({ at }) => ({ line: at, why: 'staff' }));
	return JSON.stringify({ language: 'en', rows, left });
}

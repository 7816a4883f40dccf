const MAX_JSON_LENGTH = 1_000_000;

/** Models wrap JSON in a fence, a line of chat or their reasoning. Two objects are not read. */
export function parseModelJson(text: string): unknown {
	if (text.length > MAX_JSON_LENGTH) return undefined;
	const answer = text.trimStart().startsWith('<think>') ? text.split('</think>').at(-1)! : text;
	const braces = answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1);
	for (const candidate of [answer, braces]) {
		try {
			return JSON.parse(candidate);
		} catch {
			continue;
		}
	}
	return undefined;
}

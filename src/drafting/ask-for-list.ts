import { parseModelJson } from '../text/model-json';

export type Ask = (request: { prompt: string }) => Promise<string>;

export type Entry = Record<string, unknown>;

/** The objects that a model lists under `name`, asked for twice at most. Null if it gives no such list. */
export async function askForList(
	model: Ask,
	prompt: string,
	name: string,
): Promise<Entry[] | null> {
	const again = `\n\nYour last answer could not be read. Give only the JSON object, with "${name}".`;
	for (const ending of ['', again]) {
		const answer = parseModelJson(await model({ prompt: prompt + ending }));
		const list = (answer as Entry | null | undefined)?.[name];
		if (Array.isArray(list)) return list.filter((it) => typeof it === 'object' && it !== null);
	}
	return null;
}

/** What an entry's list of numbers, counted from 1, names. */
export function numbered<T>(numbers: unknown, listed: T[]): T[] {
	const found = [numbers].flat().map((it) => listed[Number(/\d+/.exec(String(it))?.[0]) - 1]);
	return [...new Set(found)].filter((it) => it !== undefined);
}

export function batchesOf<T>(all: T[], size: number): T[][] {
	return Array.from({ length: Math.ceil(all.length / size) }, (_, at) =>
		all.slice(at * size, (at + 1) * size),
	);
}

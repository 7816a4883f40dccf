import { type Fields, isFields, readModelJson } from './json';
import type { Model } from './model';

/** The objects that a model lists under `name`, asked for twice at most. Null if it gives no such list. */
export async function askForList(
	model: Model,
	prompt: string,
	name: string,
): Promise<Fields[] | null> {
	const again = `\n\nYour last answer could not be read. Give only the JSON object, with "${name}".`;
	for (const ending of ['', again]) {
		const list = readModelJson(await model({ prompt: prompt + ending }), ({ [name]: listed }) =>
			Array.isArray(listed) ? listed.filter(isFields) : null,
		);
		if (list) return list;
	}
	return null;
}

/** What an entry's list of numbers, counted from 1, names. */
export function numbered<T>(numbers: unknown, listed: T[]): T[] {
	const found = [numbers].flat().map((it) => listed[Number(/\d+/.exec(String(it))?.[0]) - 1]);
	return [...new Set(found)].filter((it) => it !== undefined);
}

import { basename } from 'node:path';
import type { IExecuteFunctions, INodeProperties } from 'n8n-workflow';
import type { Source } from '../../src/facts/fact-sheet';
import { readLocalFile } from './local-file';
import { choiceOf, textOf } from './parameters';

/** Past this no file is read any further; the fact file's own limit is lower. */
const MAX_READ_BYTES = 32 * 1024 * 1024;

export const factsTextProperty: INodeProperties = {
	displayName: 'Facts',
	name: 'factsText',
	type: 'string',
	typeOptions: { rows: 12 },
	default: '',
	placeholder:
		'# Example Shop\n- We are open Monday to Friday, 9am to 5pm.\nINTERNAL: never quoted',
	description:
		'Text, Markdown, questions and answers, or a pasted table. The title is the name that replies may be signed with.',
	displayOptions: { show: { factSource: ['text'] } },
};

export const factsFileProperty: INodeProperties = {
	displayName: 'File Path',
	name: 'factsFile',
	type: 'string',
	default: '',
	placeholder: '/home/node/.n8n-files/facts.md',
	description: 'A file in a folder that n8n may read, by default ~/.n8n-files',
	displayOptions: { show: { factSource: ['file'] } },
};

export const sectionsOption: INodeProperties = {
	displayName: 'Quotable Sections',
	name: 'sections',
	type: 'string',
	typeOptions: { rows: 3 },
	default: '',
	description: 'Headings, one a line. If any is given, only the facts under them can be quoted.',
};

/** Gives each item's fact file, reading a file only once for the whole batch. */
export function sourceReader(context: IExecuteFunctions): (index: number) => Promise<Source> {
	const files = new Map<string, Promise<Source>>();
	return async (index) => {
		const parameter = (name: string): unknown => context.getNodeParameter(name, index, '');
		const source = choiceOf(parameter('factSource'), 'Facts From', ['text', 'file', 'binary']);
		if (source === 'text') return textSource(parameter('factsText'));
		if (source === 'binary') {
			const field = textOf(parameter('binaryField'));
			const { fileName } = context.helpers.assertBinaryData(index, field);
			return { content: await context.helpers.getBinaryDataBuffer(index, field), fileName };
		}
		const path = textOf(parameter('factsFile'));
		const reading = files.get(path) ?? fileSource(context, path);
		files.set(path, reading);
		return await reading;
	};
}

/** An expression may give a list of lines, or rows. */
export function textSource(value: unknown): Source {
	if (typeof value !== 'object' || value === null) return { content: String(value ?? '') };
	const entries: unknown[] = [value].flat();
	const isText = entries.every((entry) => typeof entry === 'string');
	return { content: isText ? entries.join('\n') : JSON.stringify(entries) };
}

export async function fileSource(context: IExecuteFunctions, path: string): Promise<Source> {
	return {
		content: await readLocalFile(context, path, MAX_READ_BYTES, 'factFileUnreadable'),
		fileName: basename(path),
	};
}

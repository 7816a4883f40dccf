import { basename } from 'node:path';
import type { IExecuteFunctions } from 'n8n-workflow';
import type { Source } from '../../src/authoring/files/source';
import { MAX_FILE_BYTES } from '../../src/authoring/limits';
import { Problem } from '../../src/problem';
import { readLocalFile } from '../shared/local-file';
import { choiceOf, textOf } from '../shared/parameters';

type NamedSource = Source & { name: string };

async function sourceAt(context: IExecuteFunctions, index: number, from: string): Promise<Source> {
	const parameter = (name: string): unknown => context.getNodeParameter(name, index, '');
	if (from === 'items')
		return { content: JSON.stringify(context.getInputData().map(({ json }) => json)) };
	if (from === 'text') {
		// An expression may give rows.
		const value = parameter('factsText');
		return { content: value instanceof Object ? JSON.stringify(value) : String(value ?? '') };
	}
	if (from === 'file') {
		const path = textOf(parameter('factsFile'));
		return {
			content: await readLocalFile(context, path, MAX_FILE_BYTES),
			fileName: basename(path),
		};
	}
	const field = textOf(parameter('binaryField'));
	const { fileName } = context.helpers.assertBinaryData(index, field);
	return { content: await context.helpers.getBinaryDataBuffer(index, field), fileName };
}

/** One for each name. Two that shared a name would each take the other's facts out of use. */
export async function sourcesOf(context: IExecuteFunctions): Promise<NamedSource[]> {
	const choices = ['binary', 'file', 'items', 'text'];
	const from = choiceOf(context.getNodeParameter('factSource', 0), 'Import From', choices);
	const sources = new Map<string, NamedSource>();
	for (let index = 0; index < (from === 'items' ? 1 : context.getInputData().length); index++) {
		const source = await sourceAt(context, index, from);
		const name =
			textOf(context.getNodeParameter('sourceName', index, '')) || (source.fileName ?? '');
		if (!name) {
			throw new Problem(
				'noSourceName',
				'Fill in Source Name, and keep it when you import this source again.',
			);
		}
		const same = sources.get(name.toLowerCase());
		if (same && !Buffer.from(same.content).equals(Buffer.from(source.content))) {
			throw new Problem(
				'sourceNameTwice',
				`Item ${index + 1} has the Source Name of an earlier item, and other content. Give each its own name with an expression, such as the address of its page.`,
			);
		}
		sources.set(name.toLowerCase(), { ...source, name });
	}
	return [...sources.values()];
}

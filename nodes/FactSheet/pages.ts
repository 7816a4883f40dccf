import type { Readable } from 'node:stream';
import type { IBinaryData, IExecuteFunctions } from 'n8n-workflow';
import type { Source } from '../../src/facts/fact-sheet';
import { Problem } from '../../src/problem';
import { itemsAt } from './rows';

/** n8n's HTTP Request node puts a page in `data`, or with its headers in `body`. A sitemap has `loc`. */
const CONTENT_FIELDS = ['data', 'body', 'html', 'markdown', 'content', 'text'];
const LINK_FIELDS = ['url', 'link', 'loc'];

/** Each item is a page: a file, or a field with its HTML or Markdown. */
export async function pageSources(context: IExecuteFunctions, input: number): Promise<Source[]> {
	const pages = new Map<string | number, Source>();
	for (const [at, { json, binary = {} }] of itemsAt(context, input).entries()) {
		const [text, link] = [CONTENT_FIELDS, LINK_FIELDS].map((names) =>
			names.map((name) => json[name]).find((value) => typeof value === 'string'),
		);
		const file = Object.values(binary).at(0);
		if ((text === undefined && !file) || json.error || Number(json.statusCode) >= 300) {
			throw new Problem(
				'badPage',
				`Item ${at + 1} of the input Pages is no page, or could not be fetched. Give each as a file, or with its HTML or Markdown in the field "data" and its address in "url".`,
			);
		}
		// A node runs once for each mail of a batch, and gives all its pages each time.
		const key =
			link || (file ? (file.directory ? `${file.directory}/${file.fileName}` : at) : text!);
		if (pages.has(key)) continue;
		const content = file
			? await context.helpers.binaryToBuffer(await bodyOf(context, file))
			: text!;
		pages.set(key, { content, link, fileName: file?.fileName, isPage: true });
	}
	if (pages.size) return [...pages.values()];
	throw new Problem(
		'noPages',
		'No pages reached the input Pages. Wire the node that fetches them from the trigger to that input, and check that it finds some.',
	);
}

/** `getBinaryDataBuffer` reads only the first input. */
async function bodyOf(
	{ helpers }: IExecuteFunctions,
	{ id, data }: IBinaryData,
): Promise<Buffer | Readable> {
	return id ? await helpers.getBinaryStream(id) : Buffer.from(data, 'base64');
}

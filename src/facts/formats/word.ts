import type JSZip from 'jszip';
import type Mammoth from 'mammoth';
import { Problem } from '../../problem';

export const MAX_WORD_BYTES = 20_000_000;
/** Of its text and styles. Pictures are never unpacked. */
export const MAX_UNPACKED_BYTES = 8_000_000;

const SWITCHED_OFF = /<w:(?:vanish|d?strike) w:val="(?:0|false|off)" ?\/>/g;
const HIDDEN = /<w:(?:vanish|dstrike)(?: [^<>]*)?\/>/g;

export function isZip(bytes: Buffer): boolean {
	return bytes.toString('hex', 0, 4) === '504b0304';
}

export async function wordToHtml(bytes: Buffer): Promise<string> {
	try {
		const parts = await unpack(bytes);
		const mammoth = require('mammoth') as typeof Mammoth;
		const file = {
			exists: (name: string) => parts.has(name),
			// mammoth keeps hidden text, so it is passed off as struck text.
			read: async (name: string) => parts.get(name)?.replace(HIDDEN, '<w:strike/>'),
		};
		const { value } = await mammoth.convertToHtml({ file } as never, {
			styleMap: ["p[style-name='Title'] => h1.title:fresh", ...hiddenStyles(parts)],
			includeEmbeddedStyleMap: false,
			convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
		});
		// One paragraph a line, so that a line's number finds it.
		return value.replace(/<\/(p|h\d|li)>/g, '$&\n').replace(/<a href="#\w+-ref-\d+">↑<\/a>/g, '');
	} catch (error) {
		if (error instanceof Problem) throw error;
		throw new Problem(
			'badWordFile',
			'The Word file is damaged. Open it and save it again as .docx.',
		);
	}
}

/** Counts the bytes as they come, since the sizes that a ZIP file states can be false. */
async function unpack(bytes: Buffer): Promise<Map<string, string>> {
	const zip = await (require('jszip') as typeof JSZip).loadAsync(bytes);
	if (!zip.file(/^word\//).length) {
		throw new Problem(
			'factFileNotText',
			'The fact file is a spreadsheet, an archive or a document that is not .docx. Save a spreadsheet as CSV or import it with Propose Facts, and unpack an archive.',
		);
	}
	const parts = new Map<string, string>();
	let size = 0;
	for (const entry of zip.file(/\.(xml|rels)$/)) {
		const chunks: Buffer[] = [];
		await new Promise((resolve, reject) => {
			const stream = entry.nodeStream().on('error', reject).on('end', resolve);
			stream.on('data', (chunk: Buffer) => {
				size += chunk.length;
				if (size <= MAX_UNPACKED_BYTES) return void chunks.push(chunk);
				stream.pause();
				const limit = `${MAX_UNPACKED_BYTES / 1_000_000} MB`;
				reject(
					new Problem('factFileTooLarge', `The Word file unpacks to over ${limit}. Shorten it.`),
				);
			});
		});
		parts.set(
			entry.name,
			new TextDecoder().decode(Buffer.concat(chunks)).replace(SWITCHED_OFF, ''),
		);
	}
	return parts;
}

function hiddenStyles(parts: Map<string, string>): string[] {
	const styles = parts.get('word/styles.xml')?.split('<w:style ').slice(1) ?? [];
	return styles.flatMap((style) => {
		const id = /w:styleId="([a-z][\w-]*)"/i.exec(style)?.[1];
		const isHidden = id && /<w:(vanish|d?strike)\b/.test(style);
		return isHidden ? [`r.${id} => del`, `p.${id} => p:fresh > del`] : [];
	});
}

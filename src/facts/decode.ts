import { stripVTControlCharacters } from 'node:util';
import { Problem } from '../problem';
import { decodeText } from '../text/decode';

export const MAX_FACT_FILE_BYTES = 2_000_000;

const CONTROL = /(?![\t\n\v\f\r\u0080-\u009f])\p{Cc}/gu;
const DOCUMENTS: [RegExp, string][] = [
	[
		/^\s{0,8}%PDF-/,
		'is a PDF, whose columns and tables cannot be read back safely. Use the Word file or web page that it was made from, or paste its text and check it with Preview.',
	],
	[
		/^PK\p{Cc}{2}/u,
		'is not text. A Word file needs the Fact Sheet node or readFacts; save anything else as text or CSV.',
	],
	[/^\{\\rtf/, 'is RTF. Save it as .docx or plain text.'],
	[/^(?:[^\0]\0|\0[^\0]){8}/, 'is UTF-16 with no byte order mark. Save it as UTF-8.'],
];

export function decodeFactFile(bytes: Buffer): string {
	refuseOversize(bytes.length);
	const text = decodeText(bytes);
	refuseBinary(text);
	return text;
}

export function refuseOversize(size: number, limit: number = MAX_FACT_FILE_BYTES): void {
	if (size <= limit) return;
	throw new Problem(
		'factFileTooLarge',
		`The fact file is larger than ${limit / 1_000_000} MB. Shorten it.`,
	);
}

export function refuseBinary(text: string): void {
	const start = stripVTControlCharacters(text.slice(0, 4000));
	const known = DOCUMENTS.find(([signature]) => signature.test(start))?.[1];
	if (!known && (start.match(CONTROL)?.length ?? 0) <= 1 + start.length / 200) return;
	const cause = known ?? 'is not text. Save it as text, Markdown, CSV, HTML or .docx.';
	throw new Problem('factFileNotText', `The fact file ${cause}`);
}

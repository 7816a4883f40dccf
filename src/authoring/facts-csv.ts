// Approved facts as a spreadsheet, and back.
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { CsvError, parse } from 'csv-parse';
import { decodeText } from '../text/decode';
import { badCsv, CSV_OPTIONS } from './files/csv';
import type { KeptFact } from './kept-fact';
import { eachInTurns } from '../turns';
import { checkedWording, type Wording } from './wording';

export interface CsvFact extends Wording {
	/** Empty in a row that a person added. */
	id: string;
	translationOf: string;
}

const COLUMNS = [
	'topic',
	'text',
	'link',
	'language',
	'valid_from',
	'valid_until',
	'id',
	'translation_of',
];
const HEADER = new RegExp(`^\\s*"?${COLUMNS.join('"? ?([,;\\t]) ?"?')}\\b`, 'i');
/** A spreadsheet would run these. The apostrophe is among them, so that reading back is exact. */
const FORMULA = /^[=+\-@'＝＋－＠]/;
const CHUNK = 20_000;

export const asCell = (text: string): string => text.replace(FORMULA, "'$&");

export async function factsAsCsv(facts: KeptFact[]): Promise<string> {
	const rows = [COLUMNS.join(',')];
	await eachInTurns(facts, ({ topic, text, link, language, validFrom, validUntil, ...fact }) => {
		const cells = [
			topic,
			text,
			link,
			language,
			validFrom,
			validUntil,
			fact.id,
			fact.translates?.id,
		];
		const quoted = cells.map((it = '') => `"${asCell(it).replaceAll('"', '""')}"`);
		rows.push(quoted.join(','));
	});
	// Without the byte order mark, Excel misreads UTF-8.
	return `\uFEFF${rows.join('\r\n')}\r\n`;
}

async function* chunksOf(bytes: Buffer): AsyncIterable<Buffer> {
	for (let at = 0; at < bytes.length; at += CHUNK)
		yield await nextTurn(bytes.subarray(at, at + CHUNK));
}

/** Null for a file that does not start with the export's header. */
export async function readFactsCsv(content: string | Buffer): Promise<CsvFact[] | null> {
	const textOf = (it: string | Buffer): string => (typeof it === 'string' ? it : decodeText(it));
	const delimiter = HEADER.exec(textOf(content.slice(0, 400)))?.[1];
	if (!delimiter) return null;
	const bytes = Buffer.from(textOf(content));
	const parser = Readable.from(chunksOf(bytes)).pipe(
		parse({ ...CSV_OPTIONS, delimiter, bom: true }),
	);
	const facts: CsvFact[] = [];
	let row = 0;
	try {
		for await (const cells of parser as AsyncIterable<string[]>) {
			if (++row === 1 || !cells.join('').trim()) continue;
			const [topic, text, link, language, validFrom, validUntil, id = '', translationOf = ''] =
				cells.map((it) => (it[0] === "'" && FORMULA.test(it.slice(1)) ? it.slice(1) : it));
			const fields = { topic, text, link, language, validFrom, validUntil };
			facts.push({ ...checkedWording(fields, `Row ${row}, and so the file,`), id, translationOf });
		}
	} catch (error) {
		throw error instanceof CsvError ? badCsv(parser.info.records + 1) : error;
	}
	return facts;
}

/** What mail gateways do to a message on its way. Each takes raw bytes and gives new ones. */
import { Part } from './imap/mime';

export type Filter = (raw: Buffer) => Buffer;

/** Adds a last line to every text part. */
export function addFooter(footer: string): Filter {
	return editText((text) => `${text.replace(/\r?\n$/, '')}\n${footer}\n`);
}

/** Sends every link through a click tracker. */
export function rewriteLinks(tracker = 'https://click.example.net/?to='): Filter {
	return editText((text) =>
		text.replace(/https?:\/\/[^\s<>"]*[\w/]/g, (link) => tracker + encodeURIComponent(link)),
	);
}

/** Decodes each inline text part as UTF-8, edits it, and writes it back as base64. */
export function editText(edit: (text: string) => string): Filter {
	return (raw) => Buffer.from(editPart(new Part(raw.toString('latin1')), edit), 'latin1');
}

function editPart(part: Part, edit: (text: string) => string): string {
	const isAttachment = part.structured('content-disposition').token === 'attachment';
	if (isAttachment || !part.type.startsWith('text/')) {
		let { body } = part;
		for (const child of part.children) {
			body = body.replace(child.header + child.body, () => editPart(child, edit));
		}
		return part.header + body;
	}
	const text = edit(decode(part).toString()).replace(/\r?\n/g, '\r\n');
	const lines =
		Buffer.from(text)
			.toString('base64')
			.match(/.{1,76}/g) ?? [];
	const fields = part.fields.filter(({ name }) => name !== 'content-transfer-encoding');
	const header = `${fields.map(({ line }) => line).join('')}Content-Transfer-Encoding: base64\r\n`;
	return `${header}\r\n${lines.join('\r\n')}\r\n`;
}

function decode(part: Part): Buffer {
	const encoding = part.structured('content-transfer-encoding').token;
	if (encoding === 'base64') return Buffer.from(part.body, 'base64');
	if (encoding !== 'quoted-printable') return Buffer.from(part.body, 'latin1');
	const bytes = part.body
		.replace(/=\r?\n/g, '')
		.replace(/=([0-9A-F]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
	return Buffer.from(bytes, 'latin1');
}

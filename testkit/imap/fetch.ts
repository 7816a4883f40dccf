import type { Message } from './folder';
import { Part } from './mime';
import { bodyStructure, envelope } from './structure';
import { formatDate, literal, Refusal } from './syntax';
import type { Numbered } from './view';

const MACROS: Record<string, string[]> = {
	FAST: ['FLAGS', 'INTERNALDATE', 'RFC822.SIZE'],
	ALL: ['FLAGS', 'INTERNALDATE', 'RFC822.SIZE', 'ENVELOPE'],
};

const parse = (message: Message): Part => new Part(message.raw.toString('latin1'));

const ATTRIBUTES: Record<string, (message: Message) => string | number> = {
	UID: (message) => message.uid,
	FLAGS: (message) => `(${message.flags.join(' ')})`,
	INTERNALDATE: (message) => formatDate(message.date),
	'RFC822.SIZE': (message) => message.raw.length,
	ENVELOPE: (message) => envelope(parse(message)),
	BODYSTRUCTURE: (message) => bodyStructure(parse(message)),
};

/** BODY.PEEK[section]<offset.length> */
const BODY = /^BODY(\.PEEK)?\[(.*)\](?:<(\d+)\.(\d+)>)?$/;

/** One untagged FETCH response. A body fetched without PEEK marks the message read. */
export function fetchResponse(
	{ sequence, message }: Numbered,
	items: string[],
	readOnly: boolean,
): string {
	const names = items.map((item) => item.toUpperCase()).flatMap((name) => MACROS[name] ?? name);
	const values = [...new Set(names)].map((name) => {
		if (name in ATTRIBUTES) return `${name} ${ATTRIBUTES[name](message)}`;
		const body = BODY.exec(name);
		if (!body) throw new Refusal(`Unknown FETCH item ${name}`, 'BAD');
		const [, peek, section, offset, length] = body;
		if (!peek && !readOnly && !message.flags.includes('\\Seen')) message.flags.push('\\Seen');
		const start = Number(offset ?? 0);
		const end = offset ? start + Number(length) : undefined;
		const content = section
			? sectionOf(parse(message), section).slice(start, end)
			: message.raw.toString('latin1', start, end);
		return `BODY[${section}]${offset ? `<${offset}>` : ''} ${literal(content)}`;
	});
	return `* ${sequence} FETCH (${values.join(' ')})\r\n`;
}

function sectionOf(root: Part, section: string): string {
	const [, number, kind, list = ''] = /^([\d.]*)(\S*)(?: \((.*)\))?$/.exec(section) ?? [];
	const path = number.split('.').filter(Boolean).map(Number);
	const part = path.length ? root.find(path) : root;
	if (!part) return '';
	if (kind === '') return part.body;
	if (kind === 'MIME') return part.header;
	const message = path.length ? new Part(part.body) : root;
	if (kind === 'TEXT') return message.body;
	if (kind === 'HEADER') return message.header;
	if (!kind.startsWith('HEADER.FIELDS')) throw new Refusal(`Unknown section ${kind}`, 'BAD');
	const names = list.toLowerCase().replaceAll('"', '').split(' ');
	const fields = message.fields.filter(
		({ name }) => names.includes(name) !== kind.endsWith('.NOT'),
	);
	return `${fields.map(({ line }) => line).join('')}\r\n`;
}

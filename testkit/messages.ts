import { randomUUID } from 'node:crypto';
import { DEFAULT_USER } from './mail-server';

export interface Sample {
	from?: string;
	to?: string;
	subject?: string;
	/** Default: "When are you open?", unless there is `html`. */
	text?: string;
	html?: string;
	date?: Date;
	/** With angle brackets. Default: a new one. `null` leaves the header out. */
	messageId?: string | null;
	/** Added as written; a name that the builder also writes replaces it. */
	headers?: Record<string, string>;
	attachments?: { name: string; content: Buffer | string; type?: string }[];
}

/** A well-formed UTF-8 message with CRLF line ends. */
export function buildMessage(sample: Sample = {}): Buffer {
	const content = contentOf(sample);
	const headers = {
		From: sample.from ?? 'Customer <customer@example.com>',
		To: sample.to ?? DEFAULT_USER,
		Subject: encodeWord(sample.subject ?? 'A question'),
		Date: (sample.date ?? new Date()).toUTCString().replace('GMT', '+0000'),
		'Message-ID':
			sample.messageId === undefined ? `<${randomUUID()}@example.com>` : sample.messageId,
		'MIME-Version': '1.0',
		...content.headers,
		...sample.headers,
	};
	return Buffer.from(render({ headers, body: content.body }).replace(/\r?\n/g, '\r\n'));
}

const startedAt = new Date();

/** "Question n" from cn@example.com. Within one process, the same n gives the same bytes. */
export function question(n: number, sample: Sample = {}): Buffer {
	return buildMessage({
		from: `Customer ${n} <c${n}@example.com>`,
		subject: `Question ${n}`,
		messageId: `<q${n}@example.com>`,
		date: startedAt,
		...sample,
	});
}

/** Questions `first` to `last`, both included. */
export function questions(first: number, last: number, sample: Sample = {}): Buffer[] {
	return Array.from({ length: last - first + 1 }, (_, index) => question(first + index, sample));
}

export function newsletter(sample: Sample = {}): Buffer {
	return buildMessage({
		from: 'Weekly Offers <offers@news.example.net>',
		subject: 'This week only',
		text: 'Everything must go.',
		...sample,
		headers: {
			'List-Id': '<offers.news.example.net>',
			'List-Unsubscribe': '<mailto:leave@news.example.net>',
			Precedence: 'bulk',
			...sample.headers,
		},
	});
}

interface Entity {
	headers: Record<string, string | null>;
	body: string;
}

function contentOf({ text, html, attachments = [] }: Sample): Entity {
	const versions: Entity[] = [];
	if (text !== undefined || html === undefined) {
		versions.push(textEntity('plain', text ?? 'When are you open?'));
	}
	if (html !== undefined) versions.push(textEntity('html', html));
	const files = attachments.map(({ name, content, type = 'application/octet-stream' }) => ({
		headers: {
			'Content-Type': type,
			'Content-Disposition': `attachment; filename="${encodeWord(name)}"`,
			'Content-Transfer-Encoding': 'base64',
		},
		body: Buffer.from(content).toString('base64').replace(/.{76}/g, '$&\n'),
	}));
	return multipart('mixed', [multipart('alternative', versions), ...files]);
}

function textEntity(subtype: string, text: string): Entity {
	return {
		headers: {
			'Content-Type': `text/${subtype}; charset=utf-8`,
			'Content-Transfer-Encoding': '8bit',
		},
		body: text.endsWith('\n') ? text : `${text}\n`,
	};
}

function multipart(subtype: string, parts: Entity[]): Entity {
	if (parts.length === 1) return parts[0];
	const boundary = `=_sample_${subtype}`;
	return {
		headers: { 'Content-Type': `multipart/${subtype}; boundary="${boundary}"` },
		body: `${parts.map((part) => `--${boundary}\n${render(part)}\n`).join('')}--${boundary}--\n`,
	};
}

function render({ headers, body }: Entity): string {
	const present = Object.entries(headers).filter(([, value]) => value !== null);
	return `${present.map(([name, value]) => `${name}: ${value}\n`).join('')}\n${body}`;
}

function encodeWord(text: string): string {
	return /^[ -~]*$/.test(text) ? text : `=?utf-8?B?${Buffer.from(text).toString('base64')}?=`;
}

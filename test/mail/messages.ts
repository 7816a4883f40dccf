const DEFAULT_HEADERS = {
	From: 'Ana Silva <ana@example.com>',
	To: 'help@example.org',
	Subject: 'Question',
	'Content-Type': 'text/plain; charset=utf-8',
};

export type Fields = Record<string, string | Buffer | undefined>;

/** A field that is set to undefined is left out. */
export function message(body: string | Buffer, fields: Fields = {}): Buffer {
	const lines = Object.entries({ ...DEFAULT_HEADERS, ...fields }).flatMap(([name, value]) =>
		value === undefined ? [] : [`${name}: `, value, '\r\n'],
	);
	return Buffer.concat([...lines, '\r\n', body].map((piece) => Buffer.from(piece)));
}

export function part(type: string, body: string, ...more: string[]): string {
	return [`Content-Type: ${type}`, ...more, '', body].join('\r\n');
}

export function multipart(subtype: string, parts: string[], fields: Fields = {}): Buffer {
	const body = `${parts.map((text) => `--edge\r\n${text}\r\n`).join('')}--edge--\r\n`;
	return message(body, { 'Content-Type': `multipart/${subtype}; boundary=edge`, ...fields });
}

export function html(body: string, fields: Fields = {}): Buffer {
	return message(body, { 'Content-Type': 'text/html; charset=utf-8', ...fields });
}

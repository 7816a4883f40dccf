import fs from 'node:fs';
import path from 'node:path';
import { buildMessage, type Sample } from '../../../testkit/messages';

export const ADDRESS = 'zebulon.quartz@canary-post.example';
export const NAME = 'Ottoline Vexmoor';
export const BODY = 'My xylophone is full of marmalade.';
const PATIENT = 'Perpetua Wickersham';

/** One text with all of it, for parameters, server answers and exceptions. */
export const ALL_OF_IT = `${NAME} <${ADDRESS}> ${BODY}`;

/** These appear nowhere but on items. */
export const NEVER_SHOWN = ['ebulon', 'quartz', 'ottoline', 'vexmoor', 'xylophone', 'marmalade'];
/** These are encrypted in the store, and an export shows them until the erasure. */
export const SHOWN_UNTIL_ERASED = ['perpetua', 'wickersham', 'canary-post'];
const EVERY_WORD = [...NEVER_SHOWN, ...SHOWN_UNTIL_ERASED];

export function canaryMail(topic: string, sample: Sample = {}): Buffer {
	return buildMessage({
		from: `${NAME} <${ADDRESS}>`,
		subject: `${topic} for ${PATIENT}, write to ${ADDRESS}`,
		messageId: `<${topic}.${ADDRESS}>`,
		text: `When are you open, as to ${topic}? ${ALL_OF_IT}`,
		// A document would send the mail to a person.
		attachments: [{ name: `${NAME}.png`, type: 'image/png', content: ALL_OF_IT }],
		...sample,
		headers: { Cc: `${NAME} <${ADDRESS}>`, ...sample.headers },
	});
}

/** Base64 spells a word in three ways, by its offset; the characters at its edges vary. */
function base64Forms(word: string): string[] {
	return ['', ' ', '  '].map((shift) =>
		Buffer.from(shift + word)
			.toString('base64url')
			.slice(shift.length ? shift.length + 1 : 0, Math.floor(((shift + word).length * 4) / 3)),
	);
}

/** Those of `words` that the value holds: as text in any case, as hex, or as Base64. */
export function traces(value: unknown, words: string[] = EVERY_WORD): string[] {
	const text = typeof value === 'string' ? value : JSON.stringify(value);
	const lower = text.toLowerCase();
	return words.filter(
		(word) =>
			lower.includes(word) ||
			lower.includes(Buffer.from(word).toString('hex')) ||
			base64Forms(word).some((form) => text.includes(form)),
	);
}

/** Every byte of every file below the folder, the write-ahead log included. */
export function bytesIn(folder: string): string {
	return fs
		.readdirSync(folder, { recursive: true, withFileTypes: true })
		.filter((entry) => entry.isFile())
		.map((entry) => fs.readFileSync(path.join(entry.parentPath, entry.name), 'latin1'))
		.join('\n');
}

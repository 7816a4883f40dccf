/** n8n loads every node at start, so the parsers load on first use. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type * as Mailsplit from '@zone-eu/mailsplit';
import type * as Chardet from 'chardet';
import type * as Htmlparser from 'htmlparser2';
import type * as Iconv from 'iconv-lite';
import type Libmime from 'libmime';
import type * as Mailparser from 'mailparser';

function onFirstUse<T>(load: () => T): () => T {
	let loaded: T | undefined;
	return (): T => (loaded ??= load());
}

export const chardet = onFirstUse<typeof Chardet>(() => require('chardet'));
export const htmlparser = onFirstUse<typeof Htmlparser>(() => require('htmlparser2'));
export const iconv = onFirstUse<typeof Iconv>(() => require('iconv-lite'));
export const libmime: () => typeof Libmime = onFirstUse(() => require('libmime'));
export const mailparser = onFirstUse<typeof Mailparser>(() => require('mailparser'));
export const mailsplit = onFirstUse<typeof Mailsplit>(() => require('@zone-eu/mailsplit'));

/** mailparser needs all the others. Loaded one to a turn, they stall the event loop less. */
export const loadParsers = onFirstUse(async (): Promise<void> => {
	for (const load of [iconv, libmime, mailsplit, htmlparser, mailparser]) {
		load();
		await nextTurn();
	}
});

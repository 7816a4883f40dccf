/** n8n loads every node at start, so the parsers load on first use. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type * as Mailsplit from '@zone-eu/mailsplit';
import type * as HtmlToText from 'html-to-text';
import type * as Htmlparser from 'htmlparser2';
import type Libmime from 'libmime';
import type Addressparser from 'nodemailer/lib/addressparser';

export function onFirstUse<T>(load: () => T): () => T {
	let loaded: T | undefined;
	return (): T => (loaded ??= load());
}

export const addressparser = onFirstUse<typeof Addressparser>(() =>
	require('nodemailer/lib/addressparser'),
);
export const htmlparser = onFirstUse<typeof Htmlparser>(() => require('htmlparser2'));
export const htmlToText = onFirstUse<typeof HtmlToText>(() => require('html-to-text'));
export const libmime: () => typeof Libmime = onFirstUse(() => require('libmime'));
export const mailsplit = onFirstUse<typeof Mailsplit>(() => require('@zone-eu/mailsplit'));

/** Loaded one to a turn, they stall the event loop less. */
export const loadParsers = onFirstUse(async (): Promise<void> => {
	for (const load of [libmime, mailsplit, htmlparser, htmlToText, addressparser]) {
		load();
		await nextTurn();
	}
});

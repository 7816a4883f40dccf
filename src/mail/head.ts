import { addressparser } from './libraries';
import { MAX_FIELD_CHARS, MAX_REFERENCES } from './limits';
import type { Address, Mail } from './message';
import { decodeWords, singleLine, type Headers } from './mime/headers';

export type MailHead = Pick<
	Mail,
	'from' | 'replyTo' | 'to' | 'cc' | 'subject' | 'date' | 'messageId' | 'references' | 'threadIndex'
>;

const USABLE_ADDRESS = /^(?:"[^"\p{Cc}]+"|[^\s\p{Cc}@<>,;"]+)@[^\s\p{Cc}@<>,;"]+$/u;
/** Printable ASCII only, since an id is copied into the headers of the reply. */
const BRACKETED_ID = /<[!-;=?-~]{1,900}>/g;
const BARE_ID = /^[!-;=?-~]{1,900}$/;
/** Zone names that mail uses and Date.parse does not know. */
const ZONES: Record<string, string | undefined> = {
	BST: '+0100',
	CET: '+0100',
	MET: '+0100',
	CEST: '+0200',
	EET: '+0200',
	EEST: '+0300',
	MSK: '+0300',
	JST: '+0900',
};

export function readHead(headers: Headers): MailHead {
	const senders = parseAddresses(headers.get('from'));
	const threadIndex = headers.get('thread-index').replace(/\s/g, '');
	return {
		from: senders.find(({ address }) => address) ?? senders[0] ?? { address: '' },
		replyTo: addressesIn(headers, 'reply-to'),
		to: addressesIn(headers, 'to'),
		cc: addressesIn(headers, 'cc'),
		subject: singleLine(headers.text('subject')),
		date: readDate(headers.get('date')),
		messageId: idsIn(headers.get('message-id'))[0] ?? null,
		references: readReferences(headers),
		...(isThreadIndex(threadIndex) && { threadIndex }),
	};
}

/** 22 bytes, and 5 more for each reply (MS-OXOMSG section 2.2.1.3). */
export function isThreadIndex(value: string): boolean {
	const bytes = Buffer.from(value, 'base64');
	const replies = (bytes.length - 22) / 5;
	const fits = Number.isInteger(replies) && replies >= 0 && replies <= MAX_REFERENCES;
	return fits && bytes.toString('base64') === value;
}

function addressesIn(headers: Headers, name: string): Address[] {
	return parseAddresses(headers.list(name)).filter(({ address }) => address);
}

/** Groups are flattened. An entry with no usable address keeps its name and has an empty address. */
export function parseAddresses(header: string): Address[] {
	if (!header) return [];
	// A quote that is never closed would swallow the address behind it.
	const value = header.split('"').length === 2 ? header.replace('"', '') : header;
	const written = withoutNames(value);
	return addressparser()(value, { flatten: true }).map((entry): Address => {
		const given = decodeWords(entry.address);
		const isWritten = written.includes(given.slice(given.lastIndexOf('@')));
		const address = isWritten && USABLE_ADDRESS.test(given) ? given : '';
		const name = singleLine(decodeWords(entry.name) || (address ? '' : given));
		return name ? { address, name } : { address };
	});
}

/** The parser takes a missing address from the display name, and the last word of `<ana lopez@…>`. */
function withoutNames(value: string): string {
	return value
		.replace(/\\./g, '')
		.replace(/"[^"]*"|\([^()]*\)/g, '')
		.split(',')
		.filter((entry) => !/<\s*>|<[^<>@]{0,64}[^\s<>@.]\s+[^\s<>@.]/.test(entry))
		.join(',');
}

function readDate(value: string): string | null {
	if (value.length > 100 || !/\d:\d\d/.test(value)) return null;
	const bare = value.replace(/\([^()]*\)/g, ' ').trim();
	const dated = bare.replace(/(?<=:\d\d )[A-Z]{3,4}$/, (zone) => ZONES[zone] ?? zone);
	// Without a zone, Date.parse would take the server's own.
	const zoneless = /^[^+T]*\d \d\d?:\d\d(:\d\d)?$/.test(dated.replace(/^T/, ''));
	const time = Date.parse(zoneless ? `${dated} +0000` : dated);
	return Number.isNaN(time) ? null : new Date(time).toISOString();
}

function readReferences(headers: Headers): string[] {
	const raw = headers.raw('references');
	// The newest ids stand at the end of a header that is too long to read whole.
	const newest = raw.length > MAX_FIELD_CHARS ? idsIn(raw.slice(-MAX_FIELD_CHARS)) : [];
	const listed = [...idsIn(headers.text('references')), ...newest];
	// RFC 5322 section 3.6.4: In-Reply-To stands in for a missing References.
	const ids = [...new Set(listed.length > 0 ? listed : idsIn(headers.text('in-reply-to')))];
	return ids.length > MAX_REFERENCES ? [ids[0], ...ids.slice(1 - MAX_REFERENCES)] : ids;
}

/** Outlook separates ids by commas or by nothing, and folds lines in the middle of one. */
function idsIn(value: string): string[] {
	if (value.includes('<')) return value.replace(/\s+/g, '').match(BRACKETED_ID) ?? [];
	const words = value.split(/[\s,]+/).filter((word) => BARE_ID.test(word));
	return words.filter((word) => words.length === 1 || word.includes('@')).map((id) => `<${id}>`);
}

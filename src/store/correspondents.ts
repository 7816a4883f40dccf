import { createHmac } from 'node:crypto';
import { domainToASCII } from 'node:url';
import type { Label } from '../audit/export-format';
import { maskAddress } from '../audit/masking/mask-address';
import { scrubSubject } from '../audit/masking/scrub-text';
import { oneAddressIn } from '../audit/one-address';
import type { Address } from '../mail/message';
import { decrypt, encrypt, newKey, seal, unseal } from './cipher';
import { insert, marks } from './database';
import type { Reader, Transaction } from './store';

/** Behind a web form the person is in Reply-To, so erasing either address erases the record. */
export interface Party {
	from: Address;
	replyTo?: Address[];
}

export interface Correspondent {
	/** The pseudonym. */
	id: string;
	key: Buffer;
}

const PSEUDONYM = /^c[0-9a-f]{19}$/;

interface CorrespondentRow {
	id: string;
	sender_key: string;
	reply_to_key: string;
	wrapped: string;
}

/** One spelling for each address, whatever its letter case and however its domain is encoded. */
function canonical(text: string): string {
	const address = text.trim().toLowerCase();
	if (/^[ -~]*$/.test(address)) return address;
	const at = address.lastIndexOf('@') + 1;
	const domain = address.slice(at);
	return (address.slice(0, at) + (domainToASCII(domain) || domain)).normalize();
}

/** `scope` is a mailbox or a workflow: each has its own correspondents, and erases only those. */
export function addressKey({ keys }: Reader, scope: string, address: string): string {
	return keys.keyFor('address', scope, canonical(address));
}

/** Finds each party's correspondent, and makes one with a new random key where there is none. */
export async function correspondentsFor(
	tx: Transaction,
	scope: string,
	parties: Party[],
): Promise<Correspondent[]> {
	if (!parties.length) return [];
	const wanted = parties.map(({ from, replyTo }) => {
		const sender_key = addressKey(tx, scope, from.address);
		const reply_to_key = replyTo?.length ? addressKey(tx, scope, replyTo[0].address) : sender_key;
		return { sender_key, reply_to_key };
	});
	const senders = wanted.map((party) => party.sender_key);
	const rows = await tx.sql.all<CorrespondentRow>(
		`SELECT * FROM correspondents WHERE sender_key IN (${marks(senders)})`,
		senders,
	);
	const known = new Map(rows.map((row) => [row.sender_key + row.reply_to_key, row]));
	const added: CorrespondentRow[] = [];
	const correspondents = wanted.map((party): Correspondent => {
		const found = known.get(party.sender_key + party.reply_to_key);
		if (found) return { id: found.id, key: decrypt(tx.keys.data, found.wrapped) };
		const key = newKey();
		const id = `c${createHmac('sha256', key).update('pseudonym').digest('hex').slice(0, 19)}`;
		const row = { id, ...party, wrapped: encrypt(tx.keys.data, key) };
		known.set(party.sender_key + party.reply_to_key, row);
		added.push(row);
		return { id, key };
	});
	await insert(tx.sql, 'correspondents', added);
	return correspondents;
}

/** Keys by pseudonym. An erased correspondent has none. */
export async function keysOf(reader: Reader, ids: (string | null)[]): Promise<Map<string, Buffer>> {
	const distinct = [...new Set(ids)].filter((id) => id !== null);
	if (!distinct.length) return new Map();
	const rows = await reader.sql.all<CorrespondentRow>(
		`SELECT id, wrapped FROM correspondents WHERE id IN (${marks(distinct)})`,
		distinct,
	);
	return new Map(rows.map(({ id, wrapped }) => [id, decrypt(reader.keys.data, wrapped)]));
}

/** Opens each sealed text; null where there is none, or its correspondent was erased. */
export async function openSealed<T>(
	reader: Reader,
	rows: { correspondent: string | null; sealed: string | null }[],
): Promise<(T | null)[]> {
	const keys = await keysOf(
		reader,
		rows.map((row) => (row.sealed ? row.correspondent : null)),
	);
	return rows.map(({ correspondent, sealed }) => {
		const key = keys.get(correspondent ?? '');
		return key && sealed ? unseal<T>(key, sealed) : null;
	});
}

export function labelFor(
	{ key }: Correspondent,
	{ from, subject }: { from: Address; subject?: string },
	fields?: Label['fields'],
): string {
	const label: Label = {
		address: from.address ? maskAddress(from.address) : undefined,
		subject: subject === undefined ? undefined : scrubSubject(subject),
		fields,
	};
	return seal(key, label);
}

export async function pseudonymsOf(
	reader: Reader,
	scopes: string[],
	address: string,
): Promise<string[]> {
	if (!scopes.length) return [];
	const keys = scopes.map((scope) => addressKey(reader, scope, address));
	const rows = await reader.sql.all<{ id: string }>(
		`SELECT id FROM correspondents
		WHERE sender_key IN (${marks(keys)}) OR reply_to_key IN (${marks(keys)})`,
		[...keys, ...keys],
	);
	return rows.map(({ id }) => id);
}

/** Whom a filter means: the pseudonym that it gives, or those of the address that it gives. */
export async function pseudonymsMeantBy(
	reader: Reader,
	scopes: string[],
	filter: string,
): Promise<string[]> {
	const text = filter.trim();
	if (PSEUDONYM.test(text)) return [text];
	return await pseudonymsOf(reader, scopes, oneAddressIn(text, 'The correspondent'));
}

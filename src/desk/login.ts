// The whole login. A name and a password from the credential open a login, which is a random secret in
// an HttpOnly cookie that is bound to the Desk's path. The store has a keyed hash of that secret, the
// name, the mailbox and the whole credential. So a login ends when its row goes or the credential
// changes, and means nothing to another mailbox. Each form carries a second hash of the secret, which
// another site cannot know. Failed tries are counted in the store, for all of n8n's processes.
import { timingSafeEqual } from 'node:crypto';
import { DAY, MINUTE, SECOND } from '../duration';
import { pseudonymOf } from '../flows/person';
import type { MailboxRun } from '../flows/run';
import { newId } from '../store/cipher';
import { addOne, forget, timesOf } from '../store/desk-logins';
import type { Transaction } from '../store/store';
import type { DeskRequest } from './http';

export interface Person {
	name: string;
	password: string;
}

/** A Desk, as far as the login goes. */
export interface Door {
	run: MailboxRun;
	people: Person[];
	/** As n8n knows it. */
	url: string;
}

export interface Login {
	id: string;
	person: string;
	/** For the forms. */
	token: string;
}

export const BLOCKED_FOR = 15 * MINUTE;
const LOGIN_LASTS = 30 * DAY;
const TRIES_FOR_NAME = 5;
const TRIES_FOR_CLIENT = 20;
const COOKIE = 'safe-reply-desk';

const plain = (name: string): string => name.normalize().trim().toLowerCase();

function keyFor({ run }: Door, ...values: unknown[]): string {
	return run.store.keys.keyFor('desk', run.account.identity, ...values);
}

function isSame(door: Door, one: string, other: string): boolean {
	return timingSafeEqual(
		Buffer.from(keyFor(door, 'same', one)),
		Buffer.from(keyFor(door, 'same', other)),
	);
}

function loginOf(door: Door, person: string, secret: string): Login {
	const id = keyFor(door, 'login', door.people, person, secret);
	return { id, person, token: keyFor(door, 'token', id) };
}

function note(
	tx: Transaction,
	{ run }: Door,
	outcome: 'loggedIn' | 'loggedOut' | 'blocked',
	person?: string,
): void {
	const details = { reviewer: person && pseudonymOf(tx, person) };
	tx.audit({ event: 'desk', outcome, details, about: { mailbox: run.mailbox } });
}

/** Behind a proxy only the browser knows the path and the scheme, and it names them as the referrer. */
function cookieFor({ url }: Door, { headers }: DeskRequest, secret: string, lasts: number): string {
	const own = new URL(url);
	const seen = URL.parse(headers.referer ?? '');
	const lastPart = own.pathname.slice(own.pathname.lastIndexOf('/'));
	const { pathname, protocol } = seen?.pathname.replace(/\/$/, '').endsWith(lastPart) ? seen : own;
	const path = pathname.replace(/\/$/, '').replaceAll(';', '%3B');
	// With Strict, a link in a mail would ask for the password every time.
	return `${COOKIE}=${secret}; Path=${path}; Max-Age=${lasts / SECOND}; HttpOnly; SameSite=Lax${protocol === 'https:' ? '; Secure' : ''}`;
}

export async function findLogin(door: Door, { headers }: DeskRequest): Promise<Login | null> {
	// A Desk whose path lies under another's gets the cookies of both.
	const cookies = [...(headers.cookie ?? '').matchAll(new RegExp(`${COOKIE}=(\\w+)`, 'g'))];
	for (const [, secret] of cookies.slice(0, 3)) {
		for (const { name } of door.people) {
			const login = loginOf(door, name, secret);
			if (await timesOf(door.run.store, login.id)) return login;
		}
	}
	return null;
}

/** A browser says so itself when another site has sent a form. That guards the login's form too. */
export function isFromElsewhere({ headers }: DeskRequest): boolean {
	return ['cross-site', 'same-site'].includes(String(headers['sec-fetch-site']));
}

export function hasToken(door: Door, login: Login, form: URLSearchParams): boolean {
	return isSame(door, form.get('token') ?? '', login.token);
}

export function logIn(
	door: Door,
	request: DeskRequest,
	given: Person,
): Promise<{ login: Login; cookie: string } | 'wrong' | 'blocked'> {
	const { store, actor } = door.run;
	const limits = new Map([
		[keyFor(door, 'name', door.people, plain(given.name)), TRIES_FOR_NAME],
		[keyFor(door, 'client', door.people, request.client), TRIES_FOR_CLIENT],
	]);
	// In a transaction, so that tries that come at once are counted one by one.
	return store.transaction(actor, async (tx) => {
		const isBlocked = async (): Promise<boolean> => {
			for (const [id, limit] of limits) if ((await timesOf(tx, id)) >= limit) return true;
			return false;
		};
		if (await isBlocked()) return 'blocked';
		const person = door.people.find(
			({ name, password }) =>
				isSame(door, password, given.password) && plain(name) === plain(given.name),
		);
		if (!person) {
			for (const id of limits.keys()) await addOne(tx, id, BLOCKED_FOR);
			if (await isBlocked()) note(tx, door, 'blocked');
			return 'wrong';
		}
		const [ofName] = limits.keys();
		await forget(tx, ofName);
		const secret = newId();
		const login = loginOf(door, person.name, secret);
		await addOne(tx, login.id, LOGIN_LASTS);
		note(tx, door, 'loggedIn', person.name);
		return { login, cookie: cookieFor(door, request, secret, LOGIN_LASTS) };
	});
}

/** Resolves to the cookie that clears the browser's. */
export async function logOut(door: Door, request: DeskRequest, login: Login): Promise<string> {
	await door.run.store.transaction(door.run.actor, async (tx) => {
		await forget(tx, login.id);
		note(tx, door, 'loggedOut', login.person);
	});
	return cookieFor(door, request, '', 0);
}

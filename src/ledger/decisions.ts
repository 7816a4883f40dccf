import type { Assurance, Route } from '../drafting/route';
import type { Reply } from '../outgoing/reply';
import type { Held } from '../outgoing/review-note';
import type { Extras } from '../outgoing/extras';
import { newId, seal, unseal } from '../store/cipher';
import { type Correspondent, openSealed } from '../store/correspondents';
import { insert, one, type Sql, update } from '../store/database';
import type { Reader, Transaction } from '../store/store';
import type { About } from '../store/trail';
import { type Author, isDeferral, type Outcome, REVIEW_TIME } from './lifecycle';
import { aboutMessage, findMessage, type Message, type MessageRow } from './messages';

export interface DecisionText {
	/** What may be sent; for a held draft, the repaired text or an empty reply. */
	reply: Reply;
	/** The approved text and the draft as they are on the gate's item, to notice a later edit. */
	approved: string | null;
	draft: string | null;
	/** For the owner's note on a held draft, or on what a partial answer leaves open. */
	held?: Held;
	/** What a reviewer is offered, to tell whether they edited it. */
	suggestion?: string;
	/** The reply holds nothing but the owner's signature. */
	isEmpty?: boolean;
	/** A person's own text. A later hold carries it on, for as long as it has not left. */
	edit?: string;
	/** That person's pseudonym. */
	reviewer?: string;
	/** What the owner adds to a reply besides its text. */
	extras?: Extras;
}

interface Verdict {
	author: Author;
	route: Route;
	assurance: Assurance | null;
	/** Codes, the main one first. */
	reasons: string[];
	/** Made in a manual run. It is never sent, and its message knows nothing of it. */
	test: boolean;
}

/** The word on one message. With the route `answer` or `partial` it is an approval. */
export interface Decision extends Verdict {
	id: string;
	approved: boolean;
	/** Null for the item of a manual test. */
	message: Message | null;
	correspondent: string;
	/** Null once it has expired. */
	text: DecisionText | null;
}

interface DecisionRow extends Pick<Verdict, 'author' | 'route' | 'assurance'> {
	id: string;
	reasons: string;
	test: number;
	/** The message's decision before this one. */
	supersedes: string | null;
	message: string | null;
	correspondent: string;
	sealed: string | null;
	/** While its reply is deferred: on which terms it was to be sent, sealed. */
	terms: string | null;
	expires_at: number;
}

const OUTCOMES: Record<Route, Outcome> = {
	answer: 'approved',
	partial: 'approved',
	person: 'held',
	none: 'noReply',
};

export function isApproval(route: Route): boolean {
	return OUTCOMES[route] === 'approved';
}

export function codesIn(reasons: string | null): string[] {
	return reasons ? reasons.split(' ') : [];
}

export function aboutDecision(mailbox: string, decision: Decision | null): About {
	return decision?.message?.mailbox === mailbox
		? aboutMessage(decision.message)
		: { mailbox, correspondent: decision?.message ? null : decision?.correspondent };
}

/** The gate writes the audit row, since it has one also for a verdict that is not stored. */
export async function decide(
	{ sql, now }: Transaction,
	decision: Verdict & {
		message: string | null;
		correspondent: Correspondent;
		text: DecisionText;
		cited?: string[];
		expiresAt: number;
	},
): Promise<string> {
	const { author, route, assurance, test } = decision;
	// An acknowledgement is no word on the message, which goes on waiting.
	const counts = !test && author !== 'acknowledgement';
	const message = decision.message && counts ? await findMessage(sql, decision.message) : null;
	const row: DecisionRow = {
		id: newId(),
		author,
		route,
		assurance,
		reasons: decision.reasons.join(' '),
		test: Number(test),
		supersedes: message?.decision ?? null,
		message: decision.message,
		correspondent: decision.correspondent.id,
		sealed: seal(decision.correspondent.key, decision.text),
		terms: null,
		expires_at: decision.expiresAt,
	};
	await insert(sql, 'decisions', [row]);
	if (message && author === 'person') {
		// The route and the reasons stay the gate's, and the mail waits until the reply has left.
		const reason = message.state === 'deferred' ? message.reason : null;
		await update(sql, 'messages', message.id, {
			outcome: 'approved',
			reason,
			decision: row.id,
			assurance,
		});
		return row.id;
	}
	// A late execution must not displace the approval that waits to be sent, or rewrite one that was.
	if (!message || message.state === 'deferred' || (await isClaimed(sql, message))) return row.id;
	const forPerson = message.notice
		? message.waiting_since !== null
		: route === 'partial' || route === 'person';
	await update(sql, 'messages', message.id, {
		outcome: OUTCOMES[route],
		reason: isDeferral(message.reason) ? null : message.reason,
		decision: row.id,
		route,
		assurance,
		reasons: row.reasons,
		cited: decision.cited?.join(' ') || null,
		waiting_since: forPerson ? (message.waiting_since ?? now) : null,
	} satisfies Partial<MessageRow>);
	return row.id;
}

async function isClaimed(sql: Sql, { mailbox, fingerprint, outcome }: Message): Promise<boolean> {
	const claim = `SELECT 1 FROM replies WHERE mailbox = ? AND fingerprint = ? AND author <> 'acknowledgement'`;
	return outcome !== null && (await one(sql, claim, [mailbox, fingerprint])) !== null;
}

/** `kept` gives the text also after it has expired, while its mail waits for a person. */
export async function findDecision(
	reader: Reader,
	id: string,
	wanted: 'valid' | 'kept' = 'valid',
): Promise<Decision | null> {
	const row = await one<DecisionRow>(reader.sql, 'SELECT * FROM decisions WHERE id = ?', [id]);
	if (!row) return null;
	const until = row.expires_at + (wanted === 'kept' ? REVIEW_TIME : 0);
	const [text] = until > reader.now ? await openSealed<DecisionText>(reader, [row]) : [];
	return {
		id,
		author: row.author,
		route: row.route,
		assurance: row.assurance,
		reasons: codesIn(row.reasons),
		test: row.test === 1 || row.message === null,
		approved: isApproval(row.route),
		message: row.message ? await findMessage(reader.sql, row.message) : null,
		correspondent: row.correspondent,
		text: text ?? null,
	};
}

/** Keeps an approval beyond its own validity, with what is needed to send it later. */
export async function keepApproval(
	{ sql, keys }: Transaction,
	id: string,
	terms: object,
	until: number,
): Promise<void> {
	await sql.run(
		`UPDATE decisions SET terms = ?, expires_at = CASE WHEN expires_at < ? THEN ? ELSE expires_at END
		WHERE id = ?`,
		[seal(keys.data, terms), until, until, id],
	);
}

/** The terms of the message's deferred reply. Null when it has none, or its text has expired. */
export async function keptTerms<Terms>(
	{ sql, keys, now }: Reader,
	{ decision }: MessageRow,
): Promise<Terms | null> {
	if (!decision) return null;
	const row = await one<Pick<DecisionRow, 'terms'>>(
		sql,
		'SELECT terms FROM decisions WHERE id = ? AND expires_at > ?',
		[decision, now],
	);
	return row?.terms ? unseal<Terms>(keys.data, row.terms) : null;
}

export async function dropTerms({ sql }: Transaction, decision: string | null): Promise<void> {
	await sql.run('UPDATE decisions SET terms = NULL WHERE id = ? AND terms IS NOT NULL', [decision]);
}

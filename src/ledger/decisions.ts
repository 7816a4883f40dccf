import type { Assurance, Route } from '../reply/route';
import type { Reply } from '../outgoing/reply';
import type { Held } from '../outgoing/review-note';
import type { Extras } from '../outgoing/extras';
import { newId, seal, unseal } from '../store/cipher';
import { type Correspondent, openSealed } from '../store/correspondents';
import { insert, one, type Sql, update } from '../store/database';
import type { Reader, Transaction } from '../store/store';
import type { About } from '../store/trail';
import { type Author, isDeferral, type Outcome, REVIEW_TIME } from './lifecycle';
import {
	aboutMessage,
	findMessage,
	hasPersonsReply,
	isClosedByPerson,
	type Message,
	type MessageRow,
} from './messages';
import type { Basis } from '../reply/basis';
import { noteQuestions } from './questions';
import { answersInFull, mayHaveLeft, repliesTo } from './replies';
import { byId, moveMessages } from './transition';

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
	/** What the reply or the suggestion rests on. Without it, a reply that has waited is drafted anew. */
	basis?: Basis;
	/** Set where those are approved facts, which can change at any moment: whose they are, and whose day counts. */
	approvedFacts?: { mailbox: string; timeZone: string };
	/** Stands for the mail's words, to tell the same question twice. */
	asked?: string;
	/** The approval of the acknowledgement that goes with a hold. */
	acknowledgementId?: string;
	/** A person's own text. */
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
	/** Its reply was deferred, and has not gone since. */
	waits: boolean;
	expiresAt: number;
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
	tx: Transaction,
	decision: Verdict & {
		message: string | null;
		correspondent: Correspondent;
		text: DecisionText;
		cited?: string[];
		/** What no fact covers. */
		uncovered?: string[];
		expiresAt: number;
	},
): Promise<string> {
	const { sql, now } = tx;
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
		message: decision.message,
		correspondent: decision.correspondent.id,
		sealed: seal(decision.correspondent.key, decision.text),
		terms: null,
		expires_at: decision.expiresAt,
	};
	await insert(sql, 'decisions', [row]);
	if (!message) return row.id;

	if (author === 'person') {
		await dropTerms(tx, message.approval);
		// It takes the place of a full answer, and follows a partial one.
		if (message.route === 'answer') await dropTerms(tx, message.decision);
		// The route and the reasons stay the gate's, and the mail waits until the reply has left.
		await update(sql, 'messages', message.id, {
			outcome: 'approved',
			reason: message.state === 'deferred' ? message.reason : null,
			author,
			assurance,
			approval: row.id,
			approved_at: now,
			handoff: message.handoff && 'done',
			waiting_since: message.waiting_since ?? now,
		} satisfies Partial<MessageRow>);
		return row.id;
	}
	// A late execution must not displace the approval that waits to be sent, or rewrite one that was.
	if (message.state === 'deferred' || (await isClaimed(sql, message, author))) return row.id;
	if (isClosedByPerson(message) || message.state === 'handedOver') return row.id;

	await dropTerms(tx, message.decision);
	await noteQuestions(tx, message, decision.correspondent, decision.uncovered ?? []);
	const forPerson = !message.notice && (route === 'partial' || route === 'person');
	// Where the rest stays open too, the row goes on describing the part that was sent.
	const isSame = author === 'rest' && !isApproval(route);
	await update(sql, 'messages', message.id, {
		decision: row.id,
		decided_in: message.delivery,
		reasons: row.reasons,
		fault: null,
		fault_at: null,
		...(!isSame && { route, cited: decision.cited?.join(' ') || null }),
		...(!hasPersonsReply(message) && {
			outcome: OUTCOMES[route],
			reason: isDeferral(message.reason) ? null : message.reason,
			...(!isSame && { assurance, author: author === 'rest' ? author : 'gate' }),
			handoff: !forPerson ? null : message.state === 'settled' ? 'done' : 'due',
			// No decision ends a wait: only a full reply that has left does, or a person.
			waiting_since: message.waiting_since ?? (forPerson ? now : null),
		}),
	} satisfies Partial<MessageRow>);
	// Of two executions that have decided, the trigger may be watching the one that passes nothing on.
	const isRival = message.decided_in === message.delivery && message.decision && !message.handoff;
	if (isRival && forPerson && !hasPersonsReply(message)) await oweHandoff(tx, message);
	return row.id;
}

/** The message comes again at once for its hand-off, however the execution that has it now ends. */
export async function oweHandoff(
	tx: Transaction,
	{ id, waiting_since }: Message,
	changes: Partial<MessageRow> = {},
): Promise<void> {
	await moveMessages(tx, 'replay', byId(id), {
		...changes,
		handoff: 'due',
		attempt: 0,
		due_at: tx.now,
		waiting_since: waiting_since ?? tx.now,
	});
}

/**
 * For a reply that is claimed or deferred. Where another execution or a Replay has come between,
 * the row goes back to describing this reply, and owes what it promises. Resolves to the row as it is then.
 */
export async function standBy(
	tx: Transaction,
	message: Message,
	{ id, author, route, assurance, reasons, text }: Decision,
): Promise<Message> {
	const isDescribed = id === message.decision && (route === 'answer' || message.handoff);
	if (author === 'person' || isDescribed || isClosedByPerson(message)) return message;
	const isPersons = hasPersonsReply(message);
	if (author !== 'acknowledgement') {
		await dropTerms(tx, message.decision);
		const cited = Object.keys(text?.basis?.facts ?? {}).filter((it) => !it.startsWith('R'));
		await update(tx.sql, 'messages', message.id, {
			decision: id,
			route,
			reasons: reasons.join(' '),
			cited: cited.join(' ') || null,
			...(!isPersons && { outcome: 'approved', author, assurance }),
			...(route === 'answer' && { handoff: null }),
		} satisfies Partial<MessageRow>);
	}
	// A full answer that waits keeps an acknowledgement's promise.
	const isAnswering = author === 'acknowledgement' && message.state === 'deferred';
	if (route === 'partial' && !message.handoff && !isPersons && !isAnswering)
		await oweHandoff(tx, message);
	return (await findMessage(tx.sql, message.id)) as Message;
}

async function isClaimed(sql: Sql, message: Message, author: Author): Promise<boolean> {
	if (message.outcome === null) return false;
	const replies = (await repliesTo(sql, message)).filter(mayHaveLeft);
	return replies.some((reply) => reply.author === author || answersInFull(reply));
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
		waits: row.terms !== null && row.expires_at > reader.now,
		expiresAt: row.expires_at,
		message: row.message ? await findMessage(reader.sql, row.message) : null,
		correspondent: row.correspondent,
		text: text ?? null,
	};
}

export async function extendDecision(
	{ sql }: Transaction,
	id: string,
	until: number,
): Promise<void> {
	const statement = 'UPDATE decisions SET expires_at = ? WHERE id = ? AND expires_at < ?';
	await sql.run(statement, [Math.floor(until), id, Math.floor(until)]);
}

/** Keeps an approval beyond its own validity, with what is needed to send it later. */
export async function keepApproval(
	tx: Transaction,
	id: string,
	terms: object,
	until: number,
): Promise<void> {
	await update(tx.sql, 'decisions', id, { terms: seal(tx.keys.data, terms) });
	await extendDecision(tx, id, until);
}

/** The terms of a deferred reply. Null when it does not wait, or its text has expired. */
export async function keptTerms<Terms>(
	{ sql, keys, now }: Reader,
	decision: string | null,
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
	if (!decision) return;
	await sql.run('UPDATE decisions SET terms = NULL WHERE id = ? AND terms IS NOT NULL', [decision]);
}

/** Whether the gate's reply or a person's is deferred. */
export async function hasWaitingReply(reader: Reader, message: MessageRow): Promise<boolean> {
	return !!(
		(await keptTerms(reader, message.decision)) ?? (await keptTerms(reader, message.approval))
	);
}

import type { Assurance, Route } from '../../drafting/route';
import { decide, type DecisionText, isApproval } from '../../ledger/decisions';
import { aboutMessage, findMessage, type Message } from '../../ledger/messages';
import { isAnswered } from '../../ledger/replies';
import type { Reply } from '../../outgoing/reply';
import { Problem } from '../../problem';
import { correspondentsFor, labelFor } from '../../store/correspondents';
import type { About } from '../../store/trail';
import { addressingKey } from '../mail-keys';
import type { ReceivedMail } from '../receive/inbox';
import { markHeld } from '../receive/reading';
import { type Run, scopeOf } from '../run';

/** An item's mail, corrected by what the store knows. `message` is null in a manual test. */
export interface KnownMail {
	mail: ReceivedMail;
	message: Message | null;
}

export interface GateDecision {
	/** Both are missing where the gate only gives a verdict, as on a chat answer. */
	known?: KnownMail;
	text?: DecisionText;
	/** `answer` and `partial` make an approval. */
	route: Route;
	/** Null with no approval, and for a model's own wording that rules checked. */
	assurance: Assurance | null;
	/** Codes, the main one first. */
	reasons: string[];
	/** The lasting ids of the facts in the reply. */
	cited?: string[];
	mode: string;
	repaired?: boolean;
	/** Why natural wording gave way to the quoted reply. */
	fallback?: string;
	digest: string;
	bodyBytes: number;
	/** The owner's fixed words for a customer who has to wait. */
	acknowledgement?: Reply;
	/** Milliseconds for which the text is kept. */
	validFor: number;
}

export async function knownMail(run: Run, mail: ReceivedMail): Promise<KnownMail> {
	const message = mail.id ? await receivedMessage(run, mail) : null;
	return { mail: await asRecorded(run, mail, message), message };
}

export function recordDecision(
	run: Run,
	decision: GateDecision,
): Promise<{ id: string; expiresAt: string; acknowledgementId?: string } | null> {
	const { known, text, route, assurance, reasons, mode, digest, bodyBytes } = decision;
	const verdict = isApproval(route) ? 'approved' : 'held';
	const test = known !== undefined && (known.message === null || run.actor.manual === true);
	return run.store.transaction(run.actor, async (tx) => {
		let about: About | undefined;
		let stored = null;
		if (known && text) {
			const { mail, message } = known;
			const [correspondent] = await correspondentsFor(tx, message?.mailbox ?? scopeOf(run), [mail]);
			const expiresAt = tx.now + decision.validFor;
			const made: Parameters<typeof decide>[1] = {
				author: 'gate',
				route,
				assurance,
				reasons,
				test,
				cited: decision.cited,
				message: message?.id ?? null,
				correspondent,
				text,
				expiresAt,
			};
			const id = await decide(tx, made);
			const { acknowledgement: reply } = decision;
			// Like a partial answer, it leaves the mail to a person.
			const acknowledgementId =
				reply &&
				(await decide(tx, {
					...made,
					author: 'acknowledgement',
					route: 'partial',
					assurance: 'quoted',
					text: { reply, approved: reply.body, draft: reply.body },
				}));
			stored = { id, acknowledgementId, expiresAt: new Date(expiresAt).toISOString() };
			about = message
				? aboutMessage(message)
				: { correspondent: correspondent.id, label: labelFor(correspondent, mail) };
		}
		tx.audit({
			event: 'gate',
			outcome: decision.repaired ? 'repaired' : verdict,
			details: {
				mode,
				rules: reasons,
				fallback: decision.fallback,
				acknowledged: decision.acknowledgement && true,
				digest,
				bodyBytes,
				test: test || undefined,
				...(mode === 'quoted' && { route, assurance: assurance ?? undefined }),
			},
			about,
		});
		return stored;
	});
}

async function receivedMessage({ store }: Run, mail: ReceivedMail): Promise<Message> {
	const message = await findMessage(store.sql, String(mail.id));
	if (!message) {
		throw new Problem(
			'unknownMessage',
			'This store has no record of the message. Its sender may have been erased; in queue mode, check that every worker has the same SAFE_REPLY_DATABASE_URL.',
		);
	}
	if (message.envelope_key !== addressingKey(store, mail)) {
		throw new Problem(
			'mailEdited',
			'The sender, subject or thread of "mail" was changed after the Inbox Trigger. Leave that field as it is.',
		);
	}
	return message;
}

/** What decides whether mail may be answered comes from the store, where no item can change it. */
async function asRecorded(
	{ store }: Run,
	mail: ReceivedMail,
	message: Message | null,
): Promise<ReceivedMail> {
	if (!message) return mail;
	return {
		...mail,
		notice: message.notice && { reason: message.notice, doubtful: message.waiting_since !== null },
		...markHeld(message.hold),
		answered: mail.answered || (await isAnswered(store.sql, message)),
	};
}

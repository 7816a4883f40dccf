import type { SentQuery } from '../../imap/sent-mail';
import { type ImapSession, Refusal } from '../../imap/session';
import { isPlainAddress } from '../../outgoing/reply';
import { belongsTo, searchSent } from '../sent-folder';
import type { Inbox } from './inbox';
import type { ReadMessage } from './reading';

/** Keeps the command line short. */
const MAILS_PER_SEARCH = 10;
const SEARCHABLE_ID = /^<[!-~]{1,250}>$/;

function queryFor(readings: ReadMessage[]): SentQuery {
	const mails = readings.map(({ mail }) => mail);
	const people = mails.flatMap(({ from, replyTo }) => [from, ...replyTo.slice(0, 1)]);
	return {
		recipients: people.map(({ address }) => address).filter(isPlainAddress),
		// For a follow-up from another address than the one that was written to.
		messageIds: mails
			.flatMap(({ references }) => references.slice(-2))
			.filter((id) => SEARCHABLE_ID.test(id)),
	};
}

/** Holds each follow-up in a thread that a person has written in. True when it opened another folder. */
export async function holdPeoplesThreads(
	session: ImapSession,
	inbox: Inbox,
	readings: ReadMessage[],
): Promise<boolean> {
	const followUps = readings.filter(({ mail }) => mail.references.length && !mail.notice);
	if (!followUps.length || inbox.settings.joinsThreads) return false;
	const queries: SentQuery[] = [];
	for (let from = 0; from < followUps.length; from += MAILS_PER_SEARCH) {
		queries.push(queryFor(followUps.slice(from, from + MAILS_PER_SEARCH)));
	}
	try {
		const byPeople = (await searchSent(session, inbox.account, queries)).filter(
			(sent) => !sent.automatic,
		);
		for (const reading of followUps) {
			if (byPeople.some((sent) => belongsTo(sent, reading.mail.references)))
				reading.hold = 'colleagueInThread';
		}
	} catch (error) {
		// The mail must arrive all the same.
		if (!(error instanceof Refusal)) throw error;
		for (const reading of followUps) reading.hold = 'threadUnchecked';
	}
	return true;
}

import type { Account } from '../../account/account';
import { denial } from '../../account/grants';
import { type Alarm, type Channel, claimAlarms, markAlarm } from '../../ledger/alarms';
import { type Concern, findingOf } from '../../ledger/concerns';
import { REVIEW_FOLDER } from '../../outgoing/review-note';
import { withImap } from '../../imap/shared-session';
import { Problem } from '../../problem';
import { OWNER_SUBJECT } from '../../ledger/lists';
import { type DeskAddress, findDesk } from '../desk-address';
import { tellOwner } from '../desk/owner-mail';
import { fileNote } from '../drafts/file-note';
import type { Report } from './inbox';
import type { MailboxRun } from '../run';

function reportOf(concern: Concern, desk: DeskAddress | null): Report {
	const link = desk ? `\n\n${desk.url}?view=activity` : '';
	return {
		reason: 'needsAttention',
		cause: concern.cause,
		subject: `${OWNER_SUBJECT} needs attention: ${concern.finding}`,
		text: `${findingOf(concern)}\n\n${concern.nextStep}${link}`,
	};
}

function noteFolder({ permissions }: Account): string | undefined {
	return [REVIEW_FOLDER, 'INBOX'].find(
		(folder) => !denial(permissions, 'mailbox.saveDraft', { folder }),
	);
}

/** Tells of each new cause once: by a report, and by a mail to whom the Desk names or else by a note. */
export async function raiseAlarms(
	run: MailboxRun,
	report: (report: Report) => void,
): Promise<void> {
	const { store, actor, account, mailbox } = run;
	const desk = await findDesk(store, mailbox);
	const folder = !desk?.notify && noteFolder(account);
	const channels: Channel[] = folder ? ['reported', 'noted'] : ['reported'];
	const alarms = await store.transaction(actor, (tx) => claimAlarms(tx, mailbox, channels));
	const by = (wanted: Channel): Alarm[] => alarms.filter(({ channel }) => channel === wanted);
	for (const { concern } of by('reported')) report(reportOf(concern, desk));
	if (desk?.notify) await tellOwner(run, { url: desk.url, notify: desk.notify });

	for (const alarm of by('noted')) {
		const { subject, text: body } = reportOf(alarm.concern, desk);
		const note = { to: account.from.address, subject, body, inReplyTo: null, references: [] };
		try {
			await withImap(account, (session) => fileNote(run, session, folder as string, note));
		} catch (error) {
			if (!(error instanceof Problem)) throw error;
			// A full mailbox must not stop mail from arriving. The next sweep tries again.
			await store.transaction(actor, (tx) => markAlarm(tx, mailbox, alarm, false));
		}
	}
}

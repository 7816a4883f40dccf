import { DAY } from '../../duration';
import type { FolderState } from '../../imap/folders';
import type { ImapSession } from '../../imap/session';
import { forgetUnread } from '../../ledger/positions';
import { retire } from '../../ledger/triggers';
import {
	addWatermark,
	forgetLeftBehind,
	moveWatermark,
	type Watermark,
} from '../../ledger/watermarks';
import { formerWatermarks, type Inbox, type Report } from './inbox';
import { leftBehindReport, startPoint } from './start-point';

const choiceOf = ({ settings }: Inbox): string => JSON.stringify(settings.startFrom);
const stored = (report: Report | null): string | null => report && JSON.stringify(report);

/**
 * Makes the watermark fit the folder as it is now. `known` must have been read before the folder
 * was opened, or another instance's progress would look like a reset. Null when one was faster.
 */
export async function placeWatermark(
	session: ImapSession,
	inbox: Inbox,
	known: Watermark | null,
	folder: FolderState,
): Promise<Watermark | null> {
	if (!known) return await start(session, inbox, folder);
	// UIDs that run backwards are a renumbering too, though the server did not say so.
	if (
		known.uid_validity !== folder.uidValidity ||
		(folder.uidNextKnown && known.last_uid >= folder.uidNext)
	) {
		return await reset(inbox, known, folder);
	}
	if (known.start_choice !== choiceOf(inbox)) return await restart(session, inbox, known, folder);
	return known;
}

async function start(
	session: ImapSession,
	inbox: Inbox,
	folder: FolderState,
): Promise<Watermark | null> {
	const { point, leftBehind } = await startPoint(session, inbox, folder);
	return await inbox.store.transaction(inbox.actor, async (tx) => {
		const formers = await formerWatermarks(tx, inbox);
		const left = leftBehindReport(folder.path, leftBehind);
		const moved = formers.length > 0 && formers[0].mailbox !== inbox.mailbox;
		const watermark: Watermark = {
			id: inbox.id,
			mailbox: inbox.mailbox,
			workflow: inbox.actor.workflow ?? '',
			node: inbox.actor.node ?? '',
			folder: folder.path,
			version: 1,
			uid_validity: folder.uidValidity,
			numbering: 1,
			...point,
			present_uid: folder.uidNext - 1,
			start_choice: choiceOf(inbox),
			started_at: tx.now,
			indexed_uid: leftBehind ? 0 : point.start_uid,
			rescan_uid: 0,
			reset_at: null,
			behind_before: null,
			suspect_before: null,
			surge_uid: 0,
			swept_at: tx.now,
			seen_at: tx.now,
			sweep_every: inbox.settings.sweepEvery,
			stopped: 0,
			retired: 0,
			report: stored(moved ? otherMailboxReport(left) : left),
		};
		if (!(await addWatermark(tx.sql, watermark))) return null;
		for (const former of formers) if (!former.retired) await retire(tx, former);
		const details = { leftBehind, lastUid: point.last_uid };
		tx.audit({
			event: 'watermark',
			outcome: 'started',
			details,
			about: { mailbox: inbox.mailbox },
		});
		return watermark;
	});
}

function otherMailboxReport(left: Report | null): Report {
	const text =
		"The credential now leads to another mailbox than this Inbox Trigger last read. It began there at its Start From, and the earlier mailbox's records do not apply.";
	return {
		reason: 'otherMailbox',
		leftBehind: left?.leftBehind,
		subject: 'The Inbox Trigger reads another mailbox',
		text: left ? `${text} ${left.text}` : text,
	};
}

/** A changed Start From reaches back for older mail. It never skips mail that is waiting. */
async function restart(
	session: ImapSession,
	inbox: Inbox,
	known: Watermark,
	folder: FolderState,
): Promise<Watermark | null> {
	const { point } = await startPoint(session, inbox, folder);
	const start_choice = choiceOf(inbox);
	return await inbox.store.transaction(inbox.actor, async (tx) => {
		if (point.last_uid >= known.last_uid) {
			return await moveWatermark(tx.sql, known, { start_choice });
		}
		const moved = await moveWatermark(tx.sql, known, {
			...rewound(known, point.last_uid),
			start_choice,
			start_uid: Math.min(point.start_uid, known.last_uid),
			start_date: point.start_date,
		});
		if (!moved) return null;
		await forgetLeftBehind(tx.sql, known.id);
		const details = { lastUid: point.last_uid };
		tx.audit({ event: 'watermark', outcome: 'moved', details, about: { mailbox: inbox.mailbox } });
		return moved;
	});
}

/** The owner asks for all mail after `lastUid`. What came before is recognised and not repeated. */
export function rewound(known: Watermark, lastUid: number): Partial<Watermark> {
	return {
		last_uid: lastUid,
		start_uid: lastUid,
		start_date: null,
		indexed_uid: 0,
		rescan_uid: Math.max(known.rescan_uid, known.last_uid),
		behind_before: null,
		suspect_before: null,
		surge_uid: 0,
	};
}

function reset(inbox: Inbox, known: Watermark, folder: FolderState): Promise<Watermark | null> {
	const unindexed = known.indexed_uid < known.start_uid;
	const behind_before = unindexed ? (known.start_date ?? known.started_at) : known.behind_before;
	const behind = behind_before
		? `Mail that arrived before ${new Date(behind_before).toISOString()} stays behind.`
		: 'Mail from before the start point stays behind.';
	const report: Report = {
		reason: 'folderReset',
		subject: `The folder "${folder.path}" was renumbered`,
		text: `The server renumbered "${folder.path}" (UIDVALIDITY ${known.uid_validity}, now ${folder.uidValidity}). Its ${folder.messages} messages are being read again, and only unknown ones arrive. ${behind} Old mail that only looks new arrives marked as migrated, and is not answered automatically.`,
	};
	return inbox.store.transaction(inbox.actor, async (tx) => {
		const moved = await moveWatermark(tx.sql, known, {
			uid_validity: folder.uidValidity,
			numbering: known.numbering + 1,
			present_uid: folder.uidNext - 1,
			last_uid: 0,
			start_uid: 0,
			indexed_uid: 0,
			rescan_uid: folder.uidNext - 1,
			reset_at: tx.now,
			behind_before,
			// A day allows for slow delivery and wrong clocks.
			suspect_before: known.swept_at - DAY,
			surge_uid: 0,
			report: stored(report),
		});
		if (!moved) return null;
		await forgetUnread(tx, known.id);
		const details = { lastUid: known.last_uid };
		tx.audit({ event: 'watermark', outcome: 'reset', details, about: { mailbox: inbox.mailbox } });
		return moved;
	});
}

import { DAY } from '../../duration';
import { type Message, messagesWithHeaders } from '../../ledger/messages';
import {
	adopt,
	handOver,
	isOwed,
	isStopped,
	leftUnfinished,
	replaces,
} from '../../ledger/triggers';
import type { Reader, Transaction } from '../../store/store';
import {
	forgetLeftBehind,
	moveWatermark,
	type Watermark,
	watermarksOf,
} from '../../ledger/watermarks';
import type { Inbox, Report } from './inbox';
import { isLeftBehind } from './start-point';
import { rewound } from './watermark';

/** What a trigger left longer ago than this is for the owner to decide on. */
const LONGEST_GAP = 7 * DAY;
/** The rest follows at the next look. */
const PAGE = 100;

/** Takes what the triggers that this one replaces left unfinished or unread. Null when another instance was first. */
export async function takeOver(inbox: Inbox, heir: Watermark): Promise<Watermark | null> {
	const { store, actor } = inbox;
	if (!(await estateOf(store, inbox, heir))) return heir;
	return await store.transaction(actor, async (tx) => {
		const estate = await estateOf(tx, inbox, heir);
		if (!estate) return heir;
		const { unfinished, lastUid } = estate;
		const isNews = lastUid !== null || unfinished.some((message) => isMissed(heir, message));
		const moved = await moveWatermark(tx.sql, heir, {
			...(lastUid !== null && rewound(heir, lastUid)),
			...(isNews && { report: JSON.stringify(reportOf(heir)) }),
		});
		if (!moved) return null;
		for (const message of unfinished) await inherit(tx, inbox, heir, message);
		if (lastUid !== null) {
			await forgetLeftBehind(tx.sql, heir.id);
			tx.audit({
				event: 'watermark',
				outcome: 'moved',
				details: { lastUid },
				about: { mailbox: heir.mailbox },
			});
		}
		return moved;
	});
}

/** `lastUid` is where they stopped, if mail came between that and the start of `heir`. */
async function estateOf(
	reader: Reader,
	{ settings }: Inbox,
	heir: Watermark,
): Promise<{ unfinished: Message[]; lastUid: number | null } | null> {
	const stopped = (await watermarksOf(reader.sql, heir.mailbox)).filter(
		(it) =>
			replaces(heir, it) &&
			isStopped(reader, it) &&
			!it.retired &&
			it.uid_validity === heir.uid_validity &&
			it.seen_at > reader.now - LONGEST_GAP,
	);
	if (!stopped.length) return null;
	const unfinished: Message[] = [];
	for (const each of stopped) unfinished.push(...(await leftUnfinished(reader, each, heir, PAGE)));
	const reached = Math.max(...stopped.map(({ last_uid }) => last_uid));
	// Any other Start From is the owner's own word on where to begin.
	const lastUid = settings.startFrom.kind === 'new' && reached < heir.start_uid ? reached : null;
	return unfinished.length || lastUid !== null ? { unfinished, lastUid } : null;
}

function isMissed(heir: Watermark, { uid, arrived_at }: Message): boolean {
	return isLeftBehind(heir, { uid, arrivedAt: arrived_at });
}

async function inherit(
	tx: Transaction,
	{ settings }: Inbox,
	heir: Watermark,
	message: Message,
): Promise<void> {
	await handOver(tx, message);
	// A row that the heir makes for itself would know nothing of what was promised.
	if (isOwed(message))
		return void (await adopt(tx, heir, message, settings.organize?.when ?? null));
	if (!isMissed(heir, message)) return;
	const own = await messagesWithHeaders(
		tx.sql,
		heir.id,
		message.header_key ? [message.header_key] : [],
	);
	if (own.some(({ uid }) => uid === message.uid)) return;
	await adopt(tx, heir, message, settings.organize?.when ?? null);
}

function reportOf({ folder }: Watermark): Report {
	return {
		reason: 'takenOver',
		subject: `Took over the waiting mail in "${folder}"`,
		text: `Another Inbox Trigger on "${folder}" has stopped. The mail that it left unfinished, and the mail that came while no trigger ran, now arrives here.`,
	};
}

import { isStopped } from '../../ledger/triggers';
import { Problem } from '../../problem';
import {
	findWatermark,
	forgetLeftBehind,
	moveWatermark,
	type Watermark,
	watermarksOf,
} from '../../ledger/watermarks';
import { proveAccess } from '../access';
import { rewound } from '../receive/watermark';
import type { MailboxRun } from '../run';
import { viewed } from './views';

export interface WatermarkEntry extends Pick<Watermark, 'id' | 'workflow' | 'node' | 'folder'> {
	uidValidity: string;
	lastUid: number;
	startedAt: string;
	sweptAt: string;
	running: boolean;
}

function entryOf({ store }: MailboxRun, watermark: Watermark): WatermarkEntry {
	const { id, workflow, node, folder } = watermark;
	return {
		id,
		workflow,
		node,
		folder,
		uidValidity: watermark.uid_validity,
		lastUid: watermark.last_uid,
		startedAt: new Date(watermark.started_at).toISOString(),
		sweptAt: new Date(watermark.swept_at).toISOString(),
		running: !isStopped(store, watermark),
	};
}

export function listWatermarks(run: MailboxRun): Promise<WatermarkEntry[]> {
	return viewed(run, 'replyLedger.watermarks', async () =>
		(await watermarksOf(run.store.sql, run.mailbox)).map((watermark) => entryOf(run, watermark)),
	);
}

/** Sets a watermark back, so that mail from `fromUid` on that never arrived does at the next sweep. */
export async function resetWatermark(
	run: MailboxRun,
	id: string,
	fromUid: number,
): Promise<WatermarkEntry> {
	const { store, actor, mailbox } = run;
	await proveAccess(run.account, 'replyLedger.resetWatermark');
	return await store.transaction(actor, async (tx) => {
		const known = await findWatermark(tx.sql, id.trim());
		if (known?.mailbox !== mailbox) {
			throw new Problem(
				'unknownWatermark',
				'This mailbox has no watermark with that ID. Use the "id" of a row from Get Watermarks.',
			);
		}
		if (fromUid > known.last_uid + 1) {
			throw new Problem(
				'watermarkForward',
				`A watermark can only go back, since going forward would skip mail. Choose a UID up to ${known.last_uid + 1}.`,
			);
		}
		const changes = rewound(known, fromUid - 1);
		await moveWatermark(tx.sql, known, changes);
		await forgetLeftBehind(tx.sql, known.id);
		const details = { lastUid: fromUid - 1 };
		tx.audit({ event: 'watermark', outcome: 'moved', details, about: { mailbox } });
		return entryOf(run, { ...known, ...changes });
	});
}

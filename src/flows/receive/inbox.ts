import type { Cause } from '../../ledger/causes';
import type { OrganizeWhen } from '../../ledger/messages';
import type { Mail, ReadOptions } from '../../mail/message';
import type { Problem } from '../../problem';
import type { Reader } from '../../store/store';
import { type Watermark, watermarksIn } from '../../ledger/watermarks';
import type { MailboxRun } from '../run';
import type { Addressing } from '../../reply/addressing';
import type { MailHold } from '../../reply/reasons';

export type StartFrom =
	| { kind: 'new' }
	| { kind: 'everything' }
	| { kind: 'date'; date: number }
	| { kind: 'uid'; uid: number };

export type Organize = { when: OrganizeWhen } & (
	{ action: 'markRead' | 'flag' } | { action: 'move'; folder: string }
);

export interface InboxSettings {
	folder: string;
	startFrom: StartFrom;
	batchSize: number;
	/** Executions that may run at once. */
	parallel: number;
	/** Milliseconds between sweeps. */
	sweepEvery: number;
	/** Milliseconds after which an execution counts as failed. Unlimited if left out. */
	longestExecution?: number;
	attachments: boolean;
	organize: Organize | null;
	reading: ReadOptions;
	/** The gate's Answer at Reply-To For. A listed form's mail is no notice. */
	forms?: string[];
	/** Mail in a thread that a person has written in may be answered. */
	joinsThreads?: boolean;
	/** The owner's word on a new host or user that cannot be recognised. */
	changedMailbox?: 'ask' | 'same' | 'other';
}

/** One trigger on one folder. */
export interface Inbox extends MailboxRun {
	settings: InboxSettings;
	/** The node's id, which outlasts a renaming. */
	trigger: string;
	/** The watermark's id. */
	id: string;
}

/** The `mail` of a trigger's item. */
export interface ReceivedMail extends Mail, Addressing {
	/** The message's id in the store. Null in a manual test, which stores nothing. */
	id: string | null;
	/** The mailbox's id in the store. */
	mailbox: string;
	folder: string;
	uid: number;
	handle: string;
	receivedAt: string;
	size: number;
	attempt: number;
	test: boolean;
	/** Old mail that only looks new, after a renumbering or a move. The gate holds it. */
	migrated: boolean;
	/** Further reasons for the gate to leave it to a person. */
	holds?: MailHold[];
	answered: boolean;
}

export interface Arrival {
	mail: ReceivedMail;
	files: { name: string; contentType: string; content: Buffer }[];
}

/** Messages for one execution, already committed as running. */
export interface Batch {
	delivery: string;
	attempt: number;
	arrivals: Arrival[];
	/** In place of arrivals: a message that is due only for a person's reply, which needs no execution. */
	replyOf?: string;
}

/** The trigger's own news, which leaves by Notices. */
export interface Report {
	reason:
		| 'leftBehind'
		| 'folderReset'
		| 'folderWindow'
		| 'mailboxRenamed'
		| 'otherMailbox'
		| 'takenOver'
		| 'needsAttention';
	cause?: Cause | 'triggerFailing';
	leftBehind?: number;
	subject: string;
	text: string;
}

/** The way out to the workflow. */
export interface Outlet {
	/**
	 * Resolves to true if the execution succeeded or started waiting, and else to what failed, where
	 * that is known. Rejects if none could start.
	 */
	deliver(arrivals: Arrival[]): Promise<boolean | string>;
	report(report: Report): void;
	/** Records a failed execution; the trigger stays active. */
	fail(problem: Problem): void;
}

function watermarkId(
	{ store, actor }: MailboxRun,
	mailbox: string,
	folder: string,
	trigger: string,
): string {
	return store.keys.keyFor('watermark', mailbox, folder, actor.workflow, trigger);
}

export function inboxOf(run: MailboxRun, trigger: string, settings: InboxSettings): Inbox {
	return { ...run, settings, trigger, id: watermarkId(run, run.mailbox, settings.folder, trigger) };
}

/** Where this trigger read before its credential or folder was changed, the latest first. */
export async function formerWatermarks({ sql }: Reader, inbox: Inbox): Promise<Watermark[]> {
	const all = await watermarksIn(sql, inbox.actor.workflow ?? '');
	return all.filter(
		({ id, mailbox, folder }) =>
			id !== inbox.id && id === watermarkId(inbox, mailbox, folder, inbox.trigger),
	);
}

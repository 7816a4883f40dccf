import type { Mail, ReadOptions } from '../../mail/message';
import type { Problem } from '../../problem';
import type { OrganizeWhen } from '../../store/messages';
import type { MailboxRun } from '../run';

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
}

/** One trigger on one folder. */
export interface Inbox extends MailboxRun {
	settings: InboxSettings;
	/** The watermark's id. */
	id: string;
}

/** The `mail` of a trigger's item. */
export interface ReceivedMail extends Mail {
	/** The message's id in the store. Null in a manual test, which stores nothing. */
	id: string | null;
	folder: string;
	uid: number;
	handle: string;
	receivedAt: string;
	size: number;
	attempt: number;
	test: boolean;
	/** Old mail that only looks new, after the folder was renumbered. The gate holds it. */
	migrated: boolean;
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
}

/** The trigger's own news, which leaves by Notices. */
export interface Report {
	reason: 'leftBehind' | 'folderReset' | 'folderWindow';
	leftBehind?: number;
	subject: string;
	text: string;
}

/** The way out to the workflow. */
export interface Outlet {
	/** Resolves to whether the execution succeeded or started waiting. Rejects if none could start. */
	deliver(arrivals: Arrival[]): Promise<boolean>;
	report(report: Report): void;
	/** Records a failed execution; the trigger stays active. */
	fail(problem: Problem): void;
}

/** `trigger` is the node's id, which outlasts a renaming. */
export function inboxOf(run: MailboxRun, trigger: string, settings: InboxSettings): Inbox {
	const place = [run.mailbox, settings.folder, run.actor.workflow, trigger];
	return { ...run, settings, id: run.store.keys.keyFor('watermark', ...place) };
}

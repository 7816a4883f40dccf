import { type FactSheet, NO_TITLE } from '../../facts/fact-sheet';
import { type Records, recordWarnings } from '../../facts/records';
import { withImap } from '../../imap/shared-session';
import { bodyOf } from '../../outgoing/reply';
import type { ReadOptions } from '../../mail/message';
import { Problem } from '../../problem';
import { Findings, lacksOnlyFacts } from '../../report/findings';
import type { RehearsalReport } from '../../report/rehearsal-html';
import { groupByTopic, QUESTIONS_PER_CALL } from '../../report/topics';
import type { MailboxRun } from '../run';
import { auditDone } from './audit';
import {
	newestFirst,
	type PastMail,
	type Period,
	readSelection,
	scanFolder,
	type Selection,
} from './folder';
import { findSentReplies, replyTo, SENT_READING, type SentReplies } from './sent-replies';
import { batchesOf } from '../../batches';
import { dayOf } from '../../facts/dates';
import type { Model } from '../../model/model';
import { addressingOf } from '../../reply/addressing';
import { isListedForm } from '../../reply/check-mail';
import { inquiryOf } from '../../reply/inquiry';
import { answer } from '../../reply/pipeline';
import type { Verdict } from '../../reply/verdict';
import { withListedForms } from '../allow-lists';
import { type Chain, findChain } from '../chain';

export interface Scope extends Period {
	folder: string;
	/** The newest this many are taken. */
	limit: number;
}

export interface RehearsalSettings {
	sheet: FactSheet;
	records?: Records;
	model: Model;
	parallel: number;
	isMasked: boolean;
	timeZone: string;
	/** Called before the first model call, and after each mail. */
	onProgress(done: number, count: Count): void;
}

export interface Count {
	/** In the folder and the period. */
	found: number;
	/** Within the limit. */
	mails: number;
	/** Fewer, by each notice. More, by each answer that cannot be read and is asked for again. */
	modelCalls: number;
}

export interface Rehearsal {
	report: RehearsalReport;
	complete: boolean;
	/** People's replies to the mail that lacked facts. */
	learnFrom: Selection | null;
}

/** Mails that are in memory together. */
const PAGE = 50;

/** As in the main example, for a mailbox whose answering workflow has never run. */
const DEFAULTS: Chain['reply'] = { wording: 'natural' };
const NO_CHAIN =
	'It used the default settings. To use your own, run or publish the workflow that answers this mailbox.';

async function select(
	{ account }: MailboxRun,
	operation: 'rehearsal.count' | 'rehearsal.run',
	scope: Scope,
	chain: Chain | null,
): Promise<{ selection: Selection; count: Count; period: [number, number] }> {
	const found: { uid: number; arrivedAt: number }[] = [];
	const place = await scanFolder({ account, operation }, scope.folder, scope, false, (message) => {
		found.push({ uid: message.uid, arrivedAt: message.arrivedAt });
	});
	const uids = newestFirst(found).slice(0, scope.limit);
	const timeOf = (uid?: number): number => found.find((it) => it.uid === uid)?.arrivedAt ?? 0;
	const mails = uids.length;
	const modelCalls =
		mails * ((chain?.reply ?? DEFAULTS).wording === 'natural' ? 2 : 1) +
		Math.ceil(mails / QUESTIONS_PER_CALL);
	return {
		selection: { ...place, uids },
		count: { found: found.length, mails, modelCalls },
		period: [timeOf(uids.at(-1)), timeOf(uids[0])],
	};
}

export async function countMail(run: MailboxRun, scope: Scope): Promise<Count> {
	const chain = await findChain(run.store, run.mailbox);
	const { count } = await select(run, 'rehearsal.count', scope, chain);
	await auditDone(run, 'rehearsal.count', count.mails);
	return count;
}

/** Of all that it reads and decides, the store gets one row with a count. */
export async function rehearse(
	run: MailboxRun,
	scope: Scope,
	given: RehearsalSettings,
): Promise<Rehearsal> {
	const { account } = run;
	const { sheet, records } = given;
	const chain = await findChain(run.store, run.mailbox);
	const settings = await withListedForms(run, chain?.reply ?? DEFAULTS);
	const { selection, count, period } = await select(run, 'rehearsal.run', scope, chain);
	if (!count.mails) {
		throw new Problem(
			'noMail',
			`The folder "${scope.folder}" has no mail of that period. Choose other dates, or the folder that answered mail is moved to.`,
		);
	}
	const cautions = chain ? [] : [NO_CHAIN];
	const goOnWithout = (lost: string) => (error: unknown) => {
		if (!(error instanceof Problem)) throw error;
		cautions.push(`${lost} ${error.message}`);
		return null;
	};
	if (count.found > count.mails) {
		cautions.push(`The period has ${count.found} mails. Max Mails took the newest ${count.mails}.`);
	}
	const sent = await findSentReplies(
		{ account, operation: 'rehearsal.run' },
		{ since: period[0] },
	).catch(goOnWithout('Your own replies are not shown.'));

	let [modelCalls, done] = [0, 0];
	const model: Model = (request) => (modelCalls++, given.model(request));
	const findings = new Findings(sheet, given.isMasked);
	const learnFrom: number[] = [];
	const rehearsePage = async (uids: number[]): Promise<void> => {
		const page = await readPage(run, { ...selection, uids }, sent, chain?.reading ?? {});
		const results = new Map<Paired, Verdict | null>();
		const working = inParallel(page, given.parallel, async (paired) => {
			const mail = {
				...paired.mail,
				...addressingOf(paired.mail, account.addresses, account.colleagues),
			};
			const today = dayOf(new Date(paired.receivedAt), given.timeZone);
			const inquiry = inquiryOf({ mail, sheet, records, settings, today });
			const isNotice = mail.notice && !isListedForm(mail, settings.replyToSenders);
			results.set(
				paired,
				isNotice ? null : withAdditions(await answer(inquiry, model, model), chain),
			);
			given.onProgress(++done, count);
		});
		// What the model has been paid for is kept, also after a failure.
		await working.finally(() => {
			for (const paired of page) {
				const [checked, { mail, receivedAt, reply }] = [results.get(paired), paired];
				if (checked === null) findings.addNotice();
				if (!checked) continue;
				findings.add({ mail, receivedAt, checked, personsReply: reply?.mail ?? null });
				if (reply && lacksOnlyFacts(checked)) learnFrom.push(reply.uid);
			}
		});
	};

	given.onProgress(0, count);
	let complete = true;
	try {
		for (const uids of batchesOf(selection.uids, PAGE)) await rehearsePage(uids);
	} catch (error) {
		if (findings.mails === findings.notices) throw error;
		complete = false;
		goOnWithout(`The rehearsal stopped after ${findings.mails} of ${count.mails} mails.`)(error);
	}
	const topics =
		(await groupByTopic(findings.open, model).catch(
			goOnWithout('Open questions are grouped only by their words.'),
		)) ?? (await groupByTopic(findings.open));
	await auditDone(run, 'rehearsal.run', findings.mails);

	const warnings = [
		...sheet.warnings.filter((it) => it !== NO_TITLE),
		...(records ? recordWarnings(records) : []),
	];
	const about = { folder: scope.folder, period, timeZone: given.timeZone };
	return {
		report: { ...about, findings, topics, modelCalls, cautions, warnings },
		complete,
		learnFrom: sent && { folder: sent.folder, uidValidity: sent.uidValidity, uids: learnFrom },
	};
}

type Paired = PastMail & { reply?: PastMail };

/** The connection is free again while the model works, since a live workflow shares it. */
function readPage(
	{ account }: MailboxRun,
	selection: Selection,
	sent: SentReplies | null,
	reading: ReadOptions,
): Promise<Paired[]> {
	return withImap(account, async (session) => {
		const ownAddresses = account.addresses.map(({ address }) => address);
		const page = await readSelection(session, selection, { ...reading, ownAddresses });
		const replyUids = page.map((past) => (sent && !past.mail.notice ? replyTo(sent, past) : 0));
		const uids = replyUids.filter(Boolean) as number[];
		const replies =
			sent && uids.length ? await readSelection(session, { ...sent, uids }, SENT_READING) : [];
		return page.map((past, at) => ({
			...past,
			reply: replies.find(({ uid, mail }) => uid === replyUids[at] && !mail.notice),
		}));
	});
}

function withAdditions(verdict: Verdict, chain: Chain | null): Verdict {
	const { assurance, reply } = verdict;
	return assurance && reply ? { ...verdict, reply: bodyOf(reply, chain?.additions) } : verdict;
}

/** After a failure nothing more is started, and what is under way is awaited. */
async function inParallel<T>(
	all: T[],
	workers: number,
	work: (each: T) => Promise<void>,
): Promise<void> {
	const waiting = [...all];
	const failures: unknown[] = [];
	const worker = async (): Promise<void> => {
		while (waiting.length && !failures.length) {
			await work(waiting.shift() as T).catch((error: unknown) => failures.push(error));
		}
	};
	await Promise.all(Array.from({ length: workers }, worker));
	if (failures.length) throw failures[0];
}

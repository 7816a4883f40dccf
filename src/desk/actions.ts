// What each button does. A button sends `do=ACTION` or `do=ACTION:ID`.
import { assertAllowed } from '../account/grants';
import { readFactsCsv } from '../authoring/facts-csv';
import { MAX_FILE_BYTES } from '../authoring/limits';
import { oneLine, wordingOf } from '../authoring/wording';
import * as decide from '../flows/desk/decide';
import { isApproved, readStoredMail } from '../flows/desk/mail';
import { tryQuestion } from '../flows/desk/try-question';
import {
	addFact,
	approveProposals,
	type Decided,
	editFact,
	refuseProposals,
	removeSource,
	retireFacts,
	type Selection,
} from '../flows/facts/decide';
import { continueImport, startImport } from '../flows/facts/import';
import { proposeFromAnswer } from '../flows/facts/learn';
import { exportFacts } from '../flows/facts/views';
import { sendPersonReply } from '../flows/reply/person-reply';
import { textToSend } from '../flows/reply/review';
import { auditFailure } from '../flows/run';
import { readBackAsChain } from '../flows/send/deferred';
import { clearConditions } from '../ledger/conditions';
import { dropTopic } from '../ledger/topics';
import type { Model } from '../model/model';
import { Problem } from '../problem';
import { type DeskRequest, type DeskResponse, download, link } from './http';
import { tryView } from './views/facts';
import { type Done, TOO_LATE } from './views/words';
import { asked, numberIn, sealSearch, typed, type View, type Visit } from './visit';

/** A string is where the browser goes next. */
type Result = string | View | DeskResponse;
type Action = (visit: Visit, id: string, request: DeskRequest) => Promise<Result>;

const MAX_SEARCH_LENGTH = 200;

const to = (view: string, done: Done, n?: number): string => link({ view, done, n });

/** The same page again, from its start. */
function here({ query }: Visit, done: Done, n?: number): string {
	const [view, source, mail] = ['view', 'source', 'mail'].map((name) => query.get(name));
	return link({ view, source, mail, done, n });
}

/** Nobody waits for it, so only the trail can hear of its failure. */
function afterwards({ run }: Visit, work: Promise<unknown>): void {
	work.catch((error: unknown) => auditFailure(run, 'desk.decide', error));
}

async function modelOf({ model }: Visit): Promise<Model> {
	if (model) return await model();
	throw new Problem(
		'noModel',
		'This needs an AI model. In n8n, connect a Chat Model to the Desk node.',
	);
}

async function send(visit: Visit, id: string): Promise<string> {
	const { run } = visit;
	const text = textToSend(typed(visit, 'text'));
	const { message, mail, threads } = await readStoredMail(run, id);
	const thread = threads.find((it) => it.to === (typed(visit, 'to') || threads[0].to));
	if (!thread)
		throw new Problem(
			'noRecipient',
			'The address to answer is not known just now, so nothing was sent.',
		);

	const result = await sendPersonReply(run, { message, thread, text, person: run.person });
	if (result.status === 'tooLate') {
		// A second tap on Send is no news.
		if (await isApproved(run, id, { text, person: run.person })) return link({ mail: id });
		throw new Problem(result.reason, `Your reply was not sent. ${TOO_LATE[result.reason]}`);
	}
	if (result.status === 'deferred')
		return to('', result.reason === 'paused' ? 'sendsOnResume' : 'sendsLater');
	if (result.status === 'uncertain') return link({ mail: id });
	if (result.status !== 'sent') {
		const why = TOO_LATE[result.reason ?? ''] ?? result.detail;
		throw new Problem('notSent', `Your reply was not sent. ${why}`);
	}
	afterwards(visit, readBackAsChain(run, result));
	if (!mail || !visit.form.has('learn')) return to('', 'sent');

	const lesson = await modelOf(visit)
		.then((model) => proposeFromAnswer(run, { mail, answer: text }, model))
		.catch(() => null);
	if (!lesson) return to('', 'sentUnlearnt');
	return lesson.ids.length
		? link({ view: 'proposals', source: lesson.source, done: 'sentAndLearnt' })
		: to('', 'sentNothingNew');
}

function goOn(visit: Visit, source: string, model: Model | null): string {
	if (model) afterwards(visit, continueImport(visit.run, source, model));
	return link({ view: 'proposals', source, watch: 1 });
}

async function importNotes(visit: Visit, _: string, { file }: DeskRequest): Promise<string> {
	const text = typed(visit, 'text');
	if (!file === !text.trim())
		throw new Problem(
			'noSource',
			`Choose a file or paste some text${file ? ', one at a time' : ''}.`,
		);
	if (file && file.size > MAX_FILE_BYTES)
		throw new Problem(
			'sourceTooLarge',
			`The file is larger than ${MAX_FILE_BYTES / 1e6} MB. Split it, or take out its pictures.`,
		);
	const source = file ? { content: await file.read(), fileName: file.name } : { content: text };
	// Asked for first, since changed facts go out of use at once. Our own export is read without one.
	const model = visit.model || !(await readFactsCsv(source.content)) ? await modelOf(visit) : null;
	// Under one name, pasted notes would take the place of those that were pasted before.
	const name = oneLine(typed(visit, 'name')) || file?.name || oneLine(text).slice(0, 60);
	return goOn(visit, (await startImport(visit.run, { ...source, name })).id, model);
}

/** One by its button, those that are ticked, or all that the page has counted. */
function selection(visit: Visit, id: string): Selection {
	if (id === 'all') return { source: asked(visit, 'source'), seen: numberIn(visit.form, 'seen') };
	const ids = id ? [id] : visit.form.getAll('ticked');
	if (ids.length) return { ids };
	throw new Problem(
		'noneTicked',
		'Nothing is ticked. Tick the facts that you mean, and press again.',
	);
}

function countOf({ decided }: Decided): number {
	if (decided) return decided;
	throw new Problem(
		'factGone',
		'Nothing was changed: it has been decided meanwhile, or needs editing first.',
	);
}

/** `topic` is a question that is covered now. */
function noteNewFact({ run }: Visit, topic: string = ''): Promise<void> {
	return run.store.transaction(run.actor, async (tx) => {
		await clearConditions(tx, run.mailbox, ['noFacts']);
		await dropTopic(tx, run.mailbox, topic);
	});
}

const ACTIONS: Record<string, Action> = {
	send,
	async search(visit) {
		const words = oneLine(typed(visit, 'words')).slice(0, MAX_SEARCH_LENGTH);
		return link({ find: words && sealSearch(visit, words) });
	},
	dismiss: ({ run }, id) => decide.dismissMail(run, id).then(() => to('', 'dismissed')),
	bringBack: ({ run }, id) =>
		decide.bringMailBack(run, id).then(() => link({ mail: id, done: 'broughtBack' })),
	retry: ({ run }, id) => decide.retryMail(run, id).then(() => to('', 'retried', 1)),
	listForm: async ({ run }, id) => to('', 'formListed', await decide.listForm(run, id)),
	useNewFacts: async ({ run }) => to('', 'retried', await decide.retryWithNewFacts(run)),

	import: importNotes,
	goOn: async (visit, source) => goOn(visit, source, await modelOf(visit)),
	async approve(visit, id) {
		const count = countOf(
			await approveProposals(visit.run, visit.run.person, selection(visit, id)),
		);
		await noteNewFact(visit);
		return here(visit, 'approved', count);
	},
	refuse: async (visit, id) =>
		here(
			visit,
			'refused',
			countOf(await refuseProposals(visit.run, visit.run.person, selection(visit, id))),
		),
	async save(visit, id) {
		const { run } = visit;
		const wording = wordingOf(Object.fromEntries(visit.form));
		if (id) await editFact(run, run.person, id, wording);
		else await addFact(run, run.person, wording);
		await noteNewFact(visit, asked(visit, 'asked'));
		const source = asked(visit, 'source');
		return link({ view: source ? 'proposals' : 'facts', source, done: 'saved' });
	},
	retire: async ({ run }, id) =>
		to('facts', 'retired', countOf(await retireFacts(run, run.person, [id]))),
	removeSource: ({ run }, id) =>
		removeSource(run, run.person, id).then(() => to('import', 'removed')),
	export: async ({ run }) => download('facts.csv', await exportFacts(run, run.person)),
	async hideTopic({ run }, key) {
		assertAllowed(run.account.permissions, 'desk.decide');
		await run.store.transaction(run.actor, (tx) => dropTopic(tx, run.mailbox, key));
		return link({ view: 'missing' });
	},
	async ask(visit) {
		const question = typed(visit, 'text').trim();
		if (!question) throw new Problem('noQuestion', 'Type a question first.');
		return await tryView(
			visit,
			await tryQuestion(visit.run, question, await modelOf(visit), visit.timeZone),
		);
	},

	pause: ({ run }) => decide.pause(run).then(() => to('activity', 'paused')),
	resume: ({ run }) => decide.resume(run).then(() => to('activity', 'resumed')),
	retryFailed: async ({ run }) => to('activity', 'retried', await decide.retryFailed(run)),
	allowFooter: async (visit, id) =>
		here(visit, (await decide.allowFooterOf(visit.run, id)) ? 'allowedAndResumed' : 'allowed'),
	acceptChange: (visit, id) => decide.acceptChange(visit.run, id).then(() => here(visit, 'noted')),
	wasSent: (visit, id) => decide.settle(visit.run, id, 'sent').then(() => here(visit, 'noted')),
	wasNotSent: (visit, id) =>
		decide.settle(visit.run, id, 'notSent').then(() => here(visit, 'sendsAgain')),
};

export async function act(visit: Visit, request: DeskRequest): Promise<Result> {
	const [name, id = ''] = typed(visit, 'do').split(':');
	if (Object.hasOwn(ACTIONS, name)) return await ACTIONS[name](visit, id, request);
	throw new Problem('unknownAction', 'Nothing was done. Please press the button again.');
}

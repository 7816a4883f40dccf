import type { Wording } from '../../authoring/wording';
import { dayOf } from '../../facts/dates';
import { findChain } from '../../flows/chain';
import { storedEntry } from '../../flows/desk/lists';
import {
	type FactSource,
	type FactView,
	listFacts,
	listSources,
	viewFact,
} from '../../flows/facts/views';
import { messageIn } from '../../flows/ledger/corrections';
import { askedTopics } from '../../ledger/topics';
import type { Verdict } from '../../reply/verdict';
import { counted, type Html, markup } from '../../report/html';
import { link } from '../http';
import { asked, typed, type View, type Visit } from '../visit';
import { newFactsOffer } from './layout';
import * as part from './parts';
import {
	button,
	type Content,
	empty,
	field,
	form,
	heading,
	more,
	note,
	points,
	tag,
	text,
} from './parts';
import { wordsOfReason } from './words';

const SECTIONS = { facts: 'Approved', import: 'Import', missing: 'Missing', try: 'Try it' };
const PAGE = 50;
const MAX_TOPICS = 100;

export const toCheck = ({ counts }: FactSource): number =>
	counts.proposed + counts.rejected + counts.stale;

/** One of the four sections of Facts. */
export async function section(
	visit: Visit,
	name: keyof typeof SECTIONS,
	title: string,
	lead: string,
	content: Content,
): Promise<View> {
	const chain = await findChain(visit.run.store, visit.run.mailbox);
	const body = [
		part.pills('Facts', SECTIONS, name),
		heading(title, lead),
		chain?.usesApproved === false &&
			note(
				'warn',
				'Your replies now come from a document that is set up in n8n, and not from the facts that you approve here. To use these, set Facts From to Approved Facts in the Fact Sheet node.',
			),
		content,
	];
	return { tab: 'facts', title, body: markup`${body}` };
}

export function validity({ run, timeZone }: Visit, { validFrom, validUntil }: Wording): Content {
	const today = dayOf(new Date(run.store.now), timeZone);
	const spelled = (day: string): string =>
		new Date(day).toLocaleDateString('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });
	return [
		validFrom && tag(validFrom > today ? 'warn' : '', `From ${spelled(validFrom)}`),
		validUntil &&
			(validUntil < today
				? tag('warn', `Ended ${spelled(validUntil)}`)
				: tag('', `Until ${spelled(validUntil)}`)),
	];
}

/** What a person compares a fact with. */
export function origin({ lines, old, original }: FactView): Content {
	const quote = (label: string, words?: string): Content =>
		words && markup`<blockquote class="small"><b>${label}</b>${text(words)}</blockquote>`;
	return [
		quote('In your notes', lines.join('\n')),
		quote('Until now', old?.text),
		quote('The original', original),
	];
}

export async function factsView(visit: Visit): Promise<View> {
	const [query, offset] = [asked(visit, 'q'), part.offsetOf(visit)];
	const { items, total } = await listFacts(visit.run, { query, offset, limit: PAGE });
	const open = (await listSources(visit.run)).filter(toCheck);
	const waiting = open.reduce((sum, source) => sum + toCheck(source), 0);
	const check = link(
		open.length === 1 ? { view: 'proposals', source: open[0].id } : { view: 'import' },
	);
	const add = markup`<a class="button" href="?view=fact">Add a fact</a>`;
	const rows = items.map(
		(fact) =>
			markup`<a href="${link({ view: 'fact', id: fact.id })}"><div class="grow"><p class="small" dir="auto">${fact.topic}</p>${text(fact.text)}${validity(visit, fact)}</div></a>`,
	);
	const lead = query
		? `${counted(total, 'fact')} found.`
		: total
			? `${counted(total, 'fact')} that customers may be told.`
			: 'All that customers may be told.';
	return await section(visit, 'facts', 'Facts', lead, [
		waiting > 0 &&
			note(
				'warn',
				markup`<p>${counted(waiting, 'fact is', 'facts are')} waiting for your approval. <a href="${check}">Check ${waiting === 1 ? 'it' : 'them'}</a></p>`,
			),
		total || query
			? [
					markup`<form class="row" role="search"><input type="hidden" name="view" value="facts"><input type="search" name="q" value="${query}" aria-label="Search the facts" placeholder="Search"><button>${part.icon('search')}<span class="unseen">Search</span></button><a class="button main" href="?view=fact">Add</a></form>`,
					rows.length > 0 && part.list(rows),
					part.pager(visit, PAGE, total > offset + PAGE),
					form(visit, 'buttons', button('export', 'Download all as a spreadsheet', 'plain')),
				]
			: empty(
					'facts',
					'No facts yet',
					'Import the notes or the price list that you already have, and approve what customers may be told.',
					markup`<div class="buttons"><a class="button main" href="?view=import">Import your notes</a>${add}</div>`,
				),
	]);
}

/** The question that a new fact is to answer. Links have only its key or its mail. */
async function questionOf(visit: Visit): Promise<string> {
	const { store, mailbox } = visit.run;
	if (asked(visit, 'for')) {
		const { decision } = await storedEntry(
			visit.run,
			await messageIn(store, mailbox, asked(visit, 'for')),
		);
		return decision?.text?.held?.open?.[0] ?? '';
	}
	const topics = asked(visit, 'asked') ? await askedTopics(store, mailbox, MAX_TOPICS) : [];
	return topics.find(({ key }) => key === asked(visit, 'asked'))?.ask ?? '';
}

export async function factView(visit: Visit): Promise<View> {
	const fact = asked(visit, 'id') ? await viewFact(visit.run, asked(visit, 'id')) : null;
	const stored: Wording = fact ?? { topic: await questionOf(visit), text: '' };
	const value = (name: keyof Wording): string =>
		visit.form.has('text') ? typed(visit, name) : (stored[name] ?? '');
	const input = (name: keyof Wording, type: string = 'text'): Html =>
		markup`<input type="${type}" name="${name}" value="${value(name)}" dir="auto">`;
	const source = asked(visit, 'source');
	const isActive = fact?.status === 'active';
	const title = !fact ? 'Add a fact' : isActive ? 'Correct a fact' : 'Edit and approve';
	const body = [
		part.back(link({ view: source ? 'proposals' : 'facts', source }), source ? 'Back' : 'Facts'),
		heading(
			title,
			isActive &&
				fact.approvedAt &&
				`Approved by ${fact.approvedBy} on ${part.when(visit, fact.approvedAt)}.`,
		),
		!fact &&
			asked(visit, 'id') &&
			note('warn', 'That fact has been retired or replaced. You can add a new one.'),
		fact?.problem && note('warn', fact.problem),
		form(visit, 'card', [
			field('Topic', '', input('topic')),
			field(
				'What customers may be told',
				'Whole sentences that make sense alone, with any conditions.',
				part.textarea(value('text'), markup`rows="5" required`),
			),
			fact && origin(fact),
			more(
				'Dates, link and language',
				[
					field('First day', '', input('validFrom', 'date')),
					field('Last day', 'After it, the fact is no longer used.', input('validUntil', 'date')),
					field('Link', 'A reply that uses the fact gives this link.', input('link', 'url')),
					field(
						'Language',
						'Two letters, such as en. Left empty, it is told from the text.',
						input('language'),
					),
				],
				!!(value('validFrom') || value('validUntil') || value('link')),
			),
			markup`<div class="buttons">${button(`save:${fact?.id ?? ''}`, 'Save and approve', 'main')}</div>`,
		]),
		isActive &&
			form(
				visit,
				'stack',
				more(
					'Retire this fact',
					markup`<p>Customers will no longer be told this.</p><div class="buttons">${button(`retire:${fact.id}`, 'Retire it', 'danger')}</div>`,
				),
			),
	];
	return { tab: 'facts', title, body: markup`${body}` };
}

export async function missingView(visit: Visit): Promise<View> {
	const rows = (await askedTopics(visit.run.store, visit.run.mailbox, MAX_TOPICS)).map(
		({ key, ask, mails, askedAt, message }) =>
			markup`<div class="row"><div class="grow"><b dir="auto">${ask}</b><p class="small">${counted(mails, 'mail')} · <a href="${link({ mail: message })}">${part.ago(visit, askedAt)}</a></p></div>${button(`hideTopic:${key}`, 'Hide', 'plain')}<a class="button" href="${link({ view: 'fact', asked: key })}">Add<span class="unseen"> a fact on ${ask}</span></a></div>`,
	);
	return await section(
		visit,
		'missing',
		'Missing facts',
		'What customers asked that no fact covers.',
		[
			rows.length
				? form(visit, '', part.list(rows))
				: empty(
						'done',
						'Nothing is missing',
						'Questions that your facts cannot answer show up here, the most frequent first.',
					),
			await newFactsOffer(visit),
		],
	);
}

function trial({ route, reply, reasons, open, cited }: Verdict): Html {
	const outcomes = {
		answer: tag('good', 'Answered automatically'),
		partial: tag('warn', 'Answered in part. The rest waits for you'),
		person: tag('warn', 'It waits for you'),
		none: tag('', 'It is set aside'),
	};
	return markup`<article class="card" id="result"><div><h2>What would happen</h2>${outcomes[route]}</div>${[
		route !== 'person' && reply && text(reply),
		reasons.length > 0 && markup`<p><b>${wordsOfReason(reasons[0].rule)}.</b></p>`,
		open.length > 0 && points(open),
		cited.length > 0 &&
			more(`Based on ${counted(cited.length, 'fact')}`, points(cited.map((it) => it.text)), true),
	]}</article>`;
}

export function tryView(visit: Visit, verdict?: Verdict): Promise<View> {
	return section(
		visit,
		'try',
		'Try a question',
		'See the reply that it would get. Nothing is sent.',
		[
			form(visit, 'card', [
				field(
					'A question, as a customer would write it',
					'',
					part.textarea(typed(visit, 'text'), markup`rows="4" required`),
				),
				markup`<div class="buttons">${button('ask', 'Show the reply', 'main')}</div>`,
			]),
			verdict && trial(verdict),
		],
	);
}

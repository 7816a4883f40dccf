import { findChain } from '../../flows/chain';
import { type Entry, listSetAside, listWaiting, PAGE } from '../../flows/desk/lists';
import { currentSheet } from '../../flows/reply/facts';
import { dayOf } from '../../facts/dates';
import { counted, markup } from '../../report/html';
import { searchOf, type View, type Visit } from '../visit';
import {
	button,
	type Content,
	empty,
	form,
	heading,
	icon,
	list,
	mailRow,
	offsetOf,
	pager,
	pills,
	tag,
} from './parts';
import { whyOf } from './words';

const LISTS = { '': 'For you', aside: 'Set aside' };
const URGENT = /\b(complaint|legal|health)\b/;

function whyTag(entry: Entry): Content {
	const { message, decision } = entry;
	const { state, reasons, outcome, route } = message;
	if (state === 'failed' || URGENT.test(reasons ?? '')) return tag('warn', whyOf(entry));
	const open =
		state === 'settled' &&
		reasons === 'notCovered' &&
		outcome !== 'refused' &&
		decision?.text?.held?.open;
	if (open && open.length) return tag('', `No fact for: ${open.slice(0, 3).join(', ')}`);
	return tag(outcome === 'drafted' && route === 'answer' ? 'good' : '', whyOf(entry));
}

async function nothingWaits({ run: { store, mailbox }, timeZone }: Visit): Promise<Content> {
	const { facts } = await currentSheet(store, mailbox, dayOf(new Date(store.now), timeZone));
	if (facts.length || (await findChain(store, mailbox))?.usesApproved === false)
		return empty('done', 'Nothing is waiting', 'Mail that needs you will show up here.');
	return empty(
		'facts',
		'Nothing is waiting',
		'Customers are answered only from facts that you have approved, and there are none yet. Start with the notes or the price list that you already have.',
		markup`<a class="button main" href="?view=import">Import your notes</a>`,
	);
}

export async function waitingView(visit: Visit): Promise<View> {
	const words = searchOf(visit);
	const { entries, hasMore, forPerson, drafts } = await listWaiting(
		visit.run,
		offsetOf(visit),
		words,
	);
	const counts = [
		forPerson && `${counted(forPerson, 'mail needs', 'mails need')} you`,
		drafts && `${counted(drafts, 'reply is', 'replies are')} ready to send`,
	].filter(Boolean);
	const lead = words
		? markup`${counted(forPerson + drafts, 'mail')} found. <a href="?">Show all</a>`
		: counts.length > 0 &&
			`${counts.join(', and ')}.${forPerson + drafts > 1 ? ' The oldest is first.' : ''}`;
	const search = form(
		visit,
		'row',
		markup`<input type="search" name="words" value="${words}" aria-label="Search by address, name or subject" placeholder="Address, name or subject">${button('search', markup`${icon('search')}<span class="unseen">Search</span>`)}`,
	);
	const rows = entries.map((it) => mailRow(visit, it, it.message.arrived_at, whyTag(it)));
	const body = [
		pills('Lists', LISTS, ''),
		heading('Waiting', lead),
		(words || rows.length > 0) && search,
		rows.length ? list(rows) : !words && !counts.length && (await nothingWaits(visit)),
		pager(visit, PAGE, hasMore),
	];
	return { tab: 'waiting', title: 'Waiting', body: markup`${body}` };
}

export async function asideView(visit: Visit): Promise<View> {
	const { entries, hasMore } = await listSetAside(visit.run, offsetOf(visit));
	const rows = entries.map((it) => mailRow(visit, it, it.message.arrived_at, tag('', whyOf(it))));
	const body = [
		pills('Lists', LISTS, 'aside'),
		heading('Set aside', 'These got no reply. Open one to bring it back.'),
		rows.length
			? list(rows)
			: !hasMore &&
				empty(
					'waiting',
					'Nothing is set aside',
					'Newsletters, spam, thank-you notes and what you dismiss end up here.',
				),
		pager(visit, PAGE, hasMore),
	];
	return { tab: 'waiting', title: 'Set aside', body: markup`${body}` };
}

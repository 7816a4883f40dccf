import { denial } from '../../account/grants';
import { concerns } from '../../flows/desk/activity';
import { LACKS_FACT } from '../../flows/desk/decide';
import { findChain } from '../../flows/chain';
import { waitingMails } from '../../ledger/lists';
import { counted, Html, markup } from '../../report/html';
import { link } from '../http';
import { asked, numberIn, type View, type Visit } from '../visit';
import { button, type Content, form, icon, note, number } from './parts';
import { STYLE } from './style';
import { DONE, type Done } from './words';

const TABS = { waiting: 'Waiting', facts: 'Facts', activity: 'Activity' } as const;
const REFRESH_SECONDS = 2;

export function document(title: string, body: Html, refresh?: string): Html {
	return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1,viewport-fit=cover">
${refresh && markup`<meta http-equiv="refresh" content="${REFRESH_SECONDS};url=${refresh}">`}
<title>${title} · Desk</title><style>${new Html(STYLE)}</style></head>
<body>${body}</body></html>
`;
}

/** The mail that new facts might answer, with the button for it. */
export async function newFactsOffer(visit: Visit): Promise<Content> {
	const { store, mailbox } = visit.run;
	const { length } = await waitingMails(store.sql, mailbox, LACKS_FACT);
	if (!length || !(await findChain(store, mailbox))?.usesApproved) return null;
	return form(
		visit,
		'card',
		markup`<p><b>${counted(length, 'mail is', 'mails are')} waiting for a missing fact.</b> What your facts cover now can be answered automatically. The rest stays with you.</p><div class="buttons">${button('useNewFacts', length === 1 ? 'Have it answered' : 'Have them answered', 'main')}</div>`,
	);
}

async function outcomeOf(visit: Visit, problem?: string): Promise<Content> {
	if (problem) return markup`<p class="note bad" role="alert">${problem}</p>`;
	const done = asked(visit, 'done') as Done;
	if (!Object.hasOwn(DONE, done)) return null;
	return markup`<p class="note good" role="status">${DONE[done](numberIn(visit.query, 'n'))}</p>${(done === 'approved' || done === 'saved') && (await newFactsOffer(visit))}`;
}

export async function deskPage(visit: Visit, view: View, problem?: string): Promise<Html> {
	const { store, mailbox, account, person } = visit.run;
	const found = await concerns(visit.run);
	const counts = {
		waiting: (await waitingMails(store.sql, mailbox)).length,
		facts: 0,
		activity: found.length,
	};
	const tabs = (Object.keys(TABS) as View['tab'][]).map(
		(tab) =>
			markup`<a href="${link({ view: tab !== 'waiting' && tab })}"${tab === view.tab && markup` aria-current="page"`}>${icon(tab)}${TABS[tab]}${counts[tab] > 0 && markup` <span class="count ${tab === 'activity' && 'warn'}">${number(counts[tab])}</span>`}</a>`,
	);
	const isPaused = found.some(({ cause }) => cause.startsWith('paused'));
	const readOnly = denial(account.permissions, 'desk.decide');
	return document(
		view.title,
		markup`<a class="unseen" href="#main">Skip to the content</a>
<header>${icon('desk')}<b>Desk</b><span class="quiet cut">${account.from.address}</span><nav aria-label="Desk">${tabs}</nav></header>
<main id="main">${[
			await outcomeOf(visit, problem),
			isPaused &&
				view.tab === 'waiting' &&
				note(
					'warn',
					markup`<p>Sending is paused, so replies wait. <a href="?view=activity">See why</a></p>`,
				),
			readOnly && !problem && note('', `You can look, but not decide yet. ${readOnly.message}`),
			view.body,
		]}</main>
<footer>${form(visit, 'row', markup`<span class="small grow">Logged in as ${person}</span>${button('logOut', 'Log out', 'plain')}`)}</footer>`,
		view.refresh,
	);
}
